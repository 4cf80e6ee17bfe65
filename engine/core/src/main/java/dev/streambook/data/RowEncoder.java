package dev.streambook.data;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/**
 * Packs each row of a chunk into one byte string, for {@link RowDecoder} to unpack. The format never outlives the process.
 *
 * <p>Each value is a byte that says whether it is there, then its content. Whatever varies in length starts with it.
 */
public final class RowEncoder {
    /** The longest array that every JVM can make. */
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private final boolean forKeys;
    private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    private RowEncoder(boolean forKeys) {
        this.forKeys = forKeys;
    }

    /** Gives equal bytes for rows that SQL groups together: -0.0 and 0.0, all NaNs, and maps in any entry order. */
    public static RowEncoder forKeys() {
        return new RowEncoder(true);
    }

    /** Keeps every value exactly as it is. */
    public static RowEncoder forValues() {
        return new RowEncoder(false);
    }

    /** The result is valid until the next call. */
    public BytesVector encode(Chunk chunk) {
        Vector[] columns = chunk.columns().toArray(new Vector[0]);
        int[] starts = new int[chunk.size()];
        int[] ends = new int[chunk.size()];
        buffer.clear();
        for (int row = 0; row < chunk.size(); row++) {
            starts[row] = buffer.position();
            for (Vector column : columns) {
                write(column, row);
            }
            ends[row] = buffer.position();
        }
        return new BytesVector(Type.BINARY, chunk.size(), buffer.array(), starts, ends, null);
    }

    private void write(Vector vector, int row) {
        // Enough for the marker and any value of fixed size.
        reserve(1 + 2 * Long.BYTES);
        if (vector.isNull(row)) {
            buffer.put((byte) 0);
            return;
        }
        buffer.put((byte) 1);
        if (vector instanceof LongVector longs) {
            buffer.putLong(longs.values()[row]);
        } else if (vector instanceof BytesVector bytes) {
            writeBytes(bytes.data(), bytes.starts()[row], bytes.length(row));
        } else if (vector instanceof DoubleVector doubles) {
            double value = doubles.values()[row];
            buffer.putLong(Double.doubleToLongBits(forKeys ? value + 0.0 : value));
        } else if (vector instanceof StructVector struct) {
            for (int field = 0; field < struct.fields().size(); field++) {
                write(struct.fields().get(field), row);
            }
        } else if (vector instanceof ArrayVector array) {
            buffer.putInt(array.length(row));
            for (int element = array.starts()[row]; element < array.ends()[row]; element++) {
                write(array.elements(), element);
            }
        } else if (vector instanceof MapVector map) {
            writeMap(map, row);
        } else if (vector instanceof ObjectVector || vector instanceof DecimalVector) {
            writeObject(Objects.requireNonNull(vector.get(row)));
        } else {
            throw new IllegalArgumentException("Unknown vector: " + vector.getClass());
        }
    }

    private void writeMap(MapVector map, int row) {
        int[] entries = Rows.range(map.starts()[row], map.ends()[row]);
        if (forKeys) {
            entries = Arrays.stream(entries)
                    .boxed()
                    .sorted((left, right) -> Values.compare(map.keys(), left, map.keys(), right))
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        buffer.putInt(entries.length);
        for (int entry : entries) {
            write(map.keys(), entry);
            write(map.values(), entry);
        }
    }

    private void writeObject(Object value) {
        if (value instanceof CalendarInterval interval) {
            buffer.putInt(interval.months()).putInt(interval.days()).putLong(interval.microseconds());
        } else {
            BigDecimal number = (BigDecimal) value;
            byte[] digits = number.unscaledValue().toByteArray();
            buffer.putInt(number.scale());
            writeBytes(digits, 0, digits.length);
        }
    }

    private void writeBytes(byte[] source, int start, int length) {
        buffer.putInt(length);
        reserve(length);
        buffer.put(source, start, length);
    }

    private void reserve(int length) {
        if (buffer.remaining() < length) {
            long needed = (long) buffer.position() + length;
            if (needed > MAX_BYTES) {
                throw new StreamException(
                        ErrorCondition.ROWS_TOO_LARGE,
                        "One chunk of rows holds more than 2 GB. Select fewer or shorter columns.");
            }
            buffer = ByteBuffer.allocate((int) Math.min(MAX_BYTES, needed + needed / 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
    }
}
