package dev.streambook.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.streambook.api.OutputMode;
import dev.streambook.data.Chunk;
import dev.streambook.parallel.Workers;
import dev.streambook.plan.Deduplicate;
import dev.streambook.plan.Plan;
import dev.streambook.state.OperatorState;
import dev.streambook.state.StateTable;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins, sessions and deduplication share a large batch among threads, and nothing in its outcome shows it. */
class SharedStateTest {
    private static final int CHUNK_ROWS = 600;
    private static final int CHUNKS = 30;
    private static final int KEYS = 6000;
    private static final Workers THREE = Workers.pool(3);
    private static final Workers BUSY = new Workers(1, neverRun -> {});
    private static final Workers AT_ONCE = new Workers(1, Runnable::run);

    /** Each batch has late rows, and keys that an earlier one had and has let go. */
    private static final List<List<Chunk>> BATCHES = List.of(batch(0), batch(25), batch(50), batch(75));

    private final AtomicInteger tasksShared = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "FULL JOIN", "LEFT SEMI JOIN"})
    void aJoinOfStreams(String join) {
        assertSameOnAnyThreads(Sql.plan("SELECT * FROM events a " + join + " events b ON a.k = b.k AND a.v <> b.v"
                + " AND b.ts BETWEEN a.ts AND a.ts + INTERVAL 2 SECONDS"));
    }

    @Test
    void aJoinWhoseRowsHaveManyCandidates() {
        assertSameOnAnyThreads(Sql.plan("""
            SELECT a.k, b.k FROM events a JOIN events b ON a.v = b.v AND hash(a.k, b.k) % 9 = 0
            AND b.ts BETWEEN a.ts AND a.ts + INTERVAL 1 SECOND"""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "LEFT SEMI JOIN"})
    void aJoinWithATable(String join) {
        assertSameOnAnyThreads(
                Sql.plan("SELECT * FROM plain " + join + " range(1000) ON v = id % 100 AND hash(k, id) % 20 = 0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"count(*)", "sum(1 / (v + 0.1D)), collect_list(v), first(k), max(v) FILTER (WHERE v < 50)"})
    void sessions(String measures) {
        assertSameOnAnyThreads(Sql.plan("SELECT k, session_window.start, " + measures
                + " FROM events GROUP BY k, session_window(ts, '3 seconds')"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deduplication(boolean withinWatermark) {
        Plan events = Script.watermarkedEvents();
        assertSameOnAnyThreads(new Deduplicate(
                events, events.output().subList(withinWatermark ? 1 : 0, withinWatermark ? 3 : 2), withinWatermark));
    }

    @Test
    void windowsThatClose() {
        assertSameOnAnyThreads(
                Sql.plan("SELECT window.start, k, count(*) FROM events GROUP BY window(ts, '5 seconds'), k"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"max(current_timestamp())", "sum(7 / v) FILTER (WHERE v > 0)"})
    void sessionsStayOnTheQuerysThreadIfAddingARowEvaluatesSomething(String measure) {
        Script script = script(
                Sql.plan("SELECT " + measure + " FROM events GROUP BY k, session_window(ts, '3 seconds')"), THREE);

        script.add(BATCHES.get(0));

        assertThat(script.metrics().numRowsUpdated()).isGreaterThan(KEYS);
        assertThat(tasksShared).hasValue(0);
    }

    @Test
    void aSmallBatchStaysOnOneThread() {
        Script script = script(Sql.plan("SELECT * FROM events a JOIN events b ON a.k = b.k AND a.ts = b.ts"), THREE);

        assertThat(script.add(BATCHES.get(0).subList(0, 5))).hasSizeGreaterThanOrEqualTo(5 * CHUNK_ROWS);
        assertThat(tasksShared).hasValue(0);
    }

    @Test
    void aFaultInAWorkersRowsComesBeforeOneInRowsThatWereReadLater() {
        List<Chunk> batch = new ArrayList<>(BATCHES.get(0));
        batch.addAll(List.of(Script.chunkOf("200:large:-1", "200:large:-1"), Script.chunkOf("200:bad:-2")));
        Script script = script(Sql.plan("""
            SELECT sum(CASE v WHEN -1 THEN 9223372036854775807 WHEN -2 THEN CAST(k AS INT) ELSE v END)
            FROM events GROUP BY k, session_window(ts, '3 seconds')"""), BUSY);

        assertThatThrownBy(() -> script.add(batch)).hasFieldOrPropertyWithValue("condition", "ARITHMETIC_OVERFLOW");
        assertThat(tasksShared).hasPositiveValue();
    }

    @Test
    void stateThatAWorkerStoresCountsTowardsTheLimit() {
        Script script = new Script(
                Sql.plan("SELECT * FROM plain a JOIN (SELECT * FROM plain WHERE v < 0) b ON a.k = b.k"),
                OutputMode.APPEND,
                new PipelineSettings(ZoneOffset.UTC, 1, 8 << 20, THREE));

        assertThatThrownBy(
                        () -> script.add(Collections.nCopies(500, BATCHES.get(0).get(0))))
                .hasFieldOrPropertyWithValue("condition", "STATE_TOO_LARGE");
    }

    private void assertSameOnAnyThreads(Plan plan) {
        List<Object> expected = outcome(script(plan, Workers.NONE));

        for (Workers workers : List.of(THREE, BUSY, AT_ONCE)) {
            tasksShared.set(0);
            assertThat(outcome(script(plan, workers)).equals(expected))
                    .as("the outcome of one thread")
                    .isTrue();
            assertThat(tasksShared).hasPositiveValue();
        }
    }

    private Script script(Plan plan, Workers workers) {
        Workers counted = new Workers(workers.count(), task -> {
            tasksShared.incrementAndGet();
            workers.executor().execute(task);
        });
        return new Script(
                plan,
                OutputMode.APPEND,
                new PipelineSettings(ZoneOffset.UTC, 1, PipelineSettings.USUAL_MEMORY_LIMIT, counted));
    }

    /** All that a user or a checkpoint could see, in its order, with a restart before the last batch. */
    private static List<Object> outcome(Script script) {
        List<Object> seen = new ArrayList<>();
        for (int batch = 0; batch < BATCHES.size(); batch++) {
            if (batch == BATCHES.size() - 1) {
                script.restart();
            }
            seen.add(script.add(BATCHES.get(batch)));
            BatchResult result = script.result();
            seen.addAll(List.of(result.filtered(), result.unmatched(), result.late(), result.state()));
            for (OperatorState operator : script.pipeline().state()) {
                for (StateTable table : operator.tables()) {
                    table.forEachRemoval(keys -> seen.add(digest(keys)));
                    table.forEachUpsert(rows -> seen.add(digest(rows)));
                }
            }
        }
        assertThat(script.result().outputRows()).isPositive();
        return seen;
    }

    private static int digest(Chunk rows) {
        return rows.rows().hashCode();
    }

    /** A second of events in each chunk, with one in a hundred a minute late. */
    private static List<Chunk> batch(int firstSecond) {
        Random random = new Random(firstSecond);
        return IntStream.range(firstSecond, firstSecond + CHUNKS)
                .mapToObj(second -> Script.chunkOf(IntStream.range(0, CHUNK_ROWS)
                        .mapToObj(row -> (100 + second - (row % 100 == 0 ? 60 : 0)) + "." + (1000 + row) + ":key"
                                + random.nextInt(KEYS) + ":" + random.nextInt(100))
                        .toArray(String[]::new)))
                .toList();
    }
}
