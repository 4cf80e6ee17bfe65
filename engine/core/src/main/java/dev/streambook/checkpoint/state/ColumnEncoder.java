package dev.streambook.checkpoint.state;

import dev.streambook.data.ArrayVector;
import dev.streambook.data.BytesVector;
import dev.streambook.data.CalendarInterval;
import dev.streambook.data.DecimalOf;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.MapVector;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.VectorBuilder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes columns into a growing little-endian buffer. Integers take as few bytes as their range in the chunk needs, so
 * a count or a string's length usually takes one.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer here wraps a whole array of our own.
final class ColumnEncoder {
    private ByteBuffer out = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
    private ByteBuffer spare = ByteBuffer.allocate(0).order(ByteOrder.LITTLE_ENDIAN);
    private long[] scratch = new long[0];

    /** The buffer, with room for {@code bytes} more and for the overhang of {@link #integers}. */
    ByteBuffer room(long bytes) {
        long needed = out.position() + bytes + Long.BYTES;
        if (needed > out.capacity()) {
            int capacity = Math.toIntExact(Math.max(needed, Math.min(2L * out.capacity(), Integer.MAX_VALUE / 2)));
            out = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(out.flip());
        }
        return out;
    }

    /** Gives up what is written so far, until the next call, and goes on in an empty buffer. */
    ByteBuffer takeBuffer() {
        ByteBuffer full = out;
        out = spare.clear();
        spare = full;
        return full;
    }

    void column(Vector vector) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        nullMask(nulls, size);
        if (vector instanceof LongVector longs) {
            integers(longs.values(), nulls, size);
        } else if (vector instanceof DoubleVector doubles) {
            ByteBuffer buffer = room((long) size * Double.BYTES);
            for (int row = 0; row < size; row++) {
                buffer.putDouble(nulls != null && nulls[row] ? 0 : doubles.values()[row]);
            }
        } else if (vector instanceof BytesVector bytes) {
            bytes(bytes);
        } else if (vector instanceof ArrayVector array) {
            elements(array, array.starts(), array.ends(), List.of(array.elements()));
        } else if (vector instanceof MapVector map) {
            elements(map, map.starts(), map.ends(), List.of(map.keys(), map.values()));
        } else if (vector instanceof StructVector struct) {
            struct.fields().forEach(this::column);
        } else {
            objects(vector);
        }
    }

    private void nullMask(boolean @Nullable [] nulls, int size) {
        ByteBuffer buffer = room(2 + size / Byte.SIZE);
        buffer.put((byte) (nulls == null ? 0 : 1));
        for (int first = 0; nulls != null && first < size; first += Byte.SIZE) {
            int bits = 0;
            for (int row = first; row < Math.min(size, first + Byte.SIZE); row++) {
                bits |= (nulls[row] ? 1 : 0) << (row - first);
            }
            buffer.put((byte) bits);
        }
    }

    /** The smallest value, a width, and each value's distance from the smallest in that many bytes. */
    private void integers(long[] values, boolean @Nullable [] nulls, int size) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        int width = Math.max(1, Long.BYTES - Long.numberOfLeadingZeros(max - min) / Byte.SIZE);
        ByteBuffer buffer =
                room(1 + Long.BYTES + (long) size * width).putLong(min).put((byte) width);
        int position = buffer.position();
        for (int row = 0; row < size; row++) {
            // All eight bytes are stored, and the next value overwrites those that were not needed.
            buffer.putLong(position, nulls != null && nulls[row] ? 0 : values[row] - min);
            position += width;
        }
        buffer.position(position);
    }

    /** Writes the length of each row, which is zero for a null and is left in {@code scratch}. Returns their sum. */
    private int lengths(Vector vector, int[] starts, int[] ends) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        if (scratch.length < size) {
            scratch = new long[size];
        }
        long total = 0;
        for (int row = 0; row < size; row++) {
            scratch[row] = nulls != null && nulls[row] ? 0 : ends[row] - starts[row];
            total += scratch[row];
        }
        integers(scratch, null, size);
        return Math.toIntExact(total);
    }

    private void bytes(BytesVector vector) {
        int[] starts = vector.starts();
        ByteBuffer buffer = room(lengths(vector, starts, vector.ends()));
        byte[] target = buffer.array();
        int position = buffer.position();
        for (int row = 0; row < vector.size(); row++) {
            int length = (int) scratch[row];
            if (length > 0) {
                System.arraycopy(vector.data(), starts[row], target, position, length);
                position += length;
            }
        }
        buffer.position(position);
    }

    private void elements(Vector vector, int[] starts, int[] ends, List<Vector> children) {
        int[] used = new int[lengths(vector, starts, ends)];
        int count = 0;
        for (int row = 0; row < vector.size(); row++) {
            for (int i = 0; i < scratch[row]; i++) {
                used[count++] = starts[row] + i;
            }
        }
        for (Vector child : children) {
            column(child.gather(used, count));
        }
    }

    /** A decimal is the bytes of its unscaled value; a calendar interval is its months, days and microseconds. */
    private void objects(Vector vector) {
        VectorBuilder encoded = VectorBuilder.of(Type.BINARY, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = vector.get(row);
            if (value instanceof BigDecimal number) {
                encoded.append(number.setScale(((DecimalOf) vector.type()).scale())
                        .unscaledValue()
                        .toByteArray());
            } else if (value instanceof CalendarInterval interval) {
                encoded.append(ByteBuffer.allocate(2 * Integer.BYTES + Long.BYTES)
                        .putInt(interval.months())
                        .putInt(interval.days())
                        .putLong(interval.microseconds())
                        .array());
            } else if (value == null) {
                encoded.appendNull();
            } else {
                throw new IllegalArgumentException("No encoding for " + vector.type());
            }
        }
        bytes((BytesVector) encoded.build());
    }
}
