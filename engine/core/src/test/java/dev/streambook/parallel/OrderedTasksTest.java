package dev.streambook.parallel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class OrderedTasksTest {
    @Test
    void theCallerDoesTheWorkIfNoWorkerIsFree() {
        try (OrderedTasks<String> tasks = new OrderedTasks<>(new Workers(1, neverRun -> {}))) {
            tasks.add(() -> "first");
            tasks.add(() -> "second");

            assertThat(List.of(tasks.take(), tasks.take())).containsExactly("first", "second");
        }
    }

    @Test
    void aBusyWorkersQueueKeepsNoResultThatWasTaken() {
        List<Runnable> queue = new ArrayList<>();
        try (OrderedTasks<Object> tasks = new OrderedTasks<>(new Workers(1, queue::add))) {
            tasks.add(Object::new);
            WeakReference<Object> result = new WeakReference<>(tasks.take());

            System.gc();

            assertThat(result.get()).isNull();
            assertThat(queue).singleElement().satisfies(Runnable::run);
        }
    }

    @Test
    void anInterruptOfTheCallerReachesAWorkerThatWouldNeverEnd() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        try (OrderedTasks<String> tasks = new OrderedTasks<>(Workers.pool(1))) {
            tasks.add(() -> {
                started.countDown();
                while (!Thread.currentThread().isInterrupted()) {
                    LockSupport.park();
                }
                ended.countDown();
                return "interrupted";
            });
            started.await();
            Thread.currentThread().interrupt();

            assertThatThrownBy(tasks::take).hasFieldOrPropertyWithValue("condition", "QUERY_INTERRUPTED");
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(ended.await(30, SECONDS)).isTrue();
    }
}
