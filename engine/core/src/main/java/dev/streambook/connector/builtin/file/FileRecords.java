package dev.streambook.connector.builtin.file;

import dev.streambook.connector.OffsetRange;
import dev.streambook.connector.SourceRecords;
import dev.streambook.data.Field;
import dev.streambook.data.Lists;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.ParseMode;
import dev.streambook.format.ReadReport;
import dev.streambook.format.RecordProjection;
import dev.streambook.spi.option.Options;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Reads files for the lab, which must see the records that a query's read drops, and the columns that would fail it.
 * So whatever mode the user chose, it reads permissively, and with a column for corrupt records.
 */
final class FileRecords {
    private final FileRows rows;
    private final List<Integer> read;
    private final int[] wanted;
    private final OptionalInt problemColumn;

    /** For these columns of the table. */
    FileRecords(FileRows declared, List<Integer> columns) {
        wanted = Rows.range(0, columns.size());
        if (!declared.format().readOptions().contains(FormatOptions.MODE)) {
            rows = declared;
            read = columns;
            problemColumn = OptionalInt.empty();
            return;
        }
        Options lenient =
                declared.dialect().orElse(Options.NONE).with(FormatOptions.MODE.name(), ParseMode.PERMISSIVE.name());
        Schema schema = declared.schema();
        OptionalInt own = RecordProjection.corruptColumn(schema, declared.given());
        if (own.isPresent()) {
            rows = declared.withDialect(lenient);
            read = columns.contains(own.getAsInt()) ? columns : Lists.concat(columns, List.of(own.getAsInt()));
            problemColumn = OptionalInt.of(read.indexOf(own.getAsInt()));
        } else {
            Field added = new Field(declared.given().text(FormatOptions.CORRUPT_COLUMN), Type.STRING);
            rows = declared.withDialect(lenient.with(RecordProjection.EXPLAINS_CORRUPT.name(), "true"))
                    .withSchema(new Schema(Lists.concat(schema.fields(), List.of(added))));
            // Hidden columns count on from the schema's, which has one more.
            read = Lists.concat(
                    Lists.map(columns, column -> column < schema.size() ? column : column + 1), List.of(schema.size()));
            problemColumn = OptionalInt.of(columns.size());
        }
    }

    /** The records of the files that a stream has logged for a range. */
    static void read(LoggedFiles logged, OffsetRange range, List<Integer> columns, Consumer<SourceRecords> output) {
        FileRecords records = new FileRecords(logged.rows(), columns);
        logged.forEachFile(range, (found, stored) -> records.read(found, stored, logged.selection(), output));
    }

    /** Reads a file that may have been moved since it was {@code found}. */
    ReadReport read(DataFile found, DataFile file, FileSelection selection, Consumer<SourceRecords> output) {
        Optional<SourceRecords.Writer> writer =
                SinkLog.PartName.of(found.path()).map(name -> new SourceRecords.Writer(name.queryId(), name.batchId()));
        return rows.read(
                found,
                file,
                Optional.empty(),
                selection,
                read,
                chunk -> output.accept(
                        problemColumn.isPresent()
                                ? new SourceRecords(
                                        chunk.select(wanted), chunk.column(problemColumn.getAsInt()), writer)
                                : SourceRecords.sound(chunk).writtenBy(writer)));
    }
}
