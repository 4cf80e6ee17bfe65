package dev.streambook.format;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Schema;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/**
 * Which columns of a schema one read wants. The column for corrupt records is not parsed but filled by the reader, so
 * parsers see only {@link #parsed}.
 */
public final class RecordProjection {
    /** The lab reads with this. No connector declares it, so it is not the user's to set. */
    public static final Option EXPLAINS_CORRUPT = Option.flag(
            "explainCorruptRecords", "The column for corrupt records says what is wrong, before the record's start.");

    private final List<Integer> parsedColumns = new ArrayList<>();
    private final List<Integer> columns;
    private final Schema parsed;
    private final OptionalInt corruptColumn;
    private final boolean explains;
    private final Queue<StructBuilder> spareBuilders = new ConcurrentLinkedQueue<>();

    /** The given positions of {@code schema}. */
    public RecordProjection(Schema schema, List<Integer> columns, Options options) {
        this.columns = List.copyOf(columns);
        this.corruptColumn = corruptColumn(schema, options);
        this.explains = options.flag(EXPLAINS_CORRUPT);
        // Asked only which records are corrupt, a reader has to try every column to know.
        boolean onlyCorrupt = columns.size() == 1 && isCorrupt(columns.get(0));
        Set<Integer> wanted = new HashSet<>(columns);
        List<Field> fields = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            if (!isCorrupt(column) && (onlyCorrupt || wanted.contains(column))) {
                parsedColumns.add(column);
                fields.add(schema.field(column));
            }
        }
        this.parsed = new Schema(fields);
    }

    /** The positions of all the columns of a schema. */
    public static List<Integer> allOf(Schema schema) {
        return IntStream.range(0, schema.size()).boxed().toList();
    }

    /** The columns that records hold: all but the one for corrupt records. */
    public static Schema stored(Schema schema, Options options) {
        return new RecordProjection(schema, allOf(schema), options).parsed();
    }

    /** Where the column for corrupt records is, if the schema has it. It must be a STRING. */
    public static OptionalInt corruptColumn(Schema schema, Options options) {
        String name = options.text(FormatOptions.CORRUPT_COLUMN);
        int column = schema.names().indexOf(name);
        if (column >= 0 && schema.field(column).type() != Type.STRING) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_CORRUPT_RECORD_TYPE,
                    "The column " + name + " takes the text of bad records, so declare it as STRING, not "
                            + schema.field(column).type() + ".");
        }
        return column < 0 ? OptionalInt.empty() : OptionalInt.of(column);
    }

    /** The columns to take from each record, in the schema's order. */
    public Schema parsed() {
        return parsed;
    }

    /** The position in a record of one of the {@link #parsed} columns. */
    public int positionInRecord(int parsedIndex) {
        int column = parsedColumns.get(parsedIndex);
        return corruptColumn.isPresent() && column > corruptColumn.getAsInt() ? column - 1 : column;
    }

    /** An empty builder of the parsed columns. Reusing them keeps a long file from making garbage of its own size. */
    StructBuilder takeBuilder() {
        StructBuilder spare = spareBuilders.poll();
        if (spare == null) {
            return new StructBuilder(parsed, 0);
        }
        spare.truncate(0);
        return spare;
    }

    void recycle(List<StructBuilder> builders) {
        spareBuilders.addAll(builders);
    }

    boolean explainsCorrupt() {
        return explains;
    }

    boolean wantsCorruptText() {
        return corruptColumn.isPresent() && columns.contains(corruptColumn.getAsInt());
    }

    /** Puts the vectors in the order that was asked for. */
    Chunk assemble(StructVector values, Vector corruptText) {
        List<Vector> vectors = new ArrayList<>(columns.size());
        for (int column : columns) {
            vectors.add(
                    isCorrupt(column)
                            ? corruptText
                            : values.fields().get(Collections.binarySearch(parsedColumns, column)));
        }
        return new Chunk(vectors, values.size());
    }

    private boolean isCorrupt(int column) {
        return corruptColumn.isPresent() && corruptColumn.getAsInt() == column;
    }
}
