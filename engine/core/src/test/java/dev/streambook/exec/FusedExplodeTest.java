package dev.streambook.exec;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.streambook.api.OutputMode;
import dev.streambook.data.Chunk;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code explode(split())} gives the rows that exploding the arrays would, without making them. */
class FusedExplodeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"' '|-1", "' '|3", "' '|1", "',a'|-1", "é|-1", "'[ ,]+'|-1", "'[ ,]'|2"})
    void theRowsAreThePiecesThatJavaFinds(String separator, int limit) {
        Random random = new Random(7);
        List<String> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 300; row++) {
            String text = random.ints(random.nextInt(row % 10 == 0 ? 300 : 8), 0, 5)
                    .mapToObj(at -> "ab ,é".substring(at, at + 1))
                    .collect(Collectors.joining());
            rows.add("1:" + text + ":" + row);
            // The query makes the text "a" a null, which an outer explode keeps.
            for (String piece : text.equals("a")
                    ? new String[] {"null"}
                    : Pattern.compile(separator).split(text, limit)) {
                expected.add(row + ":" + piece);
            }
        }
        Script script = Sql.script(
                "SELECT v, explode_outer(split(nullif(k, 'a'), '" + separator + "', " + limit + ")) FROM plain",
                OutputMode.APPEND);

        assertThat(script.add(rows.toArray(String[]::new))).isEqualTo(expected).anyMatch(row -> row.endsWith(":null"));
    }

    /** The words' buffers are reused, so an operator that kept them without a copy would show later words. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            APPEND   | SELECT w FROM words
            UPDATE   | SELECT DISTINCT w FROM words
            APPEND   | SELECT a.w, b.v FROM words a JOIN words b ON a.w = b.w AND a.v < b.v
            UPDATE   | SELECT v % 3, hash(collect_list(w)), min(w), first(w) FROM words GROUP BY 1
            COMPLETE | SELECT w, count(*) FROM words GROUP BY w ORDER BY w
            COMPLETE | SELECT w, count(*) FROM words GROUP BY session_window(ts, '5 seconds'), w
            """)
    void operatorsThatKeepRowsGetWhatArraysWouldGive(OutputMode mode, String query) {
        String[] lines = IntStream.range(0, 300)
                .mapToObj(row -> row + ":first" + row + " second" + row / 2 + ":" + row)
                .toArray(String[]::new);
        Function<String, List<String>> rows = words -> Sql.script(
                        "WITH words AS (SELECT ts, v, explode(" + words + ") AS w FROM events) " + query, mode)
                .add(lines);

        assertThat(rows.apply("split(k, ' ')")).isNotEmpty().isEqualTo(rows.apply("coalesce(split(k, ' '), array())"));
    }

    @Test
    void aLineOfManyWordsLeavesNothingBehindForTheNext() {
        Script script = wordCount("explode(split(k, ' '))");

        assertThat(script.add("1:" + "a ".repeat(100_000) + "b")).containsExactly("a:100000", "b:1");
        assertThat(script.add("1:b c", "1:")).containsExactlyInAnyOrder("b:2", "c:1", ":1");
    }

    @Test
    void aWordCountAllocatesLittleButTheIdOfEachWordsGroup() {
        assertThat(bytesForEachWord("explode(split(k, ' '))")).isLessThan(2 * Integer.BYTES);
        assertThat(bytesForEachWord("explode(coalesce(split(k, ' '), array()))"))
                .isGreaterThan(4 * Integer.BYTES);
    }

    /** The chunks are too short to be shared, so all the work is this thread's. */
    private static long bytesForEachWord(String generator) {
        int words = 100;
        Chunk lines = Script.chunkOf(
                Stream.generate(() -> "1:" + "w ".repeat(words)).limit(200).toArray(String[]::new));
        List<Chunk> batch = Collections.nCopies(10, lines);
        Script script = wordCount(generator);
        script.add(batch);

        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        script.add(batch);
        return (threads.getCurrentThreadAllocatedBytes() - before) / ((long) words * lines.size() * batch.size());
    }

    private static Script wordCount(String generator) {
        return Sql.script(
                "SELECT word, count(*) FROM (SELECT " + generator + " AS word FROM plain) GROUP BY word",
                OutputMode.UPDATE);
    }
}
