package dev.streambook.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Chunk}. Nobody changes a vector that they were given.
 *
 * <p>Its arrays may be longer than {@link #size()}, and what they hold at a null row means nothing, but is safe to
 * read. A vector may point into a buffer that its maker reuses, so whoever keeps one takes a {@link #copy()}.
 */
public sealed interface Vector
        permits LongVector,
                DoubleVector,
                BytesVector,
                ObjectVector,
                DecimalVector,
                ArrayVector,
                MapVector,
                StructVector {
    Type type();

    int size();

    /** True at each null row; absent when no row is null. */
    boolean @Nullable [] nulls();

    /** The boxed value that {@link Kind} describes. Convenient and slow: not for the hot path. */
    @Nullable
    Object get(int row);

    /** The first {@code count} of the given rows, in that order, repeats allowed. It may share memory with this. */
    Vector gather(int[] rows, int count);

    /** The same values with other rows marked null. */
    Vector withNulls(boolean @Nullable [] nulls);

    /** The same values under another type with the same layout, such as INT read as BIGINT. */
    Vector withType(Type type);

    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }

    /** Whether any row is not null. */
    default boolean hasAnyValue() {
        int row = 0;
        while (row < size() && isNull(row)) {
            row++;
        }
        return row < size();
    }

    /** Equal values that share no memory with these. */
    default Vector copy() {
        VectorBuilder builder = VectorBuilder.of(type(), size());
        builder.appendAll(this);
        return builder.build();
    }

    /** A vector of boxed values. */
    static Vector of(Type type, List<?> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        for (Object value : values) {
            builder.append(value);
        }
        return builder.build();
    }

    /** One boxed value, {@code size} times. */
    static Vector repeat(Type type, @Nullable Object value, int size) {
        VectorBuilder builder = VectorBuilder.of(type, 1);
        builder.append(value);
        return builder.build().gather(new int[size], size);
    }
}
