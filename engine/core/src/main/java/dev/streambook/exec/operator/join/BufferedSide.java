package dev.streambook.exec.operator.join;

import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Footprint;
import dev.streambook.data.LongBuilder;
import dev.streambook.data.LongVector;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.time.Micros;
import dev.streambook.exec.expression.EvalScope;
import dev.streambook.exec.expression.Evaluator;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.operator.stateful.EventTimeColumn;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Plan;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import dev.streambook.state.GroupIndex;
import dev.streambook.state.IntList;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.StoredSchema;
import dev.streambook.state.TaggedValues;
import dev.streambook.state.ValueStore;
import java.math.BigDecimal;
import java.nio.IntBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The rows of one side of a join of streams that may still meet a row from the other side.
 *
 * <p>Equal rows must stay apart, so a row's key in the state is where it arrived: its batch, and its place in it. If
 * the join's key may read the clock, the batch's time stands in the high bits of the place, so that loading the row gives
 * it the key that it came with.
 */
final class BufferedSide implements Matcher.Stored {
    /** A row goes once the watermark is {@code lagMillis} past its time, unless that is after the ceiling. */
    record Release(Expression time, long lagMillis, OptionalLong ceilingMillis) {}

    private static final Schema ARRIVAL = Schema.of(new Field("batch", Type.LONG), new Field("arrival", Type.LONG));

    private static final int PLACE_BITS = 22;

    private final JoinKey key;
    private final Optional<Release> release;
    private final Optional<Evaluator> releaseTime;
    private final Optional<JoinRange> range;
    private final ValueStore rows;
    private final TaggedValues matched;
    private final KeyedTable table;
    private long arrivals;
    private long widestRow;

    BufferedSide(
            String name, Plan input, JoinKey key, Optional<JoinRange> range, Optional<Release> release, ZoneId zone) {
        this.range = range;
        this.key = key;
        this.release = release;
        releaseTime = release.map(rule -> Evaluator.of(rule.time(), input.output()));
        rows = ValueStore.of(StoredSchema.of(input.schema()));
        matched = new TaggedValues(rows, new Field("matched", Type.BOOLEAN));
        table = new KeyedTable(
                        name,
                        ARRIVAL,
                        matched,
                        (ids, arrival, values) -> load(ids, (LongVector) arrival.column(1), values, zone))
                .groupedBy(key.types());
    }

    KeyedTable table() {
        return table;
    }

    JoinKey key() {
        return key;
    }

    Optional<Release> release() {
        return release;
    }

    boolean growsForever() {
        return release.isEmpty() || release.get().ceilingMillis().isPresent();
    }

    String describeRelease() {
        String row = table.name() + " row";
        if (release.isEmpty()) {
            return "Nothing lets a " + row + " go: give both streams a watermark, and say in the condition how much"
                    + " later than a " + row + " its partner may be.";
        }
        Release rule = release.get();
        if (rule.ceilingMillis().isPresent()) {
            return "No " + row + " after "
                    + Instant.ofEpochMilli(rule.ceilingMillis().getAsLong()) + " ever goes, because"
                    + " the condition says that a " + table.name() + " column is greater than a number, and Spark reads"
                    + " that number as a time. Make that test a boolean column before the join.";
        }
        String time = rule.time() instanceof Attribute column ? column.name() : "time";
        String seconds = BigDecimal.valueOf(Math.abs(rule.lagMillis()), 3)
                .stripTrailingZeros()
                .toPlainString();
        String offset = rule.lagMillis() == 0 ? "" : (rule.lagMillis() > 0 ? " plus " : " minus ") + seconds + " s";
        return "A " + row + " goes when the watermark reaches its " + time + offset + ".";
    }

    void startBatch(PipelineRun run) {
        arrivals = key.mayReadClock() ? run.time().now() << PLACE_BITS : 0;
        key.startBatch();
    }

    /** Computes all that {@link #store} needs: the rows, then whether each has a match, and then what the indexes hold. */
    Chunk entries(Chunk chunk, Chunk keys, boolean[] hasMatch, Selection chosen, EvalContext context) {
        Chunk kept = chosen.from(chunk);
        long[] flags = new long[chosen.size()];
        Arrays.setAll(flags, i -> hasMatch[chosen.rows()[i]] ? 1 : 0);
        return kept.beside(Chunks.of(Chunks.longs(Type.BOOLEAN, flags)))
                .beside(indexed(kept, chosen.from(keys), context));
    }

