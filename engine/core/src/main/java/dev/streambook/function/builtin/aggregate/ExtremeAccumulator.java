package dev.streambook.function.builtin.aggregate;

import dev.streambook.data.Chunk;
import dev.streambook.data.Rows;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.function.aggregate.Accumulator;
import dev.streambook.function.aggregate.AccumulatorCapacity;
import dev.streambook.function.aggregate.ValuePool;
import java.util.Arrays;
import java.util.List;

/** The smallest or largest of values that are not plain numbers, such as texts or structs. Among equals, the first. */
final class ExtremeAccumulator implements Accumulator {
    private static final int NONE = -1;

    private final int better;
    private final ValuePool pool;

    /** The handle of a null, which every empty group has. */
    private final int empty;

    private int[] best = new int[0];

    /** Each group's best row in the chunk at hand, so that only that one is copied. */
    private int[] leaders = new int[0];

    /** {@code better} is the sign with which a better value compares to the one held. */
    ExtremeAccumulator(Type type, int better) {
        this.better = better;
        pool = new ValuePool(type);
        empty = pool.add(new Chunk(List.of(Vector.repeat(type, null, 1)), 1), 0);
    }

    @Override
    public void reserve(int groupCount) {
        int known = best.length;
        if (groupCount > known) {
            best = Arrays.copyOf(best, AccumulatorCapacity.grown(groupCount));
            leaders = Arrays.copyOf(leaders, best.length);
            Arrays.fill(best, known, best.length, empty);
            Arrays.fill(leaders, known, best.length, NONE);
        }
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments) {
        Vector values = arguments[0];
        Vector held = pool.values();
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            boolean leads = !values.isNull(row)
                    && (leaders[group] != NONE
                            ? beats(values, row, values, leaders[group])
                            : best[group] == empty || beats(values, row, held, pool.place(best[group])));
            if (leads) {
                leaders[group] = row;
            }
        }
        Chunk source = new Chunk(List.of(values), count);
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            if (leaders[group] == row) {
                leaders[group] = NONE;
                clear(group);
                best[group] = pool.add(source, row);
            }
        }
    }

    private boolean beats(Vector values, int row, Vector others, int otherRow) {
        return Integer.signum(Values.compare(values, row, others, otherRow)) == better;
    }

    @Override
    public Vector result(int[] groups, int count) {
        return pool.take(Rows.gather(best, groups, count));
    }

    @Override
    public List<Vector> state(int[] groups, int count) {
        return List.of(result(groups, count));
    }

    @Override
    public void merge(int[] groups, int count, List<Vector> state) {
        add(groups, count, new Vector[] {state.get(0)});
    }

    @Override
    public boolean mergesExactly(Chunk arguments) {
        return true;
    }

    @Override
    public void clear(int group) {
        if (best[group] != empty) {
            pool.release(best[group]);
            best[group] = empty;
        }
    }

    @Override
    public long sizeInBytes() {
        return 2L * Integer.BYTES * best.length + pool.sizeInBytes();
    }
}
