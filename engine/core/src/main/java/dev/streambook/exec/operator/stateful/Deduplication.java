package dev.streambook.exec.operator.stateful;

import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.LongVector;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.time.Micros;
import dev.streambook.exec.StateMetrics;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.plan.Deduplicate;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.Retention;
import dev.streambook.state.StoredSchema;
import dev.streambook.state.ValueStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gives the first row of each key, and remembers the key to drop the others.
 *
 * <p>{@code dropDuplicates} can forget a key only if the event time is part of it, because any repeat is then late.
 * {@code dropDuplicatesWithinWatermark} forgets a key one watermark delay after its first row, so a repeat that comes
 * later still counts as new.
 */
public final class Deduplication extends StatefulOperator {
    private final Deduplicate plan;
    private final Operator input;
    private final int[] keyColumns;
    private final KeyedTable seen;
    private final LateRowFilter lateRows;

    /** In {@code dropDuplicates}, the key that is the event time. */
    private final Optional<EventTimeColumn> timeKey;

    /** In {@code dropDuplicatesWithinWatermark}, the column from which a key's life is counted. */
    private final Optional<EventTimeColumn> birthTime;

    private long duplicates;

    public Deduplication(Deduplicate plan, Operator input, Setting setting) {
        super(setting);
        this.plan = plan;
        this.input = input;
        keyColumns = Chunks.positions(plan.keys(), plan.output());
        Optional<EventTimeColumn> eventTime =
                setting.isBounded() ? Optional.empty() : EventTimeColumn.among(plan.output());
        lateRows = new LateRowFilter(eventTime, plan.input(), setting.watermark());
        birthTime = eventTime.filter(time -> plan.withinWatermark());
        timeKey = eventTime
                .filter(time -> !plan.withinWatermark() && plan.keys().contains(time.column()))
                .map(time -> new EventTimeColumn(time.column(), plan.keys().indexOf(time.column())));
        Schema values = birthTime.isPresent() ? Schema.of(new Field("expiresAt", Type.TIMESTAMP)) : Schema.of();
        seen = new KeyedTable(
                "default", StoredSchema.of(Attribute.schemaOf(plan.keys())), ValueStore.of(values), this::schedule);
    }

    @Override
    protected void runBatch(PipelineRun run, Consumer<Chunk> output) {
        duplicates = 0;
        input.run(
                run,
                chunk -> output.accept(firstRows(lateRows.apply(run, chunk, late -> counts().late += late.size()))));
        evict(run, seen, ids -> {});
    }

    private Chunk firstRows(Chunk chunk) {
        int[] allIds = seen.findOrAdd(chunk.select(keyColumns));
        int[] rows = seen.addedRows();
        int[] ids = Rows.gather(allIds, rows, rows.length);
        Chunk first = chunk.gather(rows, rows.length);
        Chunk values = birthTime.map(time -> expiries(time, first)).orElse(new Chunk(List.of(), rows.length));
        seen.write(ids, values);
        schedule(ids, first.select(keyColumns), values);
        counts().updated += rows.length;
        duplicates += chunk.size() - rows.length;
        checkMemory();
        return first;
    }

    private static Chunk expiries(EventTimeColumn time, Chunk rows) {
        long delay = Objects.requireNonNull(time.column().watermarkDelay()).toMillis() * Micros.PER_MILLI;
        LongVector times = time.times(rows);
        long[] expiries = new long[rows.size()];
        for (int row = 0; row < expiries.length; row++) {
            // Spark reads a missing time as zero, so such a key goes as soon as the watermark moves.
            expiries[row] = (times.isNull(row) ? 0 : times.values()[row]) + delay;
        }
        return Chunks.of(Chunks.longs(Type.TIMESTAMP, expiries));
    }

    private void schedule(int[] ids, Chunk keys, Chunk values) {
        if (timeKey.isPresent()) {
            timeKey.get().schedule(seen.expiry(), ids, keys, Rows.range(0, ids.length));
        } else if (birthTime.isPresent()) {
            long[] expiries = ((LongVector) values.column(0)).values();
            for (int row = 0; row < ids.length; row++) {
                seen.expiry().schedule(ids[row], expiries[row]);
            }
        }
    }

    @Override
    public String name() {
        return plan.withinWatermark() ? "dedupeWithinWatermark" : "dedupe";
    }

    @Override
    public String shape() {
        return "drop duplicates " + (plan.withinWatermark() ? "within the watermark " : "") + "by "
                + new StateSchemas(plan).list(plan.keys());
    }

    @Override
    public Retention retention() {
        String keeps = "each " + StateSchemas.names(plan.keys()) + " that it has seen";
        if (birthTime.isPresent()) {
            return new Retention(
                    keeps,
                    "A key goes when the watermark is one delay past the "
                            + birthTime.get().column().name() + " of its first row.",
                    false);
        }
        if (timeKey.isPresent()) {
            return new Retention(
                    keeps,
                    "A key goes when the watermark reaches " + timeKey.get().description() + ".",
                    false);
        }
        return new Retention(
                keeps,
                "Nothing: no key carries event time. Under a watermark, use dropDuplicatesWithinWatermark, or add"
                        + " the watermarked column to the keys.",
                true);
    }

    @Override
    public List<KeyedTable> tables() {
        return List.of(seen);
    }

    @Override
    protected Map<String, Long> customMetrics() {
        return Map.of(StateMetrics.DROPPED_DUPLICATES, duplicates);
    }
}
