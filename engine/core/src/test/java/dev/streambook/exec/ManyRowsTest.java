package dev.streambook.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.api.Aggregator;
import dev.streambook.api.Dataset;
import dev.streambook.api.Encoder;
import dev.streambook.api.Encoders;
import dev.streambook.api.MemoryStream;
import dev.streambook.api.StreamingQuery;
import dev.streambook.api.Trigger;
import dev.streambook.api.VoidFunction2;
import dev.streambook.api.functions;
import dev.streambook.session.SessionFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work on enough rows to leave the paths of small inputs gives what the obvious method gives. */
class ManyRowsTest extends SessionFixture {
    private static final int ROWS = 150_000;

    @ParameterizedTest
    @ValueSource(strings = {"n", "concat(repeat('x', n % 20), n)", "n / 2D", "n * 0.5", "struct(n)"})
    void aSetHoldsEachValueOnceInTheOrderOfArrival(String value) {
        String values = "(SELECT id, id % 3 AS k, " + value
                + " AS v FROM (SELECT id, hash(id) % (id % 3 * 200 + 5) AS n FROM range(9000)))";
        assertThat(rows(session.sql("SELECT k, collect_set(v) FROM " + values + " GROUP BY k ORDER BY k")))
                .isEqualTo(rows(session.sql("SELECT k, collect_list(v) FROM (SELECT k, v, min(id) AS earliest FROM "
                        + values + " GROUP BY k, v ORDER BY earliest) GROUP BY k ORDER BY k")))
                .hasSize(3);
    }

    @Test
    void sessionsOfRowsInAnyOrderAreThoseOfTheSortedRows() {
        session.sql("SELECT pmod(hash(id), 3000) AS k, timestamp_seconds(pmod(hash(id, 1), 400)) AS ts FROM range("
                        + ROWS + ")")
                .createOrReplaceTempView("events");
        assertThat(rows(session.sql("""
                    SELECT k, session_window.start, session_window.end, count(*) FROM events
                    GROUP BY k, session_window(ts, '9 seconds') ORDER BY 1, 2"""))).isEqualTo(rows(session.sql("""
                    SELECT k, min(ts), max(ts) + INTERVAL 9 SECONDS, count(*)
                    FROM (SELECT *, count_if(gap) OVER (PARTITION BY k ORDER BY ts) AS visit
                      FROM (SELECT *, ts > lag(ts) OVER (PARTITION BY k ORDER BY ts) + INTERVAL 9 SECONDS AS gap FROM events))
                    GROUP BY k, visit ORDER BY 1, 2"""))).hasSizeGreaterThan(10_000);
    }

    /** A decimal that was parsed from text is an object, and one that was computed is a long. */
    @ParameterizedTest
    @ValueSource(strings = {"DECIMAL(18, 2)", "DECIMAL(30, 2)"})
    void aDecimalHashesAndComparesTheSameHoweverItWasMade(String type) {
        assertThat(rows(session.sql("""
                    SELECT count(*) FROM (SELECT d, CAST(string(d) AS %s) AS parsed
                      FROM (SELECT CAST(shiftright(xxhash64(id), 12 + int(id %% 52)) * 0.25 AS %s) AS d FROM range(5000)))
                    WHERE hash(d) = hash(parsed) AND xxhash64(d) = xxhash64(parsed) AND d = parsed AND d < parsed + 0.01""".formatted(type, type)))).containsExactly("[5000]");
    }

    @Test
    void aBatchInMemoryIsSummedOnEveryCoreAsOnOne() throws Exception {
        MemoryStream<Long> numbers = session.memoryStream(Encoders.LONG());
        List<String> seen = new ArrayList<>();
        VoidFunction2<Dataset<Long>, Long> sink = (batch, id) ->
                seen.addAll(rows(batch.selectExpr("sum(value * 2)", "first(value + 1)", "last(value + 1)")));
        StreamingQuery query = numbers.toDS()
                .writeStream()
                .foreachBatch(sink)
                .trigger(Trigger.Manual())
                .start();
        numbers.addData(LongStream.range(0, ROWS).boxed().toList());
        query.processAllAvailable();
        assertThat(seen).containsExactly("[" + (long) ROWS * (ROWS - 1) + ",1," + ROWS + "]");
    }

    @Test
    void theUsersAggregateOfSessionsRunsOnTheQuerysThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        session.udf().register("own_sum", functions.udaf(new Sum(threads), Encoders.LONG()));

        assertThat(rows(session.sql("SELECT own_sum(id) FROM range(" + ROWS
                        + ") GROUP BY session_window(timestamp_seconds(id), '9 seconds')")))
                .containsExactly("[" + (long) ROWS * (ROWS - 1) / 2 + "]");
        assertThat(threads).containsExactly(Thread.currentThread());
    }

    private static final class Sum extends Aggregator<Long, Long, Long> {
        private final Set<Thread> threads;

        Sum(Set<Thread> threads) {
            this.threads = threads;
        }

        @Override
        public Long zero() {
            return 0L;
        }

        @Override
        public Long reduce(Long sum, Long value) {
            return merge(sum, value);
        }

        @Override
        public Long merge(Long first, Long second) {
            threads.add(Thread.currentThread());
            return first + second;
        }

        @Override
        public Long finish(Long sum) {
            return sum;
        }

        @Override
        public Encoder<Long> bufferEncoder() {
            return Encoders.LONG();
        }

        @Override
        public Encoder<Long> outputEncoder() {
            return Encoders.LONG();
        }
    }
}