    /** Stores some {@link #entries}. It evaluates nothing, so a worker may do it while the next rows are matched. */
    void store(long batchId, Chunk entries) {
        long[] batches = new long[entries.size()];
        long[] places = new long[entries.size()];
        for (int i = 0; i < places.length; i++) {
            batches[i] = batchId;
            places[i] = arrivals++;
        }
        int[] ids = table.append(
                new Chunk(List.of(Chunks.longs(Type.LONG, batches), Chunks.longs(Type.LONG, places)), places.length));
        int valueWidth = matched.schema().size();
        table.write(ids, Chunks.columns(entries, 0, valueWidth));
        enter(ids, Chunks.columns(entries, valueWidth, entries.width()));
    }

    /** Notes that stored rows have found a partner, and returns those for which it is the first. */
    int[] markMatched(int[] ids) {
        IntList first = new IntList();
        for (int id : ids) {
            if (!isMatched(id)) {
                matched.setTag(id, 1);
                first.add(id);
            }
        }
        int[] changed = first.toArray();
        table.markChanged(changed);
        return changed;
    }

    Chunk unmatchedRows(int[] ids) {
        return rows(Selection.where(ids.length, i -> !isMatched(ids[i])).from(ids));
    }

    /** For each row, the watermark in microseconds that releases it; null if none does. */
    LongVector dueTimes(Chunk chunk, EvalContext context) {
        if (releaseTime.isEmpty()) {
            return (LongVector) Vector.repeat(Type.TIMESTAMP, null, chunk.size());
        }
        LongVector times = EventTimeColumn.timesOf(releaseTime.get().evaluate(EvalScope.of(chunk, context)));
        Release rule = release.orElseThrow();
        long ceiling = rule.ceilingMillis().orElse(Long.MAX_VALUE / Micros.PER_MILLI) * Micros.PER_MILLI;
        LongBuilder due = new LongBuilder(Type.TIMESTAMP, chunk.size());
        for (int row = 0; row < chunk.size(); row++) {
            if (times.isNull(row) || times.values()[row] > ceiling) {
                due.appendNull();
            } else {
                due.add(times.values()[row] + rule.lagMillis() * Micros.PER_MILLI);
            }
        }
        return due.build();
    }

    /** The rows that may match those of the other side, given for each the first row that has its key. */
    Candidates candidates(Chunk arriving, EvalContext context, int[] firstMembers) {
        return Candidates.of(arriving, context, firstMembers, index(), range);
    }

    GroupIndex index() {
        return table.groups();
    }

    @Override
    public Chunk rows(int[] ids) {
        return rows.read(ids);
    }

    @Override
    public long widestRow() {
        return widestRow;
    }

    private boolean isMatched(int id) {
        return matched.tag(id) != 0;
    }

    private void load(int[] ids, LongVector places, Chunk values, ZoneId zone) {
        IntBuffer remaining = IntBuffer.wrap(ids);
        for (int start = 0, end = 0; start < ids.length; start = end) {
            long time = places.values()[start] >> PLACE_BITS;
            while (end < ids.length && places.values()[end] >> PLACE_BITS == time) {
                end++;
            }
            // A row that was stored without its time has only the present to go by.
            long millis = time == 0 ? System.currentTimeMillis() : time;
            EvalContext context = EvalContext.standalone(zone, () -> millis * Micros.PER_MILLI);
            key.forEachSlice(values.slice(start, end), context, (slice, keys) -> {
                int[] sliceIds = new int[slice.size()];
                remaining.get(sliceIds);
                enter(sliceIds, indexed(slice, keys, context));
            });
        }
    }

    /** What the indexes hold of each row: its key, when it is due, and its interval if the join has a range. */
    private Chunk indexed(Chunk chunk, Chunk keys, EvalContext context) {
        widestRow = Math.max(widestRow, Footprint.widestRow(chunk));
        Chunk columns = keys.beside(Chunks.of(dueTimes(chunk, context)));
        return range.map(bounds -> columns.beside(bounds.intervals(chunk, context)))
                .orElse(columns);
    }

    private void enter(int[] ids, Chunk indexed) {
        int keyWidth = key.expressions().size();
        index().add(ids, Chunks.columns(indexed, 0, keyWidth));
        LongVector due = (LongVector) indexed.column(keyWidth);
        for (int row = 0; row < ids.length; row++) {
            if (!due.isNull(row)) {
                table.expiry().schedule(ids[row], due.values()[row]);
            }
        }
        if (range.isPresent()) {
            JoinRange.enter(ids, Chunks.columns(indexed, keyWidth + 1, indexed.width()), index().intervals());
        }
    }
}
