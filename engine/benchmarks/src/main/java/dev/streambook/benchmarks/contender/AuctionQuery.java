package dev.streambook.benchmarks.contender;

import java.util.Arrays;
import java.util.List;

/**
 * Queries on the streams {@code person}, {@code auction} and {@code bid}: those of Nexmark that Structured Streaming can
 * express, and six everyday ones on more keys. Each has a whole-number column {@code n}, by whose sum Flink is checked.
 */
public enum AuctionQuery implements Race {
    Q0(Crowd.NEXMARK, "q0, pass through", "append", "SELECT auction, bidder, price AS n, ts, extra FROM bid"),
    Q1(
            Crowd.NEXMARK,
            "q1, convert a currency",
            "append",
            "SELECT auction AS n, bidder, 0.908 * price AS euros, ts, extra FROM bid"),
    Q2(
            Crowd.NEXMARK,
            "q2, select auctions",
            "append",
            "SELECT auction, price AS n FROM bid WHERE mod(auction, 123) = 0"),
    Q3(Crowd.NEXMARK, "q3, local items", "append", """
        SELECT p.name, p.city, p.state, a.id AS n FROM auction a JOIN person p ON a.seller = p.id
        WHERE a.category = 10 AND p.state IN ('OR', 'ID', 'CA')"""),
    Q5(Crowd.NEXMARK, "q5, hot items", "append", """
        SELECT window, max(struct(bids, auction)) AS hottest, max(bids) AS n
        FROM (SELECT window(ts, '10 seconds', '2 seconds'), auction, count(*) AS bids FROM bid GROUP BY 1, 2) GROUP BY window"""),
    Q7(Crowd.NEXMARK, "q7, highest bid", "append", """
        SELECT window(ts, '10 seconds'), max(struct(price, auction, bidder, ts, extra)) AS best, max(price) AS n
        FROM bid GROUP BY 1"""),
    Q8(Crowd.NEXMARK, "q8, new sellers", "append", """
        SELECT p.id AS n, p.name, p.window.start
        FROM (SELECT id, name, window(ts, '10 seconds') FROM person GROUP BY 1, 2, 3) p
        JOIN (SELECT seller, window(ts, '10 seconds') FROM auction GROUP BY 1, 2) a ON p.id = a.seller AND p.window = a.window"""),
    Q9(Crowd.NEXMARK, "q9, winning bids", "append", """
        SELECT id, item, seller, category, best.bidder, best.price AS n
        FROM (SELECT id, item, seller, category, max(struct(price, bidder)) AS best
          FROM (SELECT a.id, a.item, a.seller, a.category, a.ts, b.price, b.bidder FROM auction a JOIN bid b
            ON b.auction = a.id AND b.ts BETWEEN a.ts AND a.expires AND b.ts <= a.ts + INTERVAL 20 SECONDS)
          GROUP BY id, item, seller, category, window(ts, '10 seconds'))"""),
    Q10(Crowd.NEXMARK, "q10, partition a log", "append", """
        SELECT auction, bidder, price AS n, ts, extra, date_format(ts, 'yyyy-MM-dd') AS dt, date_format(ts, 'HH:mm') AS hm
        FROM bid"""),
    Q11(
            Crowd.NEXMARK,
            "q11, user sessions",
            "append",
            "SELECT bidder, session_window(ts, '10 seconds'), count(*) AS n FROM bid GROUP BY 1, 2"),
    Q13(
            Crowd.NEXMARK,
            "q13, join a side input",
            "append",
            "SELECT auction, bidder, price AS n, ts, label FROM bid JOIN side ON mod(auction, 10000) = side.id"),
    Q14(Crowd.NEXMARK, "q14, calculate", "append", """
        SELECT auction, bidder, 0.908 * price AS euros, ts, extra,
          CASE WHEN hour(ts) BETWEEN 8 AND 18 THEN 'day' WHEN hour(ts) <= 6 OR hour(ts) >= 20 THEN 'night' ELSE 'other' END AS part,
          char_length(extra) - char_length(replace(extra, 'c', '')) AS n
        FROM bid WHERE 0.908 * price > 1000000 AND 0.908 * price < 50000000"""),
    Q15(
            Crowd.NEXMARK,
            "q15, bidding report",
            "update",
            "SELECT date_format(ts, 'yyyy-MM-dd') AS dt, " + Report.COUNTS + " FROM bid GROUP BY 1"),
    Q16(
            Crowd.NEXMARK,
            "q16, channel report",
            "update",
            "SELECT channel, date_format(ts, 'yyyy-MM-dd') AS dt, max(date_format(ts, 'HH:mm')) AS hm, " + Report.COUNTS
                    + " FROM bid GROUP BY 1, 2"),
    Q17(Crowd.NEXMARK, "q17, auction report", "update", """
        SELECT auction, date_format(ts, 'yyyy-MM-dd') AS dt, count(*) AS bids, count(*) FILTER (WHERE price < 10000) AS low,
          count(*) FILTER (WHERE price >= 10000 AND price < 1000000) AS middle, count(*) FILTER (WHERE price >= 1000000) AS high,
          min(price) AS least, max(price) AS most, avg(price) AS mean, sum(price) AS n
        FROM bid GROUP BY auction, date_format(ts, 'yyyy-MM-dd')"""),
    Q18(Crowd.NEXMARK, "q18, last bid", "update", """
        SELECT bidder, auction, latest.*, latest.price AS n
        FROM (SELECT bidder, auction, max(struct(ts, price, channel, url, extra)) AS latest FROM bid GROUP BY 1, 2)"""),
    Q19(Crowd.NEXMARK, "q19, top ten prices", "update", """
        SELECT auction, top.price AS n, top.bidder
        FROM (SELECT auction, slice(sort_array(collect_list(struct(price, bidder)), false), 1, 10) AS tops FROM bid GROUP BY 1)
        LATERAL VIEW explode(tops) AS top"""),
    Q20(Crowd.NEXMARK, "q20, bids with their auction", "append", """
        SELECT b.auction, b.bidder, b.price AS n, b.channel, b.url, b.ts, b.extra, a.item, a.description, a.reserve, a.seller
        FROM bid b JOIN auction a ON b.auction = a.id WHERE a.category = 10"""),
    Q21(Crowd.NEXMARK, "q21, channel ids", "append", """
        SELECT auction, bidder, price AS n, channel,
          CASE lower(channel) WHEN 'apple' THEN '0' WHEN 'google' THEN '1' WHEN 'facebook' THEN '2' WHEN 'baidu' THEN '3'
            ELSE regexp_extract(url, '(&|^)channel_id=([^&]*)', 2) END AS channel_id
        FROM bid
        WHERE regexp_extract(url, '(&|^)channel_id=([^&]*)', 2) <> '' OR lower(channel) IN ('apple', 'google', 'facebook', 'baidu')"""),
    Q22(Crowd.NEXMARK, "q22, directories of a URL", "append", """
        SELECT auction, bidder, price AS n, channel, split_part(url, '/', 4) AS first_dir, split_part(url, '/', 5) AS second_dir,
          split_part(url, '/', 6) AS third_dir
        FROM bid"""),
    FUNCTIONS(Crowd.WIDE, "Text, time and decimal functions", "append", """
        SELECT regexp_extract(url, 'channel_id=([0-9]+)', 1) AS channel_id, split_part(url, '/', 4) AS directory,
          date_format(ts, 'yyyy-MM-dd HH:mm') AS minute, CAST(price * 0.908 AS DECIMAL(18, 2)) AS euros, auction AS n
        FROM bid"""),
    JOIN(Crowd.WIDE, "Bids joined to auctions within 20 seconds", "append", """
        SELECT b.auction, b.bidder, b.price AS n, a.seller, a.category
        FROM bid b JOIN auction a ON b.auction = a.id AND b.ts BETWEEN a.ts AND a.ts + INTERVAL 20 SECONDS"""),
    SLIDING(
            Crowd.WIDE,
            "Count by auction in a sliding window",
            "append",
            "SELECT window(ts, '10 seconds', '2 seconds'), auction, count(*) AS n FROM bid GROUP BY 1, 2"),
    SESSIONS(
            Crowd.WIDE,
            "Sessions of 100,000 bidders",
            "append",
            "SELECT bidder, session_window(ts, '10 seconds'), count(*) AS n FROM bid GROUP BY 1, 2"),
    DEDUPLICATE(
            Crowd.WIDE, "Drop duplicates within the watermark", "append", "SELECT bidder, auction AS n FROM first_bid"),
    AGGREGATES(Crowd.WIDE, "Six aggregates by auction and minute", "update", """
        SELECT auction, window(ts, '1 minute'), count(*) AS bids, min(price) AS least, max(price) AS most, avg(price) AS mean,
          sum(price) AS n, size(collect_set(channel)) AS channels
        FROM bid GROUP BY 1, 2""");

