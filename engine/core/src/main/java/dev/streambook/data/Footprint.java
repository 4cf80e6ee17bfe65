package dev.streambook.data;

/** Roughly how many bytes a copy of some rows takes. */
public final class Footprint {
    /** A decimal and its digits, roughly. */
    private static final int OBJECT_BYTES = 48;

    /** A boxed number or time, and the reference to it. */
    private static final int BOX_BYTES = 28;

    /** A row, a list or a string, with the header of its array and the reference to it. */
    private static final int HOLDER_BYTES = 52;

    private Footprint() {}

    public static long of(Chunk chunk) {
        return of(chunk, 0, chunk.size());
    }

    /** Of the rows from {@code start} up to {@code end}. */
    public static long of(Chunk chunk, int start, int end) {
        long total = 0;
        for (Vector column : chunk.columns()) {
            total += of(column, start, end, false);
        }
        return total;
    }

    public static long of(Vector vector) {
        return of(vector, 0, vector.size(), false);
    }

    /** Of the rows as Java objects in a list, each holding its boxed values. */
    public static long boxedRows(Chunk chunk) {
        return (long) HOLDER_BYTES * chunk.size() + boxedValues(chunk);
    }

    /** Of the values as Java objects. */
    public static long boxedValues(Chunk chunk) {
        long total = 0;
        for (Vector column : chunk.columns()) {
            total += of(column, 0, chunk.size(), true);
        }
        return total;
    }

    /** No row takes more than this. */
    public static long widestRow(Chunk chunk) {
        long total = 0;
        for (Vector column : chunk.columns()) {
            int rows = varies(column.type()) ? chunk.size() : Math.min(1, chunk.size());
            long widest = 0;
            for (int row = 0; row < rows; row++) {
                widest = Math.max(widest, of(column, row, row + 1, false));
            }
            total += widest;
        }
        return total;
    }

    /** Whether values of the type differ in size. */
    public static boolean varies(Type type) {
        return switch (type.layout()) {
            case LONG, DOUBLE, OBJECT -> false;
            case BYTES, ARRAY, MAP -> true;
            case STRUCT -> ((Schema) type).types().stream().anyMatch(Footprint::varies);
        };
    }

    private static long lengths(BytesVector text, int start, int end) {
        int[] starts = text.starts();
        int[] ends = text.ends();
        boolean[] nulls = text.nulls();
        long total = 0;
        for (int row = start; row < end; row++) {
            total += nulls != null && nulls[row] ? 0 : ends[row] - starts[row];
        }
        return total;
    }

    private static long of(Vector vector, int start, int end, boolean boxed) {
        long count = (long) end - start;
        if (vector instanceof LongVector || vector instanceof DoubleVector) {
            return count * (boxed ? BOX_BYTES : Long.BYTES);
        } else if (vector instanceof ObjectVector || vector instanceof DecimalVector) {
            return count * OBJECT_BYTES;
        }
        long total = count * (boxed ? HOLDER_BYTES : Long.BYTES);
        if (vector instanceof BytesVector text) {
            total += lengths(text, start, end);
        } else if (vector instanceof StructVector struct) {
            for (Vector field : struct.fields()) {
                total += of(field, start, end, boxed);
            }
        } else if (vector instanceof ArrayVector array) {
            for (int row = start; row < end; row++) {
                total += array.isNull(row) ? 0 : of(array.elements(), array.starts()[row], array.ends()[row], boxed);
            }
        } else if (vector instanceof MapVector map) {
            for (int row = start; row < end; row++) {
                if (!map.isNull(row)) {
                    total += of(map.keys(), map.starts()[row], map.ends()[row], boxed);
                    total += of(map.values(), map.starts()[row], map.ends()[row], boxed);
                }
            }
        } else {
            throw new IllegalArgumentException("Unknown vector: " + vector.getClass());
        }
        return total;
    }
}
