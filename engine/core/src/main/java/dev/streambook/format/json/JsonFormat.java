package dev.streambook.format.json;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Bytes;
import dev.streambook.data.Schema;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.ParseMode;
import dev.streambook.format.RecordProjection;
import dev.streambook.format.RowCollector;
import dev.streambook.format.TextFormat;
import dev.streambook.format.TextReader;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.Lines;
import dev.streambook.format.io.RecordBoundary;
import dev.streambook.format.io.TextInput;
import dev.streambook.spi.option.Options;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** JSON with one record a line or, with {@code multiLine}, records laid out in any way. */
public final class JsonFormat implements TextFormat {
    static final String LINE_GOES_ON =
            "the line goes on after its record; put one record on each line, or set multiLine=true";

    private final Schema schema;
    private final Options options;
    private final JsonSettings settings;
    private final ParseMode mode;
    private final Lines lines;
    private final boolean multiLine;

    /** Checks the options and the schema. */
    public JsonFormat(Schema schema, Options options, ZoneId zone) {
        if (!JsonShape.hasOnlyStringKeys(schema)) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_JSON_SCHEMA_MAP_TYPE,
                    "The keys of a map read from JSON must be STRING. Change them in " + schema.ddl() + ".");
        }
        RecordProjection.corruptColumn(schema, options);
        this.schema = schema;
        this.options = options;
        this.settings = JsonSettings.of(options, zone, true);
        this.mode = ParseMode.forFiles(schema, options);
        this.lines = FormatOptions.lines(options);
        this.multiLine = options.flag(FormatOptions.MULTI_LINE);
    }

    /** Shows the blocks of a file to {@code wantsMore}, cut and limited as a read would have them. */
    public static void scan(TextInput file, Options options, Predicate<ByteBlock> wantsMore) throws IOException {
        boolean multiLine = options.flag(FormatOptions.MULTI_LINE);
        RecordBoundary boundary = multiLine ? RecordBoundary.NONE : FormatOptions.lines(options);
        TextReader.scan(file, boundary, FormatOptions.maxRecordBytes(options, multiLine), wantsMore);
    }

    @Override
    public int maxRecordBytes() {
        return FormatOptions.maxRecordBytes(options, multiLine);
    }

    @Override
    public RecordBoundary boundary() {
        return multiLine ? RecordBoundary.NONE : lines;
    }

    @Override
    public Function<ByteBlock, ParsedBlock> parser(TextInput input, ByteBlock first, List<Integer> columns) {
        RecordProjection projection = new RecordProjection(schema, columns, options);
        JsonShape shape = new JsonShape(projection.parsed());
        return block -> {
            JsonRecordReader reader = new JsonRecordReader(shape, settings);
            RowCollector rows = new RowCollector(projection, mode, input, block);
            if (multiLine) {
                readDocument(block, reader, rows);
            } else {
                readLines(block, reader, rows);
            }
            return rows.finish();
        };
    }

    private void readLines(ByteBlock block, JsonRecordReader reader, RowCollector rows) {
        byte[] bytes = block.bytes();
        for (int start = 0; start < block.size(); ) {
            if (reader.startLine(bytes, start, block.size(), lines)) {
                reader.read(rows.rows(), true);
                String problem = reader.problem();
                if (problem != null) {
                    int end = reader.endOfLine();
                    rows.reject(start, end, problem + layoutAdvice(bytes, start, end));
                } else if (reader.hasMore() && mode != ParseMode.FAILFAST && options.has(FormatOptions.MODE)) {
                    // Under Spark's modes the record is a good one, as in Spark, but the loss is counted.
                    rows.note(start, reader.endOfLine(), LINE_GOES_ON);
                    rows.accept();
                } else if (reader.hasMore()) {
                    rows.reject(start, reader.endOfLine(), LINE_GOES_ON);
                } else {
                    rows.accept();
                }
                rows.cutIfFull();
            }
            start = lines.nextLine(bytes, reader.endOfLine(), block.size());
        }
    }

    private static void readDocument(ByteBlock block, JsonRecordReader reader, RowCollector rows) {
        for (boolean more = reader.start(block.bytes(), 0, block.size()); more; rows.cutIfFull()) {
            int start = reader.position();
            more = reader.read(rows.rows(), true) && reader.hasMore();
            String problem = reader.problem();
            if (problem == null) {
                rows.accept();
            } else {
                rows.reject(start, more ? reader.position() : block.size(), problem);
            }
        }
    }

    /** A line that ends by opening an object or array is the start of a pretty-printed record. */
    static String layoutAdvice(byte[] bytes, int start, int end) {
        int last = end - 1;
        while (last > start && Bytes.isSpace(bytes[last])) {
            last--;
        }
        return bytes[last] == '{' || bytes[last] == '[' ? "; if records span lines, set multiLine=true" : "";
    }
}
