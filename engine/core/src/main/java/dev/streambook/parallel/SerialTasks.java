package dev.streambook.parallel;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one after another on {@link Workers}, while the caller goes on. The caller leaves what they use alone until
 * {@link #finish} has returned. When it has to wait, it runs them itself, so it never depends on a worker being free.
 *
 * <p>Once a task has failed, the others are dropped, and every wait throws what it threw.
 */
public final class SerialTasks {
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

    /** Held while a task runs, so each task sees what the last one did. */
    private final ReentrantLock turn = new ReentrantLock();

    private volatile @Nullable Throwable failure;

    /** Queues a task. With no workers, it runs at once. */
    public void add(Workers workers, Runnable task) {
        waiting.add(task);
        if (workers.count() == 0) {
            finish();
        } else {
            workers.executor().execute(this::work);
        }
    }

    /** Returns once at most this many tasks have yet to start, which is how the caller bounds memory. */
    public void awaitAtMost(int tasks) {
        if (waiting.size() > tasks) {
            runDownTo(tasks);
        }
        throwIfFailed();
    }

    /** Returns once every task has ended. */
    public void finish() {
        runDownTo(0);
        throwIfFailed();
    }

    /** A worker that finds another thread at it, or the caller waiting, has other things to do. */
    private void work() {
        while (!waiting.isEmpty() && !turn.hasQueuedThreads() && turn.tryLock()) {
            try {
                runNext();
            } finally {
                turn.unlock();
            }
        }
    }

    private void runDownTo(int tasks) {
        turn.lock();
        try {
            for (int excess = waiting.size() - tasks; excess > 0; excess--) {
                runNext();
            }
        } finally {
            turn.unlock();
        }
    }

    private void runNext() {
        Runnable task = waiting.poll();
        try {
            if (task != null && failure == null) {
                task.run();
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }

    private void throwIfFailed() {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
