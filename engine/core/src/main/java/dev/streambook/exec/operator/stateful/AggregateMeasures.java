package dev.streambook.exec.operator.stateful;

import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Lists;
import dev.streambook.data.Schema;
import dev.streambook.data.Vector;
import dev.streambook.exec.expression.Condition;
import dev.streambook.exec.expression.EvalScope;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.Slicer;
import dev.streambook.function.EvalContext;
import dev.streambook.function.aggregate.Accumulator;
import dev.streambook.function.aggregate.GrowingAccumulator;
import dev.streambook.function.aggregate.StateGrowth;
import dev.streambook.parallel.Workers;
import dev.streambook.plan.Aggregate;
import dev.streambook.plan.AggregateCall;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.state.Additions;
import dev.streambook.state.GrowingValues;
import dev.streambook.state.StoredSchema;
import dev.streambook.state.ValueStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The running results of an aggregation's functions, for every group. They are the values of its state table. */
final class AggregateMeasures implements ValueStore, GrowingValues {
    private record Measure(Accumulator accumulator, Projection arguments, Condition filter, int stateWidth) {}

    private final List<Measure> measures = new ArrayList<>();
    private final MeasureInput needs;
    private final Projection reader;
    private final Schema schema;
    private final boolean mayGrow;
    private final boolean needsQueryThread;
    private final List<GrowingAccumulator> growing = new ArrayList<>();

    AggregateMeasures(Aggregate plan) {
        needs = new MeasureInput(plan);
        reader = needs.newReader();
        List<Attribute> columns = needs.columns();
        List<Field> fields = new ArrayList<>();
        for (Aggregate.Measure measure : plan.measures()) {
            AggregateCall call = measure.call();
            List<Field> state = call.function().state();
            measures.add(new Measure(
                    call.function().newAccumulator(),
                    new Projection(Lists.map(call.arguments(), needs::read), columns),
                    new Condition(needs.read(call.filter()), columns),
                    state.size()));
            for (Field part : state) {
                String name = measure.column().name();
                fields.add(new Field(state.size() == 1 ? name : name + " " + part.name(), part.type()));
            }
        }
        for (Measure measure : measures) {
            if (measure.accumulator() instanceof GrowingAccumulator accumulator) {
                growing.add(accumulator);
            }
        }
        schema = StoredSchema.of(fields);
        needsQueryThread = !needs.computesAll()
                || plan.measures().stream()
                        .anyMatch(measure -> measure.call().function().callsUserCode());
        mayGrow = plan.expressions().stream().anyMatch(Projection::mayGrow);
    }

    /** What the functions read of the aggregation's input. */
    Chunk inputOf(Chunk rows, EvalContext context) {
        return reader.apply(rows, context);
    }

    /** It can also make that on another thread. */
    MeasureInput input() {
        return needs;
    }

    /** The threads that may {@linkplain #add add} rows: none, if that evaluates an expression or calls the user's code. */
    Workers adders(PipelineRun run) {
        return needsQueryThread ? Workers.NONE : run.settings().workers();
    }

    /** Adds each row, as {@link #inputOf} gives it, to the group with the same place in {@code ids}. */
    void add(int[] ids, Chunk input, EvalContext context, Runnable checkMemory) {
        if (!mayGrow) {
            addSlice(ids, input, context);
            return;
        }
        Slicer.forEachSlice(input.size(), (start, end) -> {
            long bytes = addSlice(Arrays.copyOfRange(ids, start, end), input.slice(start, end), context);
            checkMemory.run();
            return bytes;
        });
    }

    /** Returns the most bytes that one function's arguments took to compute. */
    private long addSlice(int[] ids, Chunk input, EvalContext context) {
        long most = 0;
        for (Measure measure : measures) {
            int[] groups = ids;
            Chunk rows = input;
            if (!measure.filter().isAlwaysTrue()) {
                EvalScope all = EvalScope.of(input, context);
                Selection counted = measure.filter().select(all);
                most = Math.max(most, all.bytesMade());
                groups = counted.from(ids);
                rows = counted.from(input);
            }
            if (rows.size() > 0) {
                EvalScope scope = EvalScope.of(rows, context);
                measure.accumulator()
                        .add(groups, rows.size(), measure.arguments().evaluate(scope));
                most = Math.max(most, scope.bytesMade());
            }
        }
        return most;
    }

    /** Adds stored values to groups, in order, as if their rows arrived now. */
    void merge(int[] ids, Chunk values) {
        int start = 0;
        for (Measure measure : measures) {
            int end = start + measure.stateWidth();
            measure.accumulator().merge(ids, ids.length, values.columns().subList(start, end));
            start = end;
        }
    }

    /** Each function's value for these groups. */
    Chunk results(int[] ids) {
        List<Vector> columns =
                Lists.map(measures, measure -> measure.accumulator().result(ids, ids.length));
        return new Chunk(columns, ids.length);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void reserve(int idLimit) {
        for (Measure measure : measures) {
            measure.accumulator().reserve(idLimit);
        }
    }

    @Override
    public Chunk read(int[] ids) {
        List<Vector> columns = new ArrayList<>();
        for (Measure measure : measures) {
            columns.addAll(measure.accumulator().state(ids, ids.length));
        }
        return new Chunk(columns, ids.length);
    }

    @Override
    public void write(int[] ids, Chunk values) {
        clear(ids);
        merge(ids, values);
    }

    @Override
    public Optional<GrowingValues> growing() {
        return growing.isEmpty() ? Optional.empty() : Optional.of(this);
    }

    @Override
    public void markSaved(int[] ids) {
        for (GrowingAccumulator accumulator : growing) {
            Arrays.stream(ids).forEach(accumulator::markSaved);
        }
    }

    @Override
    public long savedLength(int id) {
        long length = 0;
        for (GrowingAccumulator accumulator : growing) {
            length += accumulator.savedLength(id);
        }
        return length;
    }

    @Override
    public Additions additions(int[] ids) {
        List<Vector> columns = new ArrayList<>();
        List<StateGrowth> growth = new ArrayList<>();
        for (Measure measure : measures) {
            if (measure.accumulator() instanceof GrowingAccumulator accumulator) {
                columns.add(accumulator.additions(ids, ids.length));
                growth.add(accumulator.growth());
            } else {
                columns.addAll(measure.accumulator().state(ids, ids.length));
                growth.addAll(Collections.nCopies(measure.stateWidth(), StateGrowth.REPLACED));
            }
        }
        return new Additions(new Chunk(columns, ids.length), growth);
    }

    @Override
    public void extend(int[] ids, Additions additions) {
        int column = 0;
        for (Measure measure : measures) {
            if (additions.growth().get(column) == StateGrowth.REPLACED) {
                Arrays.stream(ids).forEach(measure.accumulator()::clear);
            }
            column += measure.stateWidth();
        }
        merge(ids, additions.rows());
    }

    @Override
    public void clear(int[] ids) {
        for (Measure measure : measures) {
            for (int id : ids) {
                measure.accumulator().clear(id);
            }
        }
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (Measure measure : measures) {
            bytes += measure.accumulator().sizeInBytes();
        }
        return bytes;
    }
}
