package dev.streambook.benchmarks;

import static dev.streambook.benchmarks.Figures.rounded;

import dev.streambook.benchmarks.contender.AuctionQuery;
import dev.streambook.benchmarks.contender.DuckContender;
import dev.streambook.benchmarks.contender.HandWrittenLoop;
import dev.streambook.benchmarks.contender.InterleavedRun;
import dev.streambook.benchmarks.contender.KafkaContenders;
import dev.streambook.benchmarks.contender.Measurement;
import dev.streambook.benchmarks.contender.Probes;
import dev.streambook.benchmarks.contender.Race;
import dev.streambook.benchmarks.contender.Workload;
import dev.streambook.data.Lists;
import dev.streambook.spi.LocalKafka;
import dev.streambook.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the races, one JVM at a time, and prints each table as Markdown. */
public final class Benchmarks {
    private static final List<String> PARTS = List.of(
            "cold",
            "spark",
            "everyday",
            "nexmark",
            "loop",
            "flink",
            "nexmark-flink",
            "kafka",
            "threads",
            "growth",
            "syncing",
            "notebook");
    private static final int ROWS = 400_000;
    private static final int COLD_STARTS = 3;
    private static final String DISCARD = "discard";
    private static final List<Workload> LARGE = List.of(Workload.WORDS, Workload.ADS, Workload.SUMS);

    private final ContenderProcess track;
    private final Map<Race, Figures> streambook = new HashMap<>();
    private final Map<Race, Figures> withNoSink = new HashMap<>();

    private Benchmarks(ContenderProcess track) {
        this.track = track;
    }

    public static void main(String[] args) throws IOException {
        List<String> parts = args.length == 0 ? PARTS : List.of(args);
        if (!PARTS.containsAll(parts)) {
            System.err.println("usage: run [" + String.join("|", PARTS) + "]...");
            System.exit(2);
        }
        Path directory = Files.createTempDirectory("streambook-benchmarks");
        Benchmarks benchmarks =
                new Benchmarks(new ContenderProcess(new Inputs(directory, ROWS), Duration.ofSeconds(5)));
        try {
            for (String part : parts) {
                switch (part) {
                    case "cold" -> benchmarks.coldStart();
                    case "spark" -> benchmarks.againstSpark(List.of(Workload.values()));
                    case "everyday" -> benchmarks.againstSpark(AuctionQuery.Crowd.WIDE.queries());
                    case "nexmark" -> benchmarks.againstSpark(AuctionQuery.Crowd.NEXMARK.queries());
                    case "nexmark-flink" -> benchmarks.againstFlink(AuctionQuery.Crowd.NEXMARK.queries());
                    case "loop" -> benchmarks.againstTheLimit();
                    case "flink" -> benchmarks.againstFlink(LARGE);
                    case "kafka" -> benchmarks.againstKafkaStreams();
                    case "threads" -> benchmarks.againstOneThread();
                    case "growth" -> benchmarks.growth();
                    case "syncing" -> benchmarks.syncing();
                    default -> benchmarks.notebook();
                }
            }
        } finally {
            Storage.local().deleteTree(directory);
        }
    }

    private Figures intoHash(Race race) throws IOException {
        if (!streambook.containsKey(race)) {
            streambook.put(race, track.streambook(race));
        }
        return Objects.requireNonNull(streambook.get(race));
    }

    /** Against a peer that has no {@code foreachBatch}, a plain workload discards its output as the peer does. */
    private Figures ours(Race race) throws IOException {
        if (race instanceof AuctionQuery) {
            return intoHash(race);
        }
        if (!withNoSink.containsKey(race)) {
            withNoSink.put(race, track.streambook(race, DISCARD));
        }
        return Objects.requireNonNull(withNoSink.get(race));
    }

    /** Six batches pass so quickly here that one pause of the machine would decide the figure, so it is a median. */
    private double early(Race race) throws IOException {
        ContenderProcess brief = new ContenderProcess(track.inputs(), Duration.ZERO);
        return Measurement.median(List.of(
                intoHash(race).get("early"),
                brief.streambook(race).get("early"),
                brief.streambook(race).get("early")));
    }

