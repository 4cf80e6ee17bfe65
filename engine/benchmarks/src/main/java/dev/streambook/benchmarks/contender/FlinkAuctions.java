package dev.streambook.benchmarks.contender;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.RowKind;

/** Nexmark in Flink SQL, timed as in {@link FlinkContender}. Each query takes the form that suits Flink best. */
public final class FlinkAuctions {
    private static final String REPORT = """
        count(*), count(*) FILTER (WHERE price < 10000), count(*) FILTER (WHERE price >= 10000 AND price < 1000000),
        count(*) FILTER (WHERE price >= 1000000), count(DISTINCT bidder) AS n, count(DISTINCT bidder) FILTER (WHERE price < 10000),
        count(DISTINCT bidder) FILTER (WHERE price >= 10000 AND price < 1000000),
        count(DISTINCT bidder) FILTER (WHERE price >= 1000000), count(DISTINCT auction),
        count(DISTINCT auction) FILTER (WHERE price < 10000),
        count(DISTINCT auction) FILTER (WHERE price >= 10000 AND price < 1000000),
        count(DISTINCT auction) FILTER (WHERE price >= 1000000)""";

    private final Measurement heat;
    private final String sql;

    private FlinkAuctions(Measurement heat) {
        this.heat = heat;
        sql = inFlink(AuctionQuery.valueOf(heat.job()));
    }

    public static void main(String[] args) throws Exception {
        FlinkAuctions contender = new FlinkAuctions(Measurement.of(args));
        Measurement heat = contender.heat;
        // Checking the answer also warms Flink up, so it has no early figure.
        Measurement.report("answer", contender.answer());
        heat.time(() -> (contender.jobMillis(false) - contender.jobMillis(true)) / AuctionQuery.BATCHES);
        System.exit(0);
    }

    private String answer() throws IOException {
        long[] totals = new long[2];
        environment(false)
                .executeSql("SELECT CAST(n AS BIGINT) FROM (" + sql + ")")
                .collect()
                .forEachRemaining(row -> {
                    int sign = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? 1 : -1;
                    totals[0] += sign;
                    totals[1] += sign * (Long) Objects.requireNonNull(row.getField(0));
                });
        return Answer.ofRows(totals[0], totals[1]);
    }

    private double jobMillis(boolean empty) throws Exception {
        TableEnvironment tables = environment(empty);
        long start = System.nanoTime();
        tables.sqlQuery(sql)
                .executeInsert(TableDescriptor.forConnector("blackhole").build())
                .await();
        return (System.nanoTime() - start) / 1e6;
    }

    private TableEnvironment environment(boolean empty) throws IOException {
        TableEnvironment tables = FlinkContender.tunedEnvironment(heat);
        for (var stream : AuctionContender.STREAMS.entrySet()) {
            // Flink reads files in any order, so no event may count as late.
            String columns =
                    stream.getValue().replace("TIMESTAMP", "TIMESTAMP(3)").replace("state ", "`state` ")
                            + ", WATERMARK FOR ts AS ts - INTERVAL '1' HOUR";
            Path files = empty ? heat.newDirectory() : heat.data().resolve(stream.getKey());
            FlinkContender.declare(tables, stream.getKey() + " (" + columns + ")", files, "json");
        }
        FlinkContender.declare(
                tables, "side (id BIGINT, label STRING)", heat.data().resolve("side.csv"), "csv");
        return tables;
    }

    private static String inFlink(AuctionQuery query) {
        return switch (query) {
            case Q3 -> query.sql().replace("p.state", "p.`state`");
            case Q5 -> topOfEachWindow("""
                (SELECT window_start, window_end, auction, count(*) AS n
                 FROM TABLE(HOP(TABLE bid, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '10' SECOND))
                 GROUP BY window_start, window_end, auction)""", "n");
            case Q7 ->
                "SELECT auction, bidder, ts, extra, price AS n FROM (" + topOfEachWindow(tumbling("bid"), "price")
                        + ")";
            case Q8 -> """
                SELECT p.id AS n, p.name, p.window_start
                FROM (SELECT id, name, window_start, window_end FROM %s GROUP BY id, name, window_start, window_end) p
                JOIN (SELECT seller, window_start, window_end FROM %s GROUP BY seller, window_start, window_end) a
                ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end""".formatted(tumbling("person"), tumbling("auction"));
            case Q9 -> """
                SELECT id, item, seller, category, bidder, price AS n
                FROM (SELECT a.*, b.price, b.bidder, row_number() OVER (PARTITION BY a.id ORDER BY b.price DESC) AS place
                  FROM (SELECT id, item, seller, category, CAST(ts AS TIMESTAMP(3)) AS opened, expires FROM auction) a
                  JOIN (SELECT auction, price, bidder, CAST(ts AS TIMESTAMP(3)) AS made FROM bid) b
                  ON b.auction = a.id AND b.made BETWEEN a.opened AND a.expires)
                WHERE place <= 1""";
            case Q11 -> """
                SELECT bidder, SESSION_START(ts, INTERVAL '10' SECOND), SESSION_END(ts, INTERVAL '10' SECOND), count(*) AS n
                FROM bid GROUP BY bidder, SESSION(ts, INTERVAL '10' SECOND)""";
            case Q13 -> query.sql().replace("ts,", "CAST(ts AS TIMESTAMP(3)) AS ts,");
            case Q15 ->
                "SELECT date_format(ts, 'yyyy-MM-dd'), " + REPORT + " FROM bid GROUP BY date_format(ts, 'yyyy-MM-dd')";
            case Q16 ->
                "SELECT channel, date_format(ts, 'yyyy-MM-dd'), max(date_format(ts, 'HH:mm')), " + REPORT
                        + " FROM bid GROUP BY channel, date_format(ts, 'yyyy-MM-dd')";
            case Q18 ->
                ranked("bidder, auction ORDER BY CAST(ts AS TIMESTAMP(3)) DESC, price DESC", "channel, url, extra", 1);
            case Q19 -> ranked("auction ORDER BY price DESC", "place", 10);
            case Q20 -> query.sql().replace("b.ts,", "CAST(b.ts AS TIMESTAMP(3)) AS ts,");
            case Q22 ->
                "SELECT auction, bidder, price AS n, channel, split_index(url, '/', 3), split_index(url, '/', 4), split_index(url, '/', 5) FROM bid";
            default -> query.sql();
        };
    }

    private static String tumbling(String table) {
        return "TABLE(TUMBLE(TABLE " + table + ", DESCRIPTOR(ts), INTERVAL '10' SECOND))";
    }

    private static String topOfEachWindow(String table, String column) {
        return "SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY window_start, window_end ORDER BY " + column
                + " DESC) AS place FROM " + table + ") WHERE place <= 1";
    }

    private static String ranked(String partition, String moreColumns, int places) {
        return "SELECT auction, bidder, price AS n, " + moreColumns
                + " FROM (SELECT *, row_number() OVER (PARTITION BY " + partition
                + ") AS place FROM bid) WHERE place <= " + places;
    }
}
