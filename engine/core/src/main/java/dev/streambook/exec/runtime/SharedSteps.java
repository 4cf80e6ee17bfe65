package dev.streambook.exec.runtime;

import dev.streambook.data.Chunk;
import java.util.function.Consumer;

/**
 * Takes a query's last steps on every core, once a batch has turned out to be large. The rows come out in the order of
 * the input, as they would on one thread.
 */
public final class SharedSteps implements Operator {
    /** Each thread compiles its own copy of the steps, which a smaller batch would not pay for. */
    private static final int MIN_ROWS_TO_SHARE = 4096;

    private final Partitioner partitioner;
    private long rowsRead;

    public SharedSteps(StepChain chain) {
        Operator counted = (run, output) -> chain.source().run(run, chunk -> {
            output.accept(chunk);
            rowsRead += chunk.size();
        });
        partitioner = new Partitioner(new StepChain(counted, chain.keepsChunks(), chain.steps()));
    }

    @Override
    public void run(PipelineRun run, Consumer<Chunk> output) {
        rowsRead = 0;
        partitioner.run(run, new Outlet(output));
    }

    /** Passes rows on. It keeps none, so all threads can have the same one. */
    private final class Outlet implements Partitioner.Target, Partitioner.Partition {
        private final Consumer<Chunk> output;

        Outlet(Consumer<Chunk> output) {
            this.output = output;
        }

        @Override
        public void add(PipelineRun run, Chunk rows) {
            run.inOrder(rows, output);
        }

        @Override
        public boolean gainsFromPartitions() {
            return rowsRead >= MIN_ROWS_TO_SHARE;
        }

        @Override
        public Partitioner.Partition newPartition() {
            return this;
        }

        @Override
        public long bytes() {
            return 0;
        }
    }
}
