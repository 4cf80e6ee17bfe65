package dev.streambook.connector.builtin.file;

import static dev.streambook.connector.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.api.DataFrameReader;
import dev.streambook.api.Dataset;
import dev.streambook.api.Row;
import dev.streambook.api.StreamingQuery;
import dev.streambook.connector.BoundedTable;
import dev.streambook.connector.Fixtures;
import dev.streambook.connector.builtin.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTablesTest extends FileQueries {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Z%C3%BCrich          | string    | Zürich
            Z%FCrich             | string    | Zürich
            Z%25C3%25BCrich      | string    | Z%C3%BCrich
            a%2Fb%24 100%        | string    | a/b$ 100%
            007                  | string    | 007
            +7                   | string    | +7
            1.10                 | string    | 1.10
            1e3                  | string    | 1e3
            5d                   | string    | 5d
            0.12345678901234567891 | string  | 0.12345678901234567891
            -7                   | int       | -7
            5000000000           | bigint    | 5000000000
            1.5                  | double    | 1.5
            2024-02-01           | date      | 2024-02-01
            2024-02-30           | string    | 2024-02-30
            """)
    void aPartitionValueReadsAsItWasWritten(String name, String type, String value) {
        save(FileNames.resolve(base, "in/key=" + name + "/a.txt"), "row");
        Dataset<Row> table = session.read().text(at("in"));
        assertThat(rows(table.selectExpr("typeof(key)", "CAST(key AS STRING)")))
                .containsExactly("[" + type + "," + value + "]");
    }

    @Test
    void aLaterDirectoryThatAnInferredTypeWouldAlterStopsTheStreamUntilTheColumnIsDeclared() throws Exception {
        write("in/zip=501/a.csv", "1,10\n");
        StreamingQuery query = caughtUp(start(csv().load(at("in"))));
        write("in/zip=00501/a.csv", "2,20\n");
        assertStops(query, "'00501'", "declare the column as STRING");
        caughtUp(start(csv().schema(COLUMNS + ", zip STRING").load(at("in"))));
        assertThat(output("id INT, zip STRING")).containsExactly("[1,501]", "[2,00501]");
    }

    @Test
    void filesThatAllLieInSubdirectoriesAreNotTakenForAnEmptyTable() throws IOException {
        write("in/2024/a.csv", "1,10\n");
        DataFrameReader reader = session.read().schema(COLUMNS);
        assertRefused(() -> reader.csv(at("in")), "PATH_NOT_FOUND", "recursiveFileLookup=true");
        assertThat(rows(reader.option("recursiveFileLookup", true).csv(at("in"))))
                .containsExactly("[1,10]");
        assertThat(rows(reader.option("recursiveFileLookup", false).csv(at("in"))))
                .isEmpty();
    }

    @Test
    void aDataFileDroppedAmongAQuerysOutputIsNotPassedOver() throws Exception {
        write("in/a.csv", "1,10\n");
        caughtUp(start(csv().load(at("in"))));
        write("out/README.md", "The sales.");
        StreamingQuery reader =
                caughtUp(start("reader", session.readStream().schema(COLUMNS).json(at("out")), "copy"));
        write("out/more.json", "{\"id\":2}");
        assertStops(reader, "more.json", "pathGlobFilter=part-*");
        assertRefused(this::output, "UNCOMMITTED_FILE", "more.json");
        assertThat(rows(session.read()
                        .schema(COLUMNS)
                        .option("pathGlobFilter", "part-*")
                        .json(at("out"))))
                .containsExactly("[1,10]");
    }

    @Test
    void aPartitionedWriteOfNoRowsSucceeds() {
        for (int rows : new int[] {0, 2, 0}) {
            session.range(rows)
                    .selectExpr("id", "id AS part")
                    .write()
                    .mode("append")
                    .partitionBy("part")
                    .json(at("out"));
            assertThat(Path.of(at("out"), "_SUCCESS")).exists();
        }

        assertThat(rows(session.read().schema("id BIGINT, part INT").json(at("out"))))
                .containsExactlyInAnyOrder("[0,0]", "[1,1]");
    }

    @Test
    void aPatternThatSpellsOutTheEndingOfAnUnfinishedFileReadsIt() throws IOException {
        write("in/a.part", "first");
        write("in/b.tmp", "second");
        assertThat(rows(session.read().text(at("in") + "/*.part"))).containsExactly("[first]");
        assertThat(rows(session.read().option("pathGlobFilter", "*.tmp").text(at("in"))))
                .containsExactly("[second]");
    }

    @Test
    void aTableKeepsItsVersionUntilAFileChanges() throws IOException {
        Path file = write("in/a.csv", "1,10\n");
        BoundedTable table = Connectors.table("csv", Fixtures.request(base, COLUMNS, "path", "in"));
        long version = table.version();
        assertThat(table.version()).isEqualTo(version);
        FileTime written = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(write("in/a.csv", "1,11\n"), written);
        assertThat(table.version()).isNotEqualTo(version);
    }

    @Test
    void aSavedTableGivesBackTextThatLooksLikeAnotherDialect() {
        session.conf().set("spark.sql.warehouse.dir", at("warehouse"));
        Dataset<Row> notes = session.sql("SELECT * FROM VALUES ('a;b'), ('c;d\\ne;f') AS t(note)");
        notes.write().format("csv").saveAsTable("notes");
        assertThat(rows(session.table("notes"))).isEqualTo(rows(notes));
    }
}
