package dev.streambook.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a vector row by row. Hot loops use the subclass for their layout, whose {@code add} boxes nothing. */
public abstract sealed class VectorBuilder
        permits LongBuilder, DoubleBuilder, ObjectBuilder, RangeBuilder, StructBuilder {
    final Type type;
    int size;
    private boolean @Nullable [] nulls;

    VectorBuilder(Type type) {
        this.type = type;
    }

    /** A builder with room for {@code capacity} rows; it grows past that. */
    public static VectorBuilder of(Type type, int capacity) {
        return switch (type.layout()) {
            case LONG -> new LongBuilder(type, capacity);
            case DOUBLE -> new DoubleBuilder(type, capacity);
            case BYTES -> new BytesBuilder(type, capacity);
            case OBJECT -> new ObjectBuilder(type, capacity);
            case ARRAY -> new ArrayBuilder((ArrayOf) type, capacity);
            case MAP -> new MapBuilder((MapOf) type, capacity);
            case STRUCT -> new StructBuilder((Schema) type, capacity);
        };
    }

    public final Type type() {
        return type;
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        if (nulls == null) {
            nulls = new boolean[grown(size + 1)];
        } else if (nulls.length <= size) {
            nulls = Arrays.copyOf(nulls, grown(size + 1));
        }
        nulls[size] = true;
        addBlank();
    }

    /** Appends a boxed value, as {@link Kind} describes it. */
    public final void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else {
            addBoxed(value);
        }
    }

    /** Copies one row of a vector of the same layout. */
    public final void appendFrom(Vector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else {
            addFrom(source, row);
        }
    }

    public final void appendAll(Vector source) {
        appendRange(source, 0, source.size());
    }

    public final void appendRange(Vector source, int start, int end) {
        if (source.nulls() == null) {
            addRange(source, start, end);
            return;
        }
        for (int row = start; row < end; row++) {
            appendFrom(source, row);
        }
    }

    /**
     * Drops the rows from {@code rows} on, such as half of a record that turned out to be malformed. Rows added next
     * overwrite them, also in vectors built earlier.
     */
    public void truncate(int rows) {
        if (nulls != null && rows < nulls.length) {
            Arrays.fill(nulls, rows, Math.min(size, nulls.length), false);
        }
        size = rows;
    }

    /** The rows so far. Nothing is copied, and appending more does not disturb the result. */
    public abstract Vector build();

    abstract void addBlank();

    abstract void addBoxed(Object value);

    abstract void addFrom(Vector source, int row);

    /** Copies rows of which none is null. */
    void addRange(Vector source, int start, int end) {
        for (int row = start; row < end; row++) {
            addFrom(source, row);
        }
    }

    final boolean @Nullable [] nulls() {
        if (nulls != null && nulls.length < size) {
            nulls = Arrays.copyOf(nulls, grown(size));
        }
        return nulls;
    }

    static int grown(int needed) {
        return (int) Math.min(Integer.MAX_VALUE - 8, Math.max(8, needed + (long) needed / 2));
    }
}
