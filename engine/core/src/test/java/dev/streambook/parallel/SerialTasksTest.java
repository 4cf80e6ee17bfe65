package dev.streambook.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SerialTasksTest {
    private static final Workers BUSY = new Workers(1, neverRun -> {});

    private final SerialTasks tasks = new SerialTasks();
    private final List<Integer> done = new ArrayList<>();

    @Test
    void tasksRunOneAtATimeAndInOrderOnAnyNumberOfThreads() {
        Workers workers = Workers.pool(3);
        List<Integer> numbers = IntStream.range(0, 20_000).boxed().toList();

        for (int number : numbers) {
            tasks.add(workers, () -> done.add(number));
            tasks.awaitAtMost(number % 50);
        }
        tasks.finish();

        assertThat(done).isEqualTo(numbers);
    }

    @Test
    void theCallerRunsNoMoreThanItMustIfNoWorkerIsFree() {
        IntStream.range(0, 5).forEach(number -> tasks.add(BUSY, () -> done.add(number)));
        assertThat(done).isEmpty();

        tasks.awaitAtMost(3);
        assertThat(done).containsExactly(0, 1);

        tasks.add(Workers.NONE, () -> done.add(5));
        assertThat(done).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void aWorkersFailureReachesTheCallerAndEndsTheOtherTasks() {
        Workers atOnce = new Workers(1, Runnable::run);
        OutOfMemoryError failure = new OutOfMemoryError();

        tasks.add(atOnce, () -> {
            throw failure;
        });
        tasks.add(atOnce, () -> done.add(1));

        assertThatThrownBy(() -> tasks.awaitAtMost(9)).isSameAs(failure);
        assertThatThrownBy(tasks::finish).isSameAs(failure);
        assertThat(done).isEmpty();
    }
}
