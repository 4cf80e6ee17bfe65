package dev.streambook.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExpiryQueueTest {
    @Test
    void givesExactlyTheDueIdsEarliestFirst() {
        Random random = new Random(3);
        ExpiryQueue queue = new ExpiryQueue();
        Map<Integer, Long> expected = new HashMap<>();
        for (long now = 0; now < 2000; now += 50) {
            for (int step = 0; step < 200; step++) {
                int id = random.nextInt(1000);
                if (random.nextInt(4) == 0) {
                    queue.cancel(id);
                    expected.remove(id);
                } else {
                    // Adding the id keeps the times distinct, so that there is one right order.
                    long time = (now + random.nextInt(500)) * 1000 + id;
                    queue.schedule(id, time);
                    expected.put(id, time);
                }
            }
            long dueBy = now * 1000 + 500;
            List<Map.Entry<Integer, Long>> inOrder = expected.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .toList();
            List<Integer> listed = new ArrayList<>();
            queue.inOrder().forEachRemaining(ids -> Arrays.stream(ids).forEach(listed::add));

            assertThat(listed).isEqualTo(inOrder.stream().map(Map.Entry::getKey).toList());
            assertThat(queue.takeDue(dueBy).toArray())
                    .isEqualTo(inOrder.stream()
                            .filter(entry -> entry.getValue() <= dueBy)
                            .mapToInt(Map.Entry::getKey)
                            .toArray());
            expected.values().removeIf(time -> time <= dueBy);
        }
    }

    @Test
    void manyIdsAtOnceComeEarliestFirstAndLeaveTheRestInOrder() {
        Random random = new Random(4);
        ExpiryQueue queue = new ExpiryQueue();
        Map<Integer, Long> expected = new HashMap<>();
        for (int round = 0; round < 12; round++) {
            // From a handful of equal times to the whole range of a long.
            int spread = 63 - 5 * round;
            for (int step = 0; step < 9000; step++) {
                int id = random.nextInt(20_000);
                expected.put(id, (random.nextLong() >> (63 - spread)) << (round % 2 * 3));
                queue.schedule(id, expected.get(id));
            }
            long dueBy = round == 11 ? Long.MAX_VALUE : 0;
            List<Long> times = expected.values().stream()
                    .filter(time -> time <= dueBy)
                    .sorted()
                    .toList();
            assertThat(times).hasSizeGreaterThan(2000);
            assertThat(Arrays.stream(queue.takeDue(dueBy).toArray())
                            .mapToObj(expected::remove)
                            .toList())
                    .isEqualTo(times);
            assertThat(queue.size()).isEqualTo(expected.size());
        }
    }
}
