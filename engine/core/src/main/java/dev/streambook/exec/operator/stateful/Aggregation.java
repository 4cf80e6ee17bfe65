package dev.streambook.exec.operator.stateful;

import dev.streambook.api.OutputMode;
import dev.streambook.data.Chunk;
import dev.streambook.data.Rows;
import dev.streambook.exec.BatchTime;
import dev.streambook.exec.Waiting;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Partitioner;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.StepChain;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Aggregate;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.spi.OpenWindows;
import dev.streambook.state.IntList;
import dev.streambook.state.KeyTable;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.Retention;
import dev.streambook.state.StoredSchema;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * GROUP BY. The state has a row for each group, and the output mode decides which of them a batch gives.
 *
 * <pre>
 * batch   input     state      complete   update   append
 * 0       a, b      a=1 b=1    a=1 b=1    a=1 b=1
 * 1       a         a=2 b=1    a=2 b=1    a=2      (each group once, when the watermark passes its time)
 * </pre>
 *
 * <p>On a bounded table it gives every group, as in complete mode.
 *
 * <p>It runs the steps before it by itself, such as a word count's {@code explode(split())} and its filter. In a large
 * batch whose keys repeat, a {@link Partitioner} shares them and the look-up of keys among threads.
 */
public final class Aggregation extends StatefulOperator {
    /** Partitions are for a batch that has brought this many rows, and this many for each group that it has touched. */
    private static final int MIN_ROWS_TO_PARTITION = 1 << 15;

    private static final int MIN_ROWS_PER_GROUP = 8;

    private final Aggregate plan;
    private final Partitioner input;
    private final boolean hasWorkToShare;
    private final int[] keyColumns;
    private final AggregateMeasures measures;
    private final KeyedTable groups;

    /** The key by which the watermark closes groups. In complete mode it closes none. */
    private final Optional<EventTimeColumn> closingKey;

    private final LateRowFilter lateRows;

    /** In complete mode under {@code ORDER BY ... LIMIT}, it picks the only groups that need be given. */
    private final Optional<LeadingGroups> leading;

    public Aggregation(Aggregate plan, StepChain input, Optional<LeadingGroups> leading, Setting setting) {
        super(setting);
        this.leading = leading;
        this.plan = plan;
        this.input = new Partitioner(input);
        keyColumns = Chunks.positions(plan.keys(), plan.input().output());
        measures = new AggregateMeasures(plan);
        hasWorkToShare = !plan.keys().isEmpty()
                || !input.steps().isEmpty()
                || measures.input().computesAny();
        boolean closes = setting.is(OutputMode.APPEND) || setting.is(OutputMode.UPDATE);
        closingKey = closes ? EventTimeColumn.among(plan.keys()) : Optional.empty();
        groups = new KeyedTable(
                "default",
                StoredSchema.of(Attribute.schemaOf(plan.keys())),
                measures,
                (ids, keys, values) -> scheduleClosing(ids, keys, Rows.range(0, ids.length)));
        lateRows = new LateRowFilter(
                closingKey.map(key -> new EventTimeColumn(key.column(), keyColumns[key.position()])),
                plan.input(),
                setting.watermark());
    }

    @Override
    protected void runBatch(PipelineRun run, Consumer<Chunk> output) {
        if (keyColumns.length == 0) {
            // With no keys there is exactly one group, and every batch gives it, with or without input.
            groups.markChanged(groups.findOrAdd(new Chunk(List.of(), 1)));
        }
        Intake intake = new Intake(run);
        input.run(run, intake);
        counts().late = intake.lateGroups.size();
        IntList changed = groups.changedIds();
        counts().updated = changed.size();

        Consumer<int[]> emit = ids -> output.accept(rows(ids));

        switch (setting().mode().orElse(OutputMode.COMPLETE)) {
            case COMPLETE ->
                leading.map(first -> first.afterBatch(groups, this::rows, run.context()))
                        .orElseGet(groups::allIds)
                        .forEachSlice(emit);
            case UPDATE -> {
                changed.forEachSlice(emit);
                evict(run, groups, ids -> {});
            }
            case APPEND -> evict(run, groups, emit);
        }
    }

    private void scheduleClosing(int[] ids, Chunk keys, int[] rows) {
        closingKey.ifPresent(key -> key.schedule(groups.expiry(), ids, keys, rows));
    }

    private Chunk keysOf(Chunk chunk) {
        return chunk.select(keyColumns);
    }

    private Chunk rows(int[] ids) {
        return groups.keys(ids).beside(measures.results(ids));
    }

    @Override
    protected void preview(PipelineRun run, Consumer<Chunk> output) {
        if (setting().is(OutputMode.APPEND)) {
            groups.expiry().inOrder().forEachRemaining(ids -> output.accept(rows(ids)));
        }
    }

