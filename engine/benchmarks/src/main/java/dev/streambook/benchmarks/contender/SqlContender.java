package dev.streambook.benchmarks.contender;

import dev.streambook.api.DataStreamWriter;
import dev.streambook.api.Dataset;
import dev.streambook.api.Row;
import dev.streambook.api.StreamSession;
import dev.streambook.api.StreamingQuery;
import dev.streambook.api.StreamingQueryException;
import dev.streambook.api.Trigger;
import dev.streambook.api.VoidFunction2;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** The workloads in Spark's API. This one source is compiled twice: against Streambook, and against Spark. */
public final class SqlContender {
    public static final String WORD_COUNT =
            "SELECT word, count(*) AS n FROM (SELECT explode(split(value, ' ')) AS word FROM input) GROUP BY word";
    public static final String SUMS = "SELECT id, sum(amount) AS n FROM input GROUP BY id";
    public static final String SUMS_SCHEMA = "id BIGINT, amount BIGINT, note STRING";

    private static final String ADS = """
        SELECT campaign_id, window(event_time, '10 seconds'), count(*) AS n
        FROM input JOIN campaigns USING (ad_id) WHERE event_type = 'view' GROUP BY 1, 2""";

    private final StreamSession session =
            StreamSession.builder().config("spark.sql.session.timeZone", "UTC").getOrCreate();
    private final Measurement heat;
    private final AtomicLong digest = new AtomicLong();
    private String checkpoint = "";

    SqlContender(Measurement heat) {
        this.heat = heat;
    }

    /**
     * Its sink sums a hash of the output, as in {@link AuctionContender}. With the fifth argument {@code discard} it has none,
     * like the peers that have no {@code foreachBatch}. With {@code cold}, it only says when its first result is there.
     */
    public static void main(String[] args) throws Exception {
        SqlContender contender = new SqlContender(Measurement.of(args));
        String manner = args.length > 4 ? args[4] : "";
        if (manner.equals("cold")) {
            contender.firstResult();
        } else if (manner.equals("discard")) {
            contender.heat.time(contender::run);
            Measurement.report("answer", contender.answer());
        } else {
            contender.heat.time(contender::runIntoHash);
            Measurement.report("answer", contender.answer() + ", output " + contender.digest);
        }
        System.exit(0);
    }

    private void firstResult() throws Exception {
        VoidFunction2<Dataset<Row>, Long> sink = (batch, id) -> {
            List<Row> rows = batch.collectAsList();
            Measurement.report("at", System.currentTimeMillis());
            Measurement.report("answer", answer(rows.iterator()));
            Runtime.getRuntime().halt(0);
        };
        writer().foreachBatch(sink).start().awaitTermination();
    }

    double run() throws IOException, TimeoutException, StreamingQueryException {
        return millisPerBatch(writer().format("noop").start());
    }

    private double runIntoHash() throws IOException, TimeoutException, StreamingQueryException {
        digest.set(0);
        VoidFunction2<Dataset<Row>, Long> sink = (batch, id) -> digest.addAndGet(
                batch.selectExpr("coalesce(sum(hash(*)), 0)").first().getLong(0));
        return millisPerBatch(writer().foreachBatch(sink).start());
    }

    /** The mean time from one batch's start to the next one's, so that nothing between batches goes uncounted. */
    private double millisPerBatch(StreamingQuery query) throws StreamingQueryException {
        query.awaitTermination();
        Map<Long, Long> starts = new HashMap<>();
        for (var progress : query.recentProgress()) {
            starts.putIfAbsent(
                    progress.batchId(), Instant.parse(progress.timestamp()).toEpochMilli());
        }
        long last = heat.workload().batches() - 1L;
        long first = Math.max(heat.workload().firstTimed(), Collections.min(starts.keySet()));
        return (double) (Objects.requireNonNull(starts.get(last)) - Objects.requireNonNull(starts.get(first)))
                / (last - first);
    }

    private DataStreamWriter<Row> writer() throws IOException {
        checkpoint = heat.newDirectory().toString();
        return query().writeStream()
                .outputMode("update")
                .option("checkpointLocation", checkpoint)
                // No other contender syncs. Spark ignores the option.
                .option("fsync", false)
                .trigger(Trigger.AvailableNow());
    }

    private Dataset<Row> query() {
        var reader = session.readStream().option("maxFilesPerTrigger", 1);
        String input = heat.input().toString();
        if (heat.workload() == Workload.ADS) {
            session.read()
                    .schema("ad_id STRING, campaign_id STRING")
                    .csv(heat.campaigns().toString())
                    .createOrReplaceTempView("campaigns");
            reader.schema(
                            "user_id STRING, page_id STRING, ad_id STRING, ad_type STRING, event_type STRING, event_time BIGINT, ip_address STRING")
                    .json(input)
                    .selectExpr("ad_id", "event_type", "timestamp_millis(event_time) AS event_time")
                    .createOrReplaceTempView("input");
            return session.sql(ADS);
        }
        boolean sums = heat.workload() == Workload.SUMS;
        (sums ? reader.schema(SUMS_SCHEMA).csv(input) : reader.text(input)).createOrReplaceTempView("input");
        return session.sql(sums ? SUMS : WORD_COUNT);
    }

    /** The final totals, read from the last run's checkpoint. */
    Answer answer() {
        String key = heat.workload() == Workload.ADS
                ? "concat(key.campaign_id, '/', unix_seconds(key.window.start))"
                : "key.*";
        return answer(session.read()
                .format("statestore")
                .load(checkpoint)
                .selectExpr(key, "value.*")
                .toLocalIterator());
    }

    private static Answer answer(Iterator<Row> rows) {
        Answer answer = new Answer();
        rows.forEachRemaining(row -> answer.add(String.valueOf(row.get(0)), row.getLong(1)));
        return answer;
    }
}