    /** How many files each stream has. */
    public static final int BATCHES = 12;

    private final Crowd crowd;
    private final String title;
    private final String outputMode;
    private final String sql;

    /** How many people and auctions are active at a time, and whether a few of them get most of the events. */
    public enum Crowd {
        NEXMARK(1_000, 100, true),
        WIDE(100_000, 10_000, false);

        private final int people;
        private final int auctions;
        private final boolean hasHotKeys;

        Crowd(int people, int auctions, boolean hasHotKeys) {
            this.people = people;
            this.auctions = auctions;
            this.hasHotKeys = hasHotKeys;
        }

        public int people() {
            return people;
        }

        public int auctions() {
            return auctions;
        }

        public boolean hasHotKeys() {
            return hasHotKeys;
        }

        public List<AuctionQuery> queries() {
            return Arrays.stream(AuctionQuery.values())
                    .filter(query -> query.crowd == this)
                    .toList();
        }
    }

    /** A stream has no {@code count(DISTINCT)}, so the reports take the size of a set. */
    private static final class Report {
        static final String COUNTS = """
            count(*) AS bids, count_if(price < 10000) AS low, count_if(price >= 10000 AND price < 1000000) AS middle,
            count_if(price >= 1000000) AS high, size(collect_set(bidder)) AS n,
            size(collect_set(bidder) FILTER (WHERE price < 10000)) AS low_bidders,
            size(collect_set(bidder) FILTER (WHERE price >= 10000 AND price < 1000000)) AS middle_bidders,
            size(collect_set(bidder) FILTER (WHERE price >= 1000000)) AS high_bidders, size(collect_set(auction)) AS auctions,
            size(collect_set(auction) FILTER (WHERE price < 10000)) AS low_auctions,
            size(collect_set(auction) FILTER (WHERE price >= 10000 AND price < 1000000)) AS middle_auctions,
            size(collect_set(auction) FILTER (WHERE price >= 1000000)) AS high_auctions""";
    }

    AuctionQuery(Crowd crowd, String title, String outputMode, String sql) {
        this.crowd = crowd;
        this.title = title;
        this.outputMode = outputMode;
        this.sql = sql;
    }

    public Crowd crowd() {
        return crowd;
    }

    @Override
    public String title() {
        return title;
    }

    String outputMode() {
        return outputMode;
    }

    String sql() {
        return sql;
    }
}
