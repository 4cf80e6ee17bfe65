package dev.streambook.format.csv;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Schema;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.ParseMode;
import dev.streambook.format.RecordProjection;
import dev.streambook.format.RowCollector;
import dev.streambook.format.TextFormat;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.RecordBoundary;
import dev.streambook.format.io.TextInput;
import dev.streambook.spi.option.Options;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** CSV files with a known schema, read as the options say. A file or a record that does not fit them is refused. */
public final class CsvFormat implements TextFormat {
    private final Schema schema;
    private final List<String> stored;
    private final Options options;
    private final CsvSettings settings;
    private final ParseMode mode;
    private final boolean skipsBlankRows;
    private final boolean trailingSeparator;

    /** Checks the options and the schema. */
    public CsvFormat(Schema schema, Options options, ZoneId zone) {
        this.schema = schema;
        this.stored = RecordProjection.stored(schema, options).names();
        this.options = options;
        this.settings = CsvSettings.forFiles(options, zone);
        this.mode = ParseMode.forFiles(schema, options);
        this.skipsBlankRows = !options.has(CsvOptions.SKIP_BLANK_ROWS) || options.flag(CsvOptions.SKIP_BLANK_ROWS);
        this.trailingSeparator = options.flag(CsvOptions.TRAILING_SEPARATOR);
        if (options.flag(CsvOptions.BY_NAME) && !options.flag(CsvOptions.HEADER)) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_OPTION_VALUE,
                    "columnsByName finds columns in the header. Set header=true as well.");
        }
    }

    @Override
    public int maxRecordBytes() {
        return FormatOptions.maxRecordBytes(options, false);
    }

    @Override
    public RecordBoundary boundary() {
        return new CsvSplitter(settings.dialect());
    }

    @Override
    public Function<ByteBlock, ParsedBlock> parser(TextInput input, ByteBlock first, List<Integer> columns) {
        CsvHeader header = CsvHeader.read(first, settings.dialect(), options);
        if (!options.has(CsvOptions.HEADER)
                && !stored.isEmpty()
                && CsvHeader.keys(header.cells()).containsAll(CsvHeader.keys(stored))) {
            throw FormatOptions.ambiguous(
                    input.name(),
                    "its first row holds the names of the columns",
                    "header=true (it is a header)",
                    "header=false (it is data)");
        }
        List<Integer> fields = header.fieldsOf(stored, input.name(), options);
        RecordProjection projection = new RecordProjection(schema, columns, options);
        int width = header.placesColumns(options) ? header.cells().size() : stored.size();
        return block -> parse(input, block, header, projection, fields, width);
    }

    private ParsedBlock parse(
            TextInput input,
            ByteBlock block,
            CsvHeader header,
            RecordProjection projection,
            List<Integer> fields,
            int width) {
        RowCollector rows = new RowCollector(projection, mode, input, block);
        CsvSplitter splitter = header.rowsOf(block, settings.dialect());
        CsvRecordReader reader = new CsvRecordReader(projection, fields::get, settings);
        // Spark counts fields only when it reads them all, so a mode of Spark's must not drop a row that it would keep.
        boolean keepsMiscounted =
                mode != ParseMode.FAILFAST && projection.parsed().size() < stored.size();
        NonDataRows nonData = new NonDataRows(block, header, settings.dialect(), options);
        boolean keepsEmptyLines = settings.keepsEmpty() && width == 1;
        while (keepsEmptyLines ? splitter.nextEvenIfBlank() : splitter.next()) {
            int at = splitter.recordStart();
            String oddity = nonData.describe(splitter);
            if ((skipsBlankRows && !keepsEmptyLines && splitter.isAbsentFrom(0))
                    || (oddity != null && options.flag(CsvOptions.SKIP_NON_DATA_ROWS))) {
                continue;
            }
            if (splitter.isAlsoSeveralRecords()) {
                throw FormatOptions.ambiguous(
                        input.name(),
                        "a quote on line " + input.lineAt(block.offset() + at)
                                + " is closed on a later line, but each of those lines is a whole record by itself",
                        "multiLine=true (the lines are one record)",
                        "quote=\"\" (quotes are ordinary characters)");
            }
            String problem = reader.read(splitter, rows.rows());
            problem = splitter.problem() == null ? problem : splitter.problem();
            int count = splitter.count();
            boolean counted = count == width || (trailingSeparator && count == width + 1 && splitter.isAbsent(width));
            if (oddity != null) {
                rows.reject(
                        at,
                        splitter.recordEnd(),
                        (problem == null ? "" : problem + "; ") + "it looks like " + oddity
                                + "; set skipNonDataRows=true to skip it, or skipNonDataRows=false to read it as data");
            } else if (problem == null && (counted || keepsMiscounted)) {
                if (!counted) {
                    rows.note(at, splitter.recordEnd(), miscount(splitter, width));
                }
                rows.accept();
            } else {
                rows.reject(at, splitter.recordEnd(), counted && problem != null ? problem : miscount(splitter, width));
            }
            rows.cutIfFull();
        }
        return rows.finish();
    }

    private String miscount(CsvSplitter record, int width) {
        String separator = settings.dialect().separator().replace("\t", "\\t");
        return Objects.requireNonNullElse(
                record.problem(),
                CsvRecordReader.wrongCount(record.count(), width) + ", with sep=\"" + separator + "\"");
    }
}