    private void coldStart() throws IOException {
        heading("Work", "Streambook", "Spark", "Spark / Streambook");
        List<Double> oursCold = new ArrayList<>();
        List<Double> sparkCold = new ArrayList<>();
        for (int i = 0; i < COLD_STARTS; i++) {
            Figures first = track.streambook(Workload.SMALL, "cold");
            Figures second = track.spark(Workload.SMALL, "cold").checkedAgainst(first);
            oursCold.add(first.get("at") - first.launchedAtMillis());
            sparkCold.add(second.get("at") - second.launchedAtMillis());
        }
        compare(
                "JVM start to the first word-count result",
                Measurement.median(oursCold),
                Measurement.median(sparkCold),
                " ms");
    }

    private void againstSpark(List<? extends Race> races) throws IOException {
        heading("Work", "Early, ms", "Spark", "Ratio", "Steady, ms", "Spark", "Ratio", "Memory, MB", "Spark", "Ratio");
        List<String> measures = List.of("early", "millis", "megabytes");
        Map<String, List<Double>> ratios = new HashMap<>();
        for (Race race : races) {
            Figures spark = track.spark(race).checkedAgainst(intoHash(race));
            List<String> cells = new ArrayList<>(List.of(race.title()));
            for (String measure : measures) {
                double own =
                        measure.equals("early") ? early(race) : intoHash(race).get(measure);
                double ratio = spark.get(measure) / own;
                cells.addAll(List.of(rounded(own), rounded(spark.get(measure)), rounded(ratio)));
                ratios.computeIfAbsent(measure, first -> new ArrayList<>()).add(ratio);
            }
            row(cells.toArray(String[]::new));
        }
        List<String> means = new ArrayList<>(List.of("Geometric mean"));
        measures.forEach(measure ->
                means.addAll(List.of("", "", geometricMean(ratios.getOrDefault(measure, List.of())))));
        row(means.toArray(String[]::new));
    }

