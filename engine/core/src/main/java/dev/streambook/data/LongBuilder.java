package dev.streambook.data;

import java.util.Arrays;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
    private long[] values;

    public LongBuilder(Type type, int capacity) {
        super(type);
        values = new long[capacity];
    }

    public void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, grown(size + 1));
        }
        values[size++] = value;
    }

    @Override
    void addBlank() {
        add(0);
    }

    @Override
    void addBoxed(Object value) {
        add(value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).longValue());
    }

    @Override
    void addFrom(Vector source, int row) {
        add(((LongVector) source).values()[row]);
    }

    @Override
    void addRange(Vector source, int start, int end) {
        if (end - start > values.length - size) {
            values = Arrays.copyOf(values, grown(Math.addExact(size, end - start)));
        }
        System.arraycopy(((LongVector) source).values(), start, values, size, end - start);
        size += end - start;
    }

    @Override
    public LongVector build() {
        return new LongVector(type, size, values, nulls());
    }
}
