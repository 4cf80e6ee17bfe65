package dev.streambook.exec.runtime;

import dev.streambook.data.Chunk;
import dev.streambook.data.Footprint;
import dev.streambook.parallel.SerialTasks;
import dev.streambook.parallel.Workers;
import java.util.function.Consumer;

/**
 * Lets a worker take rows into an operator's state, while the query's thread reads on and prepares the next ones.
 *
 * <pre>
 * query's thread   read 1   read 2   read 3   read 4
 * worker                    add 1    add 2    add 3    add 4
 * </pre>
 *
 * <p>The chunks are added one at a time and in order, so the state ends up as it would on one thread.
 */
public final class Relay {
    /** A smaller batch is done sooner than a worker could be woken for it. */
    private static final int MIN_ROWS_TO_RELAY = 8192;

    /** Enough to go on reading while the worker is at a step that comes only now and then, such as a merge. */
    private static final int MAX_WAITING_CHUNKS = 32;

    private static final long MAX_WAITING_BYTES = Chunk.TARGET_BYTES;

    private final Workers workers;
    private final Consumer<Chunk> adder;
    private final SerialTasks tasks = new SerialTasks();
    private long rowsPassed;

    /** Unless there are no workers, {@code adder} must evaluate no expression and call none of the user's code. */
    public Relay(Workers workers, Consumer<Chunk> adder) {
        this.workers = workers;
        this.adder = adder;
    }

    /** Runs the code that {@linkplain #pass passes} a batch's rows, and returns once all of them are added. */
    public void during(Runnable reading) {
        try {
            reading.run();
        } finally {
            // Even if reading has failed, since one thread would have met a fault in an earlier chunk first.
            tasks.finish();
        }
    }

    /** Borrows rows, which are added now or later. */
    public void pass(Chunk rows) {
        rowsPassed += rows.size();
        if (rowsPassed < MIN_ROWS_TO_RELAY || workers.count() == 0) {
            adder.accept(rows);
            return;
        }
        Chunk kept = rows.copy();
        tasks.add(workers, () -> adder.accept(kept));
        tasks.awaitAtMost((int) Math.min(MAX_WAITING_CHUNKS, MAX_WAITING_BYTES / (1 + Footprint.of(kept))));
    }
}
