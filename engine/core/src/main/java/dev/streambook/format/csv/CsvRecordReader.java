package dev.streambook.format.csv;

import dev.streambook.data.Kind;
import dev.streambook.data.Schema;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.Type;
import dev.streambook.data.VectorBuilder;
import dev.streambook.format.RecordProjection;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the wanted fields of split records into vectors, for one thread. A field that does not fit becomes null. */
public final class CsvRecordReader {
    private final Schema columns;
    private final Kind[] kinds;
    private final int[] positions;
    private final CsvValueReader values;

    /** A reader of records that hold each column of the schema in the field that {@code fieldOf} gives. */
    public CsvRecordReader(RecordProjection projection, IntUnaryOperator fieldOf, CsvSettings settings) {
        this.columns = projection.parsed();
        this.positions = new int[columns.size()];
        this.values = new CsvValueReader(settings);
        this.kinds = columns.types().stream().map(Type::kind).toArray(Kind[]::new);
        Arrays.setAll(positions, i -> fieldOf.applyAsInt(projection.positionInRecord(i)));
    }

    /** Whether a field of CSV can hold a type. */
    public static boolean canRead(Type type) {
        return !type.isNested() && type != Type.CALENDAR_INTERVAL && type != Type.VARIANT;
    }

    /** Why a record of {@code count} fields is bad, where {@code expected} should be. */
    public static String wrongCount(int count, int expected) {
        return "it has " + count + (count == 1 ? " field" : " fields") + " where there should be " + expected;
    }

    /** Appends one row, and returns why a value in it did not fit, or null if all did. */
    public @Nullable String read(CsvSplitter record, StructBuilder rows) {
        String problem = null;
        for (int i = 0; i < positions.length; i++) {
            VectorBuilder target = rows.field(i);
            if (positions[i] >= record.count()
                    || !(values.load(record, positions[i]) || values.isEmptyString(record, positions[i], kinds[i]))) {
                target.appendNull();
            } else if (!values.appendTo(target, kinds[i])) {
                target.appendNull();
                problem = problem == null ? values.mismatch(columns.field(i)) : problem;
            }
        }
        rows.endRow();
        return problem;
    }
}
