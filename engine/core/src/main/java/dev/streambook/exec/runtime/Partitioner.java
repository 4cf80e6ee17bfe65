package dev.streambook.exec.runtime;

import dev.streambook.api.StreamException;
import dev.streambook.data.Chunk;
import dev.streambook.data.Footprint;
import dev.streambook.parallel.OrderedTasks;
import dev.streambook.spi.ErrorLog;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Shares a stateful operator's input among threads. Each thread takes whole chunks through its own copy of the
 * {@link StepChain}'s steps and into its own {@link Partition}.
 *
 * <pre>
 * query's thread   read 1, 2, 3, 4    work on 2    join 1, 2    work on 4    join 3, 4
 * worker                    work on 1           work on 3
 * </pre>
 *
 * <p>A worker changes no state: it leaves that to {@link PipelineRun#inOrder}. So the state and the output are those of one
 * thread, down to the order of the rows and the rounding of a sum. It also means that a worker's result can be thrown
 * away. If one fails or needs much memory, the query's thread does the rest of the batch alone, from that chunk on.
 */
public final class Partitioner {
    /** A smaller chunk is done sooner than another thread could be woken for it. */
    private static final int MIN_CHUNK_ROWS = 256;

    /** The most that a chunk under way may take, and again what it turns into. */
    private static final long MAX_ALLOWANCE = 4 << 20;

    private static final int ALLOWANCES_PER_PARTITION = 4;

    /** Two for the chunk, and about one for its share of a partition. */
    private static final int ALLOWANCES_PER_TASK = 3;

    /** The operator's side of one batch. */
    public interface Target {
        /** Takes rows on the query's thread. */
        void add(PipelineRun run, Chunk rows);

        /** Whether the rows so far suggest that partitions would be faster. */
        boolean gainsFromPartitions();

        /** Any thread may call it. */
        Partition newPartition();
    }

    /** One thread's share of a batch. Its chunks come, and are joined, in the order of the input. */
    public interface Partition {
        void add(PipelineRun run, Chunk rows);

        /** The memory that it takes. */
        long bytes();
    }

    private final StepChain feed;
    private final Step steps;

    public Partitioner(StepChain feed) {
        this.feed = feed;
        this.steps = feed.newSteps();
    }

    /** Gives all of this batch's rows to the target, or to its partitions. */
    public void run(PipelineRun run, Target target) {
        try (OrderedTasks<Outcome> tasks = new OrderedTasks<>(run.settings().workers())) {
            new Pass(run, target, tasks).read(feed.source());
        }
    }

    /** A chunk, and the run that took it unless that was given up. */
    private record Outcome(Chunk chunk, Optional<PipelineRun> part) {}

    /** What one thread works with. */
    private static final class Lane {
        final Step steps;
        final Partition partition;
        long lastChunk;

        Lane(Step steps, Partition partition) {
            this.steps = steps;
            this.partition = partition;
        }
    }

    private final class Pass {
        private final PipelineRun run;
        private final Target target;
        private final OrderedTasks<Outcome> tasks;
        private final Map<Thread, Lane> lanes = new ConcurrentHashMap<>();
        private final long allowance;
        private long chunksShared;
        private boolean accepting;
        private volatile boolean alone;

        Pass(PipelineRun run, Target target, OrderedTasks<Outcome> tasks) {
            this.run = run;
            this.target = target;
            this.tasks = tasks;
            long forAllTasks = run.settings().memoryLimit() / 4;
            allowance = Math.min(MAX_ALLOWANCE, forAllTasks / tasks.capacity() / ALLOWANCES_PER_TASK);
            alone = run.settings().workers().count() == 0;
        }

        void read(Operator source) {
            try {
                source.run(run, chunk -> {
                    accepting = true;
                    accept(chunk);
                    accepting = false;
                });
            } catch (RuntimeException e) {
                if (!accepting) {
                    // The source itself failed. One thread would have met a fault in an earlier chunk first.
                    joinAll();
                }
                throw e;
            }
            joinAll();
        }

        private void accept(Chunk chunk) {
            if (!isWorthSharing(chunk)) {
                joinAll();
                addHere(chunk);
                return;
            }
            Chunk copy = feed.keepsChunks() ? chunk : chunk.copy();
            long number = chunksShared++;
            tasks.add(() -> new Outcome(copy, alone ? Optional.empty() : attempt(copy, laneFor(number))));
            while (tasks.isFull()) {
                joinOldest();
            }
        }

        private void joinAll() {
            while (!tasks.isEmpty()) {
                joinOldest();
            }
        }

        private boolean isWorthSharing(Chunk chunk) {
            return !alone
                    && (chunk.size() >= MIN_CHUNK_ROWS || !tasks.isEmpty())
                    && target.gainsFromPartitions()
                    && Footprint.of(chunk) <= allowance;
        }

        private void joinOldest() {
            PipelineRun.stopIfInterrupted();
            Outcome outcome = tasks.take();
            // Later chunks of a partition build on the one that was given up, so they are of no use either.
            alone |= outcome.part().isEmpty();
            if (alone) {
                lanes.clear();
                addHere(outcome.chunk());
            } else {
                run.join(outcome.part().orElseThrow());
            }
        }

        private void addHere(Chunk chunk) {
            steps.apply(run, chunk, rows -> target.add(run, rows));
        }

        /** A thread that has just started may come to an earlier chunk after a later one. It then starts afresh. */
        private Lane laneFor(long chunkNumber) {
            Lane lane = lanes.get(Thread.currentThread());
            if (lane == null || lane.lastChunk > chunkNumber) {
                // Workers end when a slow source leaves them idle, and others take their place.
                lanes.keySet().removeIf(thread -> !thread.isAlive());
                lane = new Lane(feed.newSteps(), target.newPartition());
                lanes.put(Thread.currentThread(), lane);
            }
            lane.lastChunk = chunkNumber;
            return lane;
        }

        private Optional<PipelineRun> attempt(Chunk chunk, Lane lane) {
            PipelineRun part = run.fork(allowance);
            try {
                lane.steps.apply(part, chunk, rows -> lane.partition.add(part, rows));
            } catch (StreamException | VirtualMachineError e) {
                // If the fault is in the rows, the query's thread meets it again, just where it would have alone.
                return Optional.empty();
            } catch (RuntimeException e) {
                ErrorLog.note(Partitioner.class, "A worker failed, and the query's thread takes its chunk", e);
                return Optional.empty();
            }
            return lane.partition.bytes() <= ALLOWANCES_PER_PARTITION * allowance
                    ? Optional.of(part)
                    : Optional.empty();
        }
    }
}
