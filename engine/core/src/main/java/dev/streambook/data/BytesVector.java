package dev.streambook.data;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings in UTF-8, and binary values. Row {@code i} is {@code data} from {@code starts[i]} up to {@code ends[i]}, so
 * filtering, trimming and splitting move no bytes.
 */
public record BytesVector(Type type, int size, byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls)
        implements Vector {
    public int length(int row) {
        return ends[row] - starts[row];
    }

    public String string(int row) {
        return new String(data, starts[row], length(row), StandardCharsets.UTF_8);
    }

    public byte[] bytes(int row) {
        return Arrays.copyOfRange(data, starts[row], ends[row]);
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        if (type == Type.VARIANT) {
            return Variant.ofBytes(bytes(row));
        }
        return type == Type.BINARY ? bytes(row) : string(row);
    }

    @Override
    public BytesVector gather(int[] rows, int count) {
        return new BytesVector(
                type,
                count,
                data,
                Rows.gather(starts, rows, count),
                Rows.gather(ends, rows, count),
                Nulls.gather(nulls, rows, count));
    }

    @Override
    public BytesVector withNulls(boolean @Nullable [] mask) {
        return new BytesVector(type, size, data, starts, ends, mask);
    }

    @Override
    public BytesVector withType(Type other) {
        return new BytesVector(other, size, data, starts, ends, nulls);
    }

    /** Rows that lie close together, as a reader's do, are copied in one piece. */
    @Override
    public Vector copy() {
        int first = data.length;
        int last = 0;
        long used = 0;
        for (int row = 0; row < size; row++) {
            first = Math.min(first, starts[row]);
            last = Math.max(last, ends[row]);
            used += isNull(row) ? 0 : length(row);
        }
        return last <= first || last - first > 2 * used ? packed(Math.toIntExact(used)) : movedFrom(first, last);
    }

    private BytesVector movedFrom(int first, int last) {
        int[] movedStarts = new int[size];
        int[] movedEnds = new int[size];
        for (int row = 0; row < size; row++) {
            movedStarts[row] = starts[row] - first;
            movedEnds[row] = ends[row] - first;
        }
        return new BytesVector(
                type, size, Arrays.copyOfRange(data, first, last), movedStarts, movedEnds, Nulls.copy(nulls, size));
    }

    private BytesVector packed(int bytes) {
        Heap.checkGrowth(0, bytes);
        BytesVector copy =
                new BytesVector(type, size, new byte[bytes], new int[size], new int[size], Nulls.copy(nulls, size));
        for (int row = 0, at = 0; row < size; row++) {
            int length = isNull(row) ? 0 : length(row);
            System.arraycopy(data, starts[row], copy.data, at, length);
            copy.starts[row] = at;
            at += length;
            copy.ends[row] = at;
        }
        return copy;
    }
}
