package dev.streambook.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.streambook.api.OutputMode;
import dev.streambook.data.Chunk;
import dev.streambook.parallel.Workers;
import dev.streambook.plan.Plan;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The last steps of a query run on several threads, and nothing in the outcome shows how many there were. */
class SharedStepsTest {

    private static final Workers THREE = Workers.pool(3);
    private static final List<Chunk> BATCH = IntStream.range(0, 40)
            .mapToObj(second -> Script.chunkOf(IntStream.range(0, 500)
                    .mapToObj(row -> second + "." + (1000 + row) + ":w" + row % 7 + " w" + second + ":" + row)
                    .toArray(String[]::new)))
            .toList();

    private final AtomicInteger chunksShared = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ts, initcap(k), v * 0.908 FROM events WHERE v % 3 > 0",
                "SELECT v, explode(split(initcap(k), ' ')) FROM plain",
                "SELECT from_csv(if(v = 99, k, string(v)), 'a INT').a FROM events",
                "SELECT reverse(concat(k, r)) FROM (SELECT k, rand() r FROM plain)",
                "SELECT repeat(k, if(v = 7 AND k = 'w0 w35', 1000000, 1)) FROM plain"
            })
    void rowsAndReportsAreThoseOfOneThread(String query) {
        Plan plan = Sql.plan(query);

        assertThat(outcome(script(plan, THREE))).isEqualTo(outcome(script(plan, Workers.NONE)));
        assertThat(chunksShared).hasValueGreaterThan(20);
    }

    @Test
    void smallBatchesAndCheapStepsStayOnOneThread() {
        assertThat(script("SELECT initcap(k) FROM plain", THREE).add(BATCH.subList(0, 8)))
                .hasSize(4000);
        assertThat(script("SELECT upper(k), v * 0.908 FROM events WHERE v > 0", THREE)
                        .add(BATCH))
                .hasSize(40 * 499);
        assertThat(chunksShared).hasValue(0);
    }

    @Test
    void theFirstBadRowIsTheOneReported() {
        List<Chunk> batch = new ArrayList<>(BATCH);
        batch.addAll(30, List.of(Script.chunkOf("1:first:-1"), Script.chunkOf("1:second:-1")));
        Script script = script("SELECT initcap(k), if(v < 0, CAST(k AS INT), v) FROM plain", THREE);

        assertThatThrownBy(() -> script.add(batch)).hasMessageContaining("'first'");
        assertThat(chunksShared).hasPositiveValue();
    }

    private static List<Object> outcome(Script script) {
        List<String> rows = script.add(BATCH);
        BatchResult result = script.result();
        return List.of(rows, result.filtered(), result.parsing(), result.eventTimes());
    }

    private Script script(String query, Workers workers) {
        return script(Sql.plan(query), workers);
    }

    private Script script(Plan plan, Workers workers) {
        Workers counting = new Workers(workers.count(), task -> {
            chunksShared.incrementAndGet();
            workers.executor().execute(task);
        });
        return new Script(
                plan,
                OutputMode.APPEND,
                new PipelineSettings(ZoneOffset.UTC, 1, PipelineSettings.USUAL_MEMORY_LIMIT, counting));
    }
}