    @Override
    public boolean needsBatchWithoutData(BatchTime last, BatchTime next) {
        return !setting().is(OutputMode.COMPLETE) && super.needsBatchWithoutData(last, next);
    }

    @Override
    public Optional<Waiting> waiting() {
        return setting().is(OutputMode.APPEND) ? waiting("open windows", groups.expiry()) : Optional.empty();
    }

    @Override
    public List<OpenWindows.Window> openWindows(int limit) {
        return closingKey
                .filter(EventTimeColumn::isWindow)
                .map(key -> OpenWindowIndex.first(
                        limit, groups, ids -> groups.keys(ids).column(key.position())))
                .orElse(List.of());
    }

    @Override
    protected long indexBytes() {
        return leading.map(LeadingGroups::bytes).orElse(0L);
    }

    @Override
    public String name() {
        return "stateStoreSave";
    }

    @Override
    public String shape() {
        return StateSchemas.of(plan);
    }

    @Override
    public Retention retention() {
        String keeps = StateSchemas.measuresByKey(plan);
        if (keyColumns.length == 0) {
            return new Retention(keeps, "It is a single row, which stays.", false);
        }
        if (closingKey.isPresent()) {
            return new Retention(
                    keeps,
                    "A group goes when the watermark reaches "
                            + closingKey.get().description() + ".",
                    false);
        }
        return new Retention(
                keeps,
                setting().is(OutputMode.COMPLETE)
                        ? "Nothing: complete mode gives every group in every batch. Update or append mode would let a"
                                + " group go, if it had a window over a watermarked column."
                        : "Nothing: no key carries event time. Set a watermark, and group by a window over its column.",
                true);
    }

    @Override
    public List<KeyedTable> tables() {
        return List.of(groups);
    }

    /** Takes one batch's rows into their groups. */
    private final class Intake implements Partitioner.Target {
        /** Spark aggregates a batch before it looks at the watermark, so its metric counts late groups, not rows. */
        private final KeyTable lateGroups = new KeyTable(Chunks.typesOf(plan.keys()));

        private final EvalContext context;
        private long rowsAdded;

        Intake(PipelineRun run) {
            context = run.context();
        }

        @Override
        public void add(PipelineRun run, Chunk rows) {
            Chunk onTime = onTime(run, rows);
            accumulate(open(keysOf(onTime)), measures.inputOf(onTime, context));
        }

        /** Every partition looks a key up for itself and then once in the state, which pays only if keys repeat. */
        @Override
        public boolean gainsFromPartitions() {
            return hasWorkToShare
                    && rowsAdded >= MIN_ROWS_TO_PARTITION
                    && rowsAdded >= (long) MIN_ROWS_PER_GROUP * groups.touchedCount();
        }

        @Override
        public Partitioner.Partition newPartition() {
            return new KeyNumbers();
        }

        private Chunk onTime(PipelineRun run, Chunk rows) {
            return lateRows.apply(run, rows, late -> lateGroups.findOrAdd(keysOf(late)));
        }

        /** The id of each key's group, which is made if need be, and counts as changed. */
        private int[] open(Chunk keys) {
            int[] ids = groups.findOrAdd(keys);
            scheduleClosing(ids, keys, groups.addedRows());
            groups.markChanged(ids);
            return ids;
        }

        private void accumulate(int[] ids, Chunk values) {
            measures.add(ids, values, context, Aggregation.this::checkMemory);
            rowsAdded += ids.length;
            checkMemory();
        }

        /** Numbers the keys in a hash table of its own, so the query's thread looks up each of them only once. */
        private final class KeyNumbers implements Partitioner.Partition {
            private final KeyTable seen = new KeyTable(Chunks.typesOf(plan.keys()));
            private final Projection arguments = measures.input().newReader();

            /**
             * The id of each number's group. Keys are numbered in the order that they are first seen and opened in
             * that order too, so a number is its place in this list. Only the query's thread uses it.
             */
            private final IntList groupIds = new IntList();

            @Override
            public void add(PipelineRun run, Chunk rows) {
                Chunk onTime = onTime(run, rows);
                Chunk keys = keysOf(onTime);
                int[] numbers = seen.findOrAdd(keys);
                int[] firsts = seen.addedRows();
                if (firsts.length > 0) {
                    run.inOrder(keys.gather(firsts, firsts.length), newKeys -> groupIds.addAll(open(newKeys)));
                }
                run.inOrder(
                        arguments.apply(onTime, run.context()),
                        values -> accumulate(groupIds.lookUpInPlace(numbers), values));
            }

            @Override
            public long bytes() {
                return seen.bytes();
            }
        }
    }
}
