package dev.streambook.connector.builtin.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.streambook.api.BatchStep;
import dev.streambook.api.DataStreamReader;
import dev.streambook.api.Dataset;
import dev.streambook.api.ForeachWriter;
import dev.streambook.api.ReplayReport;
import dev.streambook.api.Row;
import dev.streambook.api.StreamingQuery;
import dev.streambook.storage.LogFile;
import dev.streambook.storage.Storage;
import dev.streambook.stream.Advice;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedInputTest extends FileQueries {
    private StreamingQuery copy() throws TimeoutException {
        return start(csv().load(at("in")));
    }

    @ParameterizedTest
    @CsvSource({"2|2500,true", "2|2500,false", "2|2,true", "2|2,false", "3|35,true", "3|35,false"})
    void aFileThatChangesStopsTheQueryAndStartingOverReadsItAsItIs(String record, boolean running) throws Exception {
        Path file = write("in/a.csv", "2,25");
        FileTime written = Files.getLastModifiedTime(file);
        StreamingQuery query = caughtUp(copy());
        if (!running) {
            query.stop();
        }
        Files.setLastModifiedTime(write("in/a.csv", record.replace('|', ',')), written);
        Throwable refusal = assertThatThrownBy((running ? query : copy())::processAllAvailable)
                .hasMessageContainingAll("a.csv changed after the query took it", "%reset \"" + at("checkpoints/q"))
                .actual();
        assertThat(session.lab().replay("q", 0).verdict()).isEqualTo(ReplayReport.Verdict.INPUT_CHANGED);
        assertThatThrownBy(() -> session.lab().audit("q")).hasMessageContaining("a.csv changed");

        Advice.follow(refusal, session.lab());
        caughtUp(session.streams().restart("q"));
        assertThat(output()).containsExactly("[" + record.replace('|', ',') + "]");
        assertThat(session.lab().audit("q").exactlyOnce()).isTrue();
    }

    @Test
    void puttingTheFileBackOrIgnoringTheChangeResumes() throws Exception {
        write("in/a.csv", "1,10\n");
        StreamingQuery query = caughtUp(copy());
        write("in/a.csv", "1,10\n2,20\n");
        assertStops(query, "it had 5 bytes, and has 10 now", "put the file back", "ignoreChangedFiles=true");
        write("in/a.csv", "1,10\n");
        write("in/b.csv", "2,20\n");
        caughtUp(copy()).stop();
        assertThat(output()).containsExactly("[1,10]", "[2,20]");

        write("in/a.csv", "7,70\n");
        write("in/c.csv", "3,30\n");
        caughtUp(start(csv().option("ignoreChangedFiles", true).load(at("in"))));
        assertThat(output()).containsExactly("[1,10]", "[2,20]", "[3,30]");
    }

    @ParameterizedTest
    @CsvSource({"a.csv,true", "a.csv,false", "a.csv.gz,false"})
    void oneByteOfALargeFileIsAChangeAndATouchIsNot(String name, boolean running) throws Exception {
        Path file = writeLarge(name, "2,20");
        StreamingQuery query = caughtUp(copy());
        if (!running) {
            query.stop();
        }
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
        query = caughtUp(running ? query : copy());

        writeLarge(name, "2,21");
        assertStops(query, "it has the same size, but other content");
    }

    @Test
    void aLargeFileHasItsChecksumBeforeASinkTakesItsBatch() throws Exception {
        caughtUp(copy());
        writeLarge("a.csv", "2,20");
        session.lab().crash("q", BatchStep.SINK);
        writeLarge("a.csv", "2,21");
        assertStops(copy(), "a.csv changed");
    }

    @Test
    void aLargeFileHasItsChecksumOnceASinkHasFailedHalfwayThroughIt() throws Exception {
        caughtUp(rowByRow()).stop();
        writeLarge("a.csv", "2,20");
        assertStops(rowByRow(), "no room for [2,20]");
        writeLarge("a.csv", "2,21");
        assertStops(rowByRow(), "a.csv changed");
    }

    @Test
    void aBadRecordInALargeFileCanBeCorrected() throws Exception {
        caughtUp(copy()).stop();
        writeLarge("a.csv", "2,2x");
        assertStops(copy(), "2x");
        writeLarge("a.csv", "2,21");
        caughtUp(copy());
        assertThat(output()).hasSize(10_001).contains("[2,21]");
    }

    private StreamingQuery rowByRow() throws TimeoutException {
        ForeachWriter<Row> writer = new ForeachWriter<>() {
            @Override
            public boolean open(long partition, long epoch) {
                return true;
            }

            @Override
            public void process(Row row) {
                if (row.toString().equals("[2,20]")) {
                    throw new IllegalStateException("no room for " + row);
                }
            }

            @Override
            public void close(@Nullable Throwable failure) {}
        };
        return csv().load(at("in"))
                .writeStream()
                .option("checkpointLocation", at("checkpoints/q"))
                .foreach(writer)
                .start();
    }

    @ParameterizedTest
    @CsvSource({"true,'[2,20]'", "false,'[2,21]'"})
    void anEditOfALargeFileThatHasNoChecksumYetStopsTheQuery(boolean putBack, String row) throws Exception {
        caughtUp(copy());
        FileTime written = FileTime.fromMillis(1_000_000);
        Path file = Files.setLastModifiedTime(writeLarge("a.csv", "2,20"), written);
        session.lab().crash("q", BatchStep.OFFSETS);
        writeLarge("a.csv", "2,21");
        Throwable refusal = assertThatThrownBy(copy()::processAllAvailable)
                .hasMessageContainingAll("a.csv changed", "no longer " + written)
                .actual();

        if (putBack) {
            writeLarge("a.csv", "2,20");
            Files.setLastModifiedTime(file, written);
        } else {
            Advice.follow(refusal, session.lab());
        }
        StreamingQuery query = caughtUp(copy());
        assertThat(output()).filteredOn(text -> text.startsWith("[2,")).containsExactly(row);

        writeLarge("a.csv", "2,22");
        assertStops(query, "it has the same size, but other content");
    }

    /** A record in the middle of more bytes than are summed ahead. Packed, the file has the same size for any record. */
    private Path writeLarge(String name, String record) throws IOException {
        String half = ("1," + "0".repeat(500) + "\n").repeat(5000);
        Path file = base.resolve("in").resolve(name);
        GzipParameters unpacked = new GzipParameters();
        unpacked.setCompressionLevel(0);
        try (OutputStream stored = Files.newOutputStream(file);
                OutputStream out = name.endsWith(".gz") ? new GzipCompressorOutputStream(stored, unpacked) : stored) {
            out.write((half + record + "\n" + half).getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    @Test
    void aTouchARewriteADeletionAndACopyOfTheProjectAreNoChange() throws Exception {
        Path touched = write("in/a.csv", "1,10\n");
        write("in/b.csv", "2,20\n");
        Path deleted = write("in/c.csv", "3,30\n");
        StreamingQuery query = caughtUp(copy());
        Files.setLastModifiedTime(touched, FileTime.fromMillis(1_000_000));
        write("in/b.csv", "2,20\n");
        Files.delete(deleted);
        caughtUp(query).stop();

        List<Path> project;
        try (Stream<Path> tree = Files.walk(base)) {
            project = tree.toList();
        }
        for (Path path : project) {
            Files.copy(path, base.resolve("copy").resolve(base.relativize(path)));
        }
        base = base.resolve("copy");
        write("in/d.csv", "4,40\n");
        caughtUp(copy());
        assertThat(output()).containsExactly("[1,10]", "[2,20]", "[3,30]", "[4,40]");
    }

    @Test
    void aFileOfABatchThatASinkHasTakenCannotBeEditedBeforeItRunsAgain() throws Exception {
        write("in/a.csv", "1,10\n");
        caughtUp(copy());
        write("in/b.csv", "2,20\n");
        session.lab().crash("q", BatchStep.SINK);
        write("in/b.csv", "2,21\n");
        assertStops(copy(), "b.csv changed");
        assertStops(copy(), "b.csv changed");
    }

    @Test
    void theFilesOfABatchThatFailedCanBeCorrectedOrRemoved() throws Exception {
        Dataset<Row> strict = csv().option("mode", "FAILFAST").load(at("in"));
        write("in/a.csv", "1,ten\n");
        Path hopeless = write("in/b.csv", "2,many\n");
        write("in/c.csv", "3,30\n");
        assertStops(start(strict), "a.csv");
        write("in/a.csv", "1,10\n");
        assertStops(start(strict), "b.csv");
        Files.delete(hopeless);
        caughtUp(start(strict)).stop();
        assertThat(output()).containsExactly("[1,10]", "[3,30]");
        assertThat(session.lab().audit("q").exactlyOnce()).isTrue();

        write("in/a.csv", "1,11\n");
        assertStops(start(strict), "a.csv changed");
    }

    @Test
    void aLogWithoutChecksumsResumesAndJudgesBySize() throws Exception {
        write("in/a.csv", "1,10\n");
        caughtUp(copy()).stop();
        Path log = base.resolve("checkpoints/q/sources/0");
        Files.delete(log.resolve("dialect"));
        LogFile.write(
                Storage.local(),
                log.resolve("0"),
                List.of("{\"path\":\"a.csv\",\"size\":5,\"timestamp\":1,\"batchId\":0}"));
        write("in/b.csv", "2,20\n");
        StreamingQuery query = caughtUp(copy());
        assertThat(output()).containsExactly("[1,10]", "[2,20]");
        write("in/a.csv", "1,100\n");
        assertStops(query, "a.csv changed");
    }

    @Test
    void aRecordingThatChangesStopsItsPlayback() throws Exception {
        Path file = write("sales.csv", "1,10\n2,25");
        StreamingQuery query = caughtUp(
                start(session.readStream().format("playback").schema(COLUMNS).load(at("sales.csv"))));
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
        caughtUp(query);
        Files.writeString(file, "00\n", StandardOpenOption.APPEND);
        assertStops(query, "sales.csv", "has changed", "%reset");
        session.lab().reset("q");
        caughtUp(session.streams().restart("q"));
        assertThat(output()).containsExactly("[1,10]", "[2,2500]");
    }

    @Test
    void aPlaybackDoesNotResumeUnderAModeThatRenumbersItsRows() throws Exception {
        write("sales.csv", "1,10\n2,x\n3,30\n4,40\n");
        DataStreamReader playback =
                session.readStream().format("playback").schema(COLUMNS).option("rowsPerBatch", 2);
        StreamingQuery query = start(playback.option("mode", "PERMISSIVE").load(at("sales.csv")));
        query.step();
        query.stop();
        assertThatThrownBy(() ->
                        caughtUp(start(playback.option("mode", "DROPMALFORMED").load(at("sales.csv")))))
                .hasMessageContaining("or how it is read, has changed");
    }

    private void rollBackTheWritersSecondBatch() throws IOException {
        write("checkpoints/writer/offsets/1", "damaged");
        write("checkpoints/writer/commits/1", "damaged");
        session.lab().resetToLastGood("writer");
    }

    private StreamingQuery reader() throws TimeoutException {
        return start(session.readStream().schema(COLUMNS).json(at("middle")));
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void aReaderStopsWhenTheQueryThatItReadsTakesBatchesBack(boolean reset, boolean running) throws Exception {
        write("in/a.csv", "1,10\n");
        StreamingQuery writer = caughtUp(start("writer", csv().load(at("in")), "middle"));
        write("in/b.csv", "2,20\n");
        caughtUp(writer).stop();
        StreamingQuery reader = caughtUp(reader());
        if (!running) {
            reader.stop();
        }
        write("in/c.csv", "3,30\n");
        if (reset) {
            session.lab().reset("writer");
        } else {
            rollBackTheWritersSecondBatch();
        }
        caughtUp(session.streams().restart("writer"));
        assertStops(running ? reader : reader(), "middle was reset or rolled back", "%reset");

        session.lab().reset("q");
        caughtUp(session.streams().restart("q"));
        assertThat(output()).containsExactly("[1,10]", "[2,20]", "[3,30]");
    }

    @Test
    void aReaderGoesOnAfterARollBackOfBatchesThatItHasNotRead() throws Exception {
        write("in/a.csv", "1,10\n");
        StreamingQuery writer = caughtUp(start("writer", csv().load(at("in")), "middle"));
        write("in/b.csv", "2,20\n");
        caughtUp(writer).stop();
        StreamingQuery reader = start(session.readStream()
                .schema(COLUMNS)
                .option("maxFilesPerTrigger", 1)
                .json(at("middle")));
        reader.step();
        write("in/c.csv", "3,30\n");
        rollBackTheWritersSecondBatch();
        caughtUp(session.streams().restart("writer"));
        caughtUp(reader);
        assertThat(output()).containsExactly("[1,10]", "[2,20]", "[3,30]");
    }
}