    private static String geometricMean(List<Double> ratios) {
        return rounded(Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow()));
    }

    private void againstTheLimit() throws IOException {
        heading("Work", "Streambook", "Hand-written loop", "Streambook / loop", "DuckDB, no state");
        for (Workload workload : Workload.values()) {
            Figures ours = ours(workload);
            Figures loop = track.peer(HandWrittenLoop.class, workload).checkedAgainst(ours);
            Figures duck = track.peer(DuckContender.class, workload).checkedAgainst(ours);
            againstTheLoop(workload.title(), ours, loop, rounded(duck.get("millis")) + " ms");
            if (workload == Workload.SMALL) {
                Figures turns =
                        track.own(InterleavedRun.class, List.of(), workload).checkedAgainst(ours);
                againstTheLoop(
                        "The same, taking turns in one JVM",
                        turns,
                        turns.of("loop").checkedAgainst(ours),
                        "");
            }
        }
    }

    private static void againstTheLoop(@Nullable String title, Figures ours, Figures loop, String duck) {
        row(
                title,
                rounded(ours.get("millis")) + " ms",
                rounded(loop.get("millis")) + " ms",
                rounded(ours.get("millis") / loop.get("millis")),
                duck);
    }

    private void againstFlink(List<? extends Race> races) throws IOException {
        heading("Work", "Streambook", "Flink", "Flink / Streambook");
        List<Double> ratios = new ArrayList<>();
        for (Race race : races) {
            Figures reference = race instanceof AuctionQuery ? track.streambook(race, "bounded") : ours(race);
            double flink = track.flink(race).checkedAgainst(reference).get("millis");
            compare(race.title(), ours(race).get("millis"), flink, " ms");
            ratios.add(flink / ours(race).get("millis"));
        }
        row("Geometric mean", "", "", geometricMean(ratios));
    }

    private void againstKafkaStreams() throws IOException {
        heading("Work", "Streambook", "Kafka Streams", "Kafka Streams / Streambook");
        System.setProperty(
                "streambook.kafka.dir",
                track.inputs().directory().resolve("kafka").toString());
        LocalKafka kafka = LocalKafka.find().orElseThrow();
        kafka.start();
        String client = kafka.clientFile().toString();
        try {
            kafka.create(KafkaContenders.TOPIC, 2);
            kafka.send(
                    KafkaContenders.TOPIC,
                    Files.readAllLines(track.inputs().of(Workload.WORDS).resolve("in/part-1000")));
            String words = String.valueOf(ROWS * Inputs.WORDS_A_LINE);
            Figures first = track.own(KafkaContenders.class, List.of(), Workload.WORDS, client, words, "streambook");
            Figures second = track.peer(KafkaContenders.class, Workload.WORDS, client, words, "streams")
                    .checkedAgainst(first);
            compare("Word count, a topic of 4 million words", first.get("millis"), second.get("millis"), " ms");
        } finally {
            kafka.stop();
        }
    }

    private void againstOneThread() throws IOException {
        heading("Work", "Streambook", "With no worker thread", "Gain from the second core");
        List<String> flags = List.of("-XX:ActiveProcessorCount=1");
        for (Race race : Lists.<Race>concat(
                LARGE, List.of(AuctionQuery.JOIN, AuctionQuery.SESSIONS, AuctionQuery.DEDUPLICATE))) {
            Figures alone = race instanceof AuctionQuery
                    ? track.streambook(flags, race)
                    : track.streambook(flags, race, DISCARD);
            compare(
                    race.title(),
                    ours(race).get("millis"),
                    alone.checkedAgainst(ours(race)).get("millis"),
                    " ms");
        }
    }

    private void growth() throws IOException {
        heading("What grows", "Before", "After", "After / before");
        List<String> smallHeap = List.of("-Xmx64m");
        Figures once = track.own(Probes.class, smallHeap, Workload.WORDS, "input", "1");
        Figures tenTimes = track.own(Probes.class, smallHeap, Workload.WORDS, "input", "10");
        compare("4 to 40 million words in one batch: time", once.get("millis"), tenTimes.get("millis"), " ms");
        compare(
                "The same, both in a heap of 64 MB: resident memory",
                once.get("megabytes"),
                tenTimes.get("megabytes"),
                " MB");
        compare(
                "200,000 to 2 million keys: a ten-row batch",
                probe("keys", "200000").get("millis"),
                probe("keys", "2000000").get("millis"),
                " ms");
        Figures hour = probe("hour");
        for (List<String> measure : List.of(
                List.of("millis", "time a batch", " ms"),
                List.of("heap", "heap in use", " MB"),
                List.of("threads", "threads", ""),
                List.of("files", "open files", ""),
                List.of("checkpoint", "checkpoint without the list of files", " kB"))) {
            compare(
                    "1,200 to 3,600 batches and files: " + measure.get(1),
                    hour.of("early").get(measure.get(0)),
                    hour.of("late").get(measure.get(0)),
                    measure.get(2));
        }
        Figures latency = probe("latency");
        heading("Measure", "Streambook");
        row("An idle query on 3,600 files", rounded(hour.get("idle")) + "% of a core");
        row("Socket line to sink, median", rounded(latency.get("p50")) + " ms");
        row("Socket line to sink, 99th percentile", rounded(latency.get("p99")) + " ms");
    }

    private void syncing() throws IOException {
        heading("A ten-line batch", "fsync=false", "Synced", "Synced / not");
        Figures figures = probe("syncing");
        for (List<String> query :
                List.of(List.of("count", "Word count, with no sink"), List.of("files", "Copied to a file sink"))) {
            Figures times = figures.of(query.get(0));
            compare(query.get(1), times.get("unsynced"), times.get("synced"), " ms");
        }
    }

    private Figures probe(String... arguments) throws IOException {
        return track.own(Probes.class, List.of(), Workload.SMALL, arguments);
    }

    private void notebook() throws IOException {
        NotebookBenchmark.Result result = new NotebookBenchmark(track).run();
        heading("In the notebook", "Streambook");
        row("Kernel start to the first table and chart", rounded(result.firstTableSeconds()) + " s");
        row("Throughput that a live table and chart cost a busy query, median", result.displayPercent(2));
        row("The same, lower and upper quartile", result.displayPercent(1) + " and " + result.displayPercent(3));
    }

    private static void compare(@Nullable String title, double first, double second, String unit) {
        row(title, rounded(first) + unit, rounded(second) + unit, rounded(second / first));
    }

    private static void heading(String... titles) {
        System.out.println();
        row(titles);
        System.out.println("|---" + "|--:".repeat(titles.length - 1) + "|");
    }

    private static void row(@Nullable String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
