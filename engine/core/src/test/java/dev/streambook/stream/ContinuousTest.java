package dev.streambook.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.BatchInsight;
import dev.streambook.api.BatchStep;
import dev.streambook.api.DataStreamWriter;
import dev.streambook.api.ForeachWriter;
import dev.streambook.api.Row;
import dev.streambook.api.StreamingQuery;
import dev.streambook.api.Trigger;
import dev.streambook.spi.QueryStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ContinuousTest extends QueryFixture {
    private final BlockingQueue<Long> arrived = new LinkedBlockingQueue<>();

    private DataStreamWriter<Row> continuous(String sql) {
        session.readStream().format("rate").option("rowsPerSecond", 2).load().createOrReplaceTempView("ticks");
        return writer(sql, "append").trigger(Trigger.Continuous("10 seconds"));
    }

    private DataStreamWriter<Row> collecting() {
        return continuous("SELECT value FROM ticks").foreach(new ForeachWriter<Row>() {
            private static final long serialVersionUID = 1;

            @Override
            public boolean open(long partitionId, long epochId) {
                return true;
            }

            @Override
            public void process(Row row) {
                synchronized (arrived) {
                    arrived.add(row.getLong(0));
                }
            }

            @Override
            public void close(@Nullable Throwable error) {}
        });
    }

    @Test
    void rowsFlowBeforeTheirEpochEndsAndARestartGoesOnFromTheLastEpoch() throws Exception {
        StreamingQuery query;
        // The first row is due at once, and must not reach the sink before the clock has moved.
        synchronized (arrived) {
            query = collecting().start();
            advance(Duration.ofMillis(700));
        }
        assertThat(List.of(arrived.take(), arrived.take())).containsExactly(0L, 1L);
        assertThat(checkpoint().resolve("offsets")).doesNotExist();
        query.stop();

        BatchInsight.Latency latency =
                run().recentProgress().get(0).insight().latency().orElseThrow();
        assertThat(latency)
                .isEqualTo(new BatchInsight.Latency(
                        2,
                        Duration.ofMillis(200),
                        Duration.ofMillis(700),
                        Duration.ofMillis(700),
                        Duration.ofMillis(700)));
        assertRefused(() -> session.lab().replay("out", 0), "LAB_UNAVAILABLE", "continuous");
        advance(Duration.ofMillis(500));
        collecting().start();
        assertThat(arrived.take()).isEqualTo(2);
    }

    @Test
    void aCrashBeforeTheCommitSendsTheEpochsRowsAgain() throws Exception {
        collecting().start();
        assertThat(arrived.take()).isZero();
        session.lab().crash("out", BatchStep.SINK);
        advance(Duration.ofSeconds(10));
        assertThat(run().awaitEnd(Duration.ofSeconds(20))).isTrue();
        assertThat(run().phase()).isEqualTo(QueryStatus.Phase.CRASHED);

        arrived.clear();
        collecting().start();
        assertThat(arrived.take()).isZero();
    }

    @Test
    void microBatchesReportLatencyInTheSameWay() throws Exception {
        StreamingQuery query =
                continuous("SELECT value FROM ticks").trigger(Trigger.Manual()).start();
        advance(Duration.ofSeconds(1));
        assertThat(query.step().orElseThrow().insight().latency().orElseThrow().max())
                .isEqualTo(Duration.ofSeconds(1));
        assertThat(sink()).containsExactly("[0]", "[1]");
    }

    @Test
    void whatNeedsBatchesIsRefusedBeforeStarting() {
        assertThatThrownBy(continuous("SELECT count(*) FROM ticks").outputMode("complete")::start)
                .isInstanceOf(AnalysisException.class);
        assertThatThrownBy(continuous("SELECT k FROM events")::start).isInstanceOf(AnalysisException.class);
        assertThatThrownBy(continuous("SELECT value FROM ticks")
                        .format("json")
                        .option("path", directory.resolve("out").toString())::start)
                .hasMessageContaining("takes only whole batches");
        assertThat(checkpoint()).doesNotExist();
    }
}
