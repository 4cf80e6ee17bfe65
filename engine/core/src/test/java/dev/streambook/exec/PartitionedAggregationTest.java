package dev.streambook.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.streambook.api.OutputMode;
import dev.streambook.api.StreamException;
import dev.streambook.data.Chunk;
import dev.streambook.parallel.OrderedTasks;
import dev.streambook.parallel.Workers;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A large batch is shared among threads, and nothing in its outcome shows how many there were. */
class PartitionedAggregationTest {
    private static final int CHUNK_ROWS = 500;
    private static final int CHUNKS = 100;

    private static final Workers THREE = Workers.pool(3);

    /** The second batch has late rows and new keys all through it. */
    private static final List<List<Chunk>> BATCHES = List.of(batch(0), batch(95));

    private final AtomicInteger chunksShared = new AtomicInteger();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    UPDATE   | SELECT w, count(*) FROM (SELECT explode(split(k, ' ')) w FROM plain) WHERE w <> 'w3' GROUP BY w
                    UPDATE   | SELECT k, sum(1 / (v + 0.1D)), first(v), last(ts), count(*) FILTER (WHERE v > 50) FROM plain GROUP BY k
                    COMPLETE | SELECT nullif(v % 7, 0), min(w), max(k) FROM plain LATERAL VIEW OUTER explode(split(nullif(k, ''), '[ w]+')) AS w GROUP BY 1
                    COMPLETE | SELECT count(*), avg(v / 3) FROM plain WHERE v > 10
                    COMPLETE | SELECT sum(hash(k, v)), sum(v * 0.5), count_if(v > 9), sum(7 / v) FILTER (WHERE v > 9) FROM plain
                    APPEND   | SELECT window(ts, '10 seconds').start, v % 3, hash(collect_list(v)) FROM events GROUP BY window(ts, '10 seconds'), 2
                    UPDATE   | SELECT window.start, count(*) FROM events WHERE v > 1 GROUP BY window(ts, '20 seconds', '10 seconds')
                    UPDATE   | SELECT j.a, count(j.b) FROM (SELECT from_csv(if(v = 99, k, string(v)), 'a INT, b INT') j FROM plain) GROUP BY 1
                    UPDATE   | SELECT v, count(*) FROM (SELECT v FROM plain WHERE rand() < 0.9) GROUP BY v
                    """)
    void rowsStateAndReportsAreThoseOfOneThread(OutputMode mode, String query) {
        var plan = Sql.plan(query);
        List<Object> expected = outcome(new Script(plan, mode, with(Workers.NONE)), BATCHES);

        for (Workers workers : List.of(THREE, new Workers(1, new LaterFirst()))) {
            chunksShared.set(0);
            assertThat(outcome(new Script(plan, mode, with(workers)), BATCHES)).isEqualTo(expected);
            // Had the workers failed, sharing would have ended with the first chunks of each batch.
            assertThat(chunksShared).hasValueGreaterThan(BATCHES.size() * new OrderedTasks<>(workers).capacity());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT ts, count(*) FROM plain GROUP BY ts", "SELECT sum(v) FROM plain"})
    void keysThatDoNotRepeatAndPlainTotalsStayOnOneThread(String query) {
        assertThat(script(query, THREE).add(BATCHES.get(0))).isNotEmpty();
        assertThat(chunksShared).hasValue(0);
    }

    @Test
    void aSmallBatchStaysOnOneThread() {
        assertThat(script("SELECT v, count(*) FROM plain GROUP BY v", THREE)
                        .add(BATCHES.get(0).subList(0, 10)))
                .hasSize(100);
        assertThat(chunksShared).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v, count(*) FROM (SELECT v, explode(array_repeat(1, if(v < 0, 2000000, 1))) FROM plain) GROUP BY v",
                "SELECT length(w), n FROM (SELECT repeat('w', if(v < 0, 5000000, v)) w, count(*) n FROM plain GROUP BY 1)"
            })
    void aChunkThatTurnsIntoTooMuchIsLeftToTheQuerysThread(String query) {
        script(query, THREE).add(BATCHES.get(0));
        int sharedWithoutIt = chunksShared.getAndSet(0);
        List<Chunk> batch = new ArrayList<>(BATCHES.get(0));
        batch.add(CHUNKS - 20, Script.chunkOf("1:a:-1"));

        List<String> rows = script(query, THREE).add(batch);

        assertThat(rows).isEqualTo(script(query, Workers.NONE).add(batch)).hasSize(101);
        assertThat(chunksShared.get()).isPositive().isLessThan(sharedWithoutIt);
    }

    @Test
    void theFirstBadRowIsTheOneReported() {
        List<Chunk> batch = new ArrayList<>(BATCHES.get(0));
        batch.addAll(CHUNKS - 10, List.of(Script.chunkOf("1:first:-1"), Script.chunkOf("1:second:-1")));
        Script script = script(
                "SELECT if(v < 0, CAST(k AS INT), v), count(*) FROM plain GROUP BY 1",
                new Workers(1, new LaterFirst()));

        assertThatThrownBy(() -> script.add(batch))
                .isInstanceOf(StreamException.class)
                .hasFieldOrPropertyWithValue("condition", "CAST_INVALID_INPUT")
                .hasMessageContaining("first");
        assertThat(chunksShared).hasPositiveValue();
    }

    private Script script(String query, Workers workers) {
        return new Script(Sql.plan(query), OutputMode.UPDATE, with(workers));
    }

    private PipelineSettings with(Workers workers) {
        return new PipelineSettings(
                ZoneOffset.UTC, 1, PipelineSettings.USUAL_MEMORY_LIMIT, new Workers(workers.count(), task -> {
                    chunksShared.incrementAndGet();
                    workers.executor().execute(task);
                }));
    }

    /** All that a user or a checkpoint could see, in its order. */
    private static List<Object> outcome(Script script, List<List<Chunk>> batches) {
        List<Object> seen = new ArrayList<>();
        for (List<Chunk> batch : batches) {
            seen.add(script.add(batch));
            BatchResult result = script.result();
            seen.addAll(List.of(result.filtered(), result.late(), result.parsing(), result.eventTimes()));
            StateMetrics metrics = script.metrics();
            seen.addAll(List.of(metrics.numRowsUpdated(), metrics.numRowsDroppedByWatermark()));
            script.pipeline().state().get(0).tables().get(0).forEachUpsert(rows -> seen.add(rows.rows()));
        }
        return seen;
    }

    /** A second of events in each chunk, with one in a hundred a minute late. */
    private static List<Chunk> batch(int firstSecond) {
        Random random = new Random(firstSecond);
        return IntStream.range(firstSecond, firstSecond + CHUNKS)
                .mapToObj(second -> Script.chunkOf(IntStream.range(0, CHUNK_ROWS)
                        .mapToObj(row -> (100 + second - (row % 100 == 0 ? 60 : 0)) + "." + (1000 + row) + ":"
                                + (row % 50 == 0 ? "" : "w" + random.nextInt(5) + " w" + random.nextInt(1 + second))
                                + ":" + random.nextInt(100))
                        .toArray(String[]::new)))
                .toList();
    }

    /** Runs tasks in pairs, the second before the first. */
    private static final class LaterFirst implements Executor {
        private Runnable held;

        @Override
        public void execute(Runnable task) {
            if (held == null) {
                held = task;
            } else {
                task.run();
                held.run();
                held = null;
            }
        }
    }
}
