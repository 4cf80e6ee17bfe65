package dev.streambook.parallel;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that help a query's own. With a count of 0, the executor is never used. */
public record Workers(int count, Executor executor) {
    private static final int MAX_SPARE = 7;

    /** One for each processor but the first, shared by all queries. They end when idle, so nothing shuts them down. */
    public static final Workers SPARE = pool(Math.min(Runtime.getRuntime().availableProcessors() - 1, MAX_SPARE));

    /** Leaves everything to the query's own thread. */
    public static final Workers NONE = new Workers(0, Runnable::run);

    public static Workers pool(int count) {
        int size = Math.max(1, count);
        ThreadPoolExecutor threads =
                new ThreadPoolExecutor(size, size, 2, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    Thread thread = new Thread(null, work, "streambook-worker", 0, false);
                    thread.setDaemon(true);
                    return thread;
                });
        threads.allowCoreThreadTimeOut(true);
        return new Workers(count, threads);
    }
}
