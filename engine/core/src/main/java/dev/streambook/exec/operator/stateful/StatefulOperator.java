package dev.streambook.exec.operator.stateful;

import dev.streambook.api.OutputMode;
import dev.streambook.data.Chunk;
import dev.streambook.data.time.Micros;
import dev.streambook.exec.BatchTime;
import dev.streambook.exec.MemoryBudget;
import dev.streambook.exec.StateMetrics;
import dev.streambook.exec.Waiting;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.parallel.Workers;
import dev.streambook.spi.OpenWindows;
import dev.streambook.state.ExpiryQueue;
import dev.streambook.state.IntList;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.OperatorState;
import dev.streambook.state.Retention;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** An operator that remembers rows from one batch to the next, in {@link KeyedTable}s that checkpoints save. */
public abstract class StatefulOperator implements Operator {
    /**
     * What the compiler tells a stateful operator about its place in the query.
     *
     * @param mode the output mode; absent on a bounded table, where one batch holds all the input
     */
    public record Setting(Optional<OutputMode> mode, InputWatermark watermark, MemoryBudget budget) {
        public boolean isBounded() {
            return mode.isEmpty();
        }

        boolean is(OutputMode wanted) {
            return mode.isPresent() && mode.get() == wanted;
        }
    }

    /** The counts of one batch that Spark reports. */
    protected static final class Counts {
        public long updated;
        public long removed;
        public long late;
    }

    private final Setting setting;
    private final MemoryBudget.Account account;
    private Counts counts = new Counts();

    protected StatefulOperator(Setting setting) {
        this.setting = setting;
        MemoryBudget budget = setting.budget();
        this.account =
                setting.isBounded() ? budget.forRows("The groups of the query") : budget.forState(this::retention);
    }

    @Override
    public final void run(PipelineRun run, Consumer<Chunk> output) {
        if (run.isPreview() && !setting.isBounded()) {
            preview(run, output);
            return;
        }
        counts = new Counts();
        for (KeyedTable table : tables()) {
            if (setting.isBounded()) {
                // A bounded part of a query runs again in each round of a recursion, or each batch of a stream.
                table.allIds().forEachSlice(table::forget);
            }
            table.startBatch();
        }
        runBatch(run, output);
        checkMemory();
    }

    /** Spark's name for the operator. */
    public abstract String name();

    /** See {@link OperatorState#shape()}. */
    public abstract String shape();

    public abstract Retention retention();

    public abstract List<KeyedTable> tables();

    /** Whether a batch with no input could give rows or free state. */
    public boolean needsBatchWithoutData(BatchTime last, BatchTime next) {
        return watermark().advances(last, next);
    }

    /** The rows held back until the watermark passes them, if there are any. */
    public Optional<Waiting> waiting() {
        return Optional.empty();
    }

    /** At most {@code limit} distinct windows that the watermark will close, earliest end first. */
    public List<OpenWindows.Window> openWindows(int limit) {
        return List.of();
    }

    public final StateMetrics metrics() {
        return new StateMetrics(
                name(), rowsInState(), counts.updated, counts.removed, counts.late, bytes(), customMetrics());
    }

    protected abstract void runBatch(PipelineRun run, Consumer<Chunk> output);

    /** Gives the rows that the operator holds back. Only an aggregation has any to show. */
    protected void preview(PipelineRun run, Consumer<Chunk> output) {}

    protected long rowsInState() {
        long rows = 0;
        for (KeyedTable table : tables()) {
            rows += table.size();
        }
        return rows;
    }

    protected Map<String, Long> customMetrics() {
        return Map.of();
    }

    protected final Setting setting() {
        return setting;
    }

    protected final InputWatermark watermark() {
        return setting.watermark();
    }

    protected final Counts counts() {
        return counts;
    }

    /** Fails the query if its state has grown too large. Call it after each chunk. */
    protected final void checkMemory() {
        account.hold(bytes());
    }

    /** State at or before this time, in microseconds, is due. */
    protected final long dueBy(PipelineRun run) {
        return watermark().forEviction(run.time()) * Micros.PER_MILLI;
    }

    /**
     * Removes the rows that are due, after showing them to {@code leaving}. If they are many, a worker frees their places
     * in the hash table while the batch goes on to its sink and its checkpoint.
     */
    protected final void evict(PipelineRun run, KeyedTable table, Consumer<int[]> leaving) {
        IntList due = table.expiry().takeDue(dueBy(run));
        Workers workers =
                due.size() < Chunk.TARGET_ROWS ? Workers.NONE : run.settings().workers();
        due.forEachSlice(ids -> {
            leaving.accept(ids);
            table.remove(ids, workers);
            counts.removed += ids.length;
        });
    }

    /** Describes the rows of a queue that is kept in microseconds. */
    protected final Optional<Waiting> waiting(String what, ExpiryQueue queue) {
        return queue.earliest().stream()
                .mapToObj(due -> new Waiting(what, queue.size(), watermark().queryWatermarkToReach(due)))
                .findAny();
    }

    /** The memory that the operator takes beside its tables. */
    protected long indexBytes() {
        return 0;
    }

    private long bytes() {
        long bytes = indexBytes();
        for (KeyedTable table : tables()) {
            bytes += table.bytes();
        }
        return bytes;
    }
}
