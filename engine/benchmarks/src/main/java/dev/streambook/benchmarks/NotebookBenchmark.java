package dev.streambook.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.streambook.benchmarks.contender.Measurement;
import dev.streambook.benchmarks.contender.SqlContender;
import dev.streambook.benchmarks.contender.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times a real kernel, from the moments that Jupyter records for each cell of a generated notebook. */
record NotebookBenchmark(ContenderProcess track) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BUSY_FILES = 60;
    private static final int PAIRS = 17;
    private static final int STARTS = 5;

    /** Seconds from the JVM's start to the first finished table, and the throughput that a display cost each pair, sorted. */
    record Result(double firstTableSeconds, List<Double> displayPercents) {
        String displayPercent(int quartile) {
            return Figures.rounded(displayPercents.get((displayPercents.size() - 1) * quartile / 4)) + "%";
        }
    }

    Result run() throws IOException {
        Path directory = Files.createTempDirectory(track.inputs().directory(), "notebook");
        Path words = track.inputs().of(Workload.WORDS).resolve("in/part-1000");
        for (int i = 0; i < BUSY_FILES; i++) {
            Files.createLink(Files.createDirectories(directory.resolve("busy")).resolve(i + ".txt"), words);
        }
        Files.createLink(
                Files.createDirectories(directory.resolve("small")).resolve("0.txt"),
                track.inputs().of(Workload.SMALL).resolve("in/part-1000"));
        String live = "%%writeStream counts console outputMode=update trigger=availableNow chart=bar\n"
                + SqlContender.WORD_COUNT;
        // A session of its own is not announced to the notebook, so its query has no display.
        String unseen = """
            var unseen = StreamSession.builder().create();
            unseen.readStream().option("maxFilesPerTrigger", 1).text("busy").createTempView("input");
            unseen.sql("%s").writeStream().format("noop").outputMode("update").trigger(Trigger.AvailableNow()).start().awaitTermination();""".formatted(SqlContender.WORD_COUNT);
        List<String> cells = new ArrayList<>(List.of(
                "%readStream input text path=small",
                live, "%await counts", "java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime()"));
        List<Double> starts = new ArrayList<>();
        for (int i = 0; i < STARTS; i++) {
            starts.add(secondsToFirstTable(execute(cells, directory.resolve("start.ipynb"))));
        }
        cells.add("%readStream input text path=busy maxFilesPerTrigger=1");
        int firstPair = cells.size();
        for (int pair = 0; pair <= PAIRS; pair++) {
            cells.addAll(List.of(unseen, live, "%await counts timeout=10m"));
        }
        JsonNode done = execute(cells, directory.resolve("race.ipynb"));
        List<Double> percents = new ArrayList<>();
        // The first pair is the warm-up.
        for (int cell = firstPair + 3; cell < cells.size(); cell += 3) {
            double without = endOf(done.get(cell)) - endOf(done.get(cell - 1));
            double with = endOf(done.get(cell + 2)) - endOf(done.get(cell));
            percents.add(100 * (1 - without / with));
        }
        return new Result(Measurement.median(starts), percents.stream().sorted().toList());
    }

    private static double secondsToFirstTable(JsonNode done) {
        long jvmStart =
                Long.parseLong(done.get(3).findValue("text/plain").toString().replaceAll("\\D", ""));
        return (endOf(done.get(2)) - jvmStart) / 1e3;
    }

    private JsonNode execute(List<String> sources, Path file) throws IOException {
        List<Map<String, Object>> cells = sources.stream()
                .map(source -> Map.<String, Object>of(
                        "cell_type",
                        "code",
                        "source",
                        source,
                        "metadata",
                        Map.of(),
                        "outputs",
                        List.of(),
                        "execution_count",
                        0))
                .toList();
        JSON.writeValue(
                file.toFile(), Map.of("nbformat", 4, "nbformat_minor", 4, "metadata", Map.of(), "cells", cells));
        ContenderProcess.output(
                new ProcessBuilder(track.launcher().toString(), "run", file.toString()).redirectErrorStream(true));
        return JSON.readTree(file.toFile()).get("cells");
    }

    private static long endOf(JsonNode cell) {
        return Instant.parse(cell.at("/metadata/execution/shell.execute_reply").asText())
                .toEpochMilli();
    }
}
