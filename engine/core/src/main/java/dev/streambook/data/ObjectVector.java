package dev.streambook.data;

import org.jspecify.annotations.Nullable;

/** Calendar intervals, and decimals of any length. A {@link DecimalVector} may hold short ones. */
public record ObjectVector(Type type, int size, @Nullable Object[] values, boolean @Nullable [] nulls)
        implements Vector {
    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public ObjectVector gather(int[] rows, int count) {
        Object[] result = new Object[count];
        for (int i = 0; i < count; i++) {
            result[i] = values[rows[i]];
        }
        return new ObjectVector(type, count, result, Nulls.gather(nulls, rows, count));
    }

    @Override
    public ObjectVector withNulls(boolean @Nullable [] mask) {
        return new ObjectVector(type, size, values, mask);
    }

    @Override
    public ObjectVector withType(Type other) {
        return new ObjectVector(other, size, values, nulls);
    }
}
