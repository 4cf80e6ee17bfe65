package dev.streambook.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds an {@link ObjectVector}. */
final class ObjectBuilder extends VectorBuilder {
    private @Nullable Object[] values;

    ObjectBuilder(Type type, int capacity) {
        super(type);
        values = new Object[capacity];
    }

    private void add(@Nullable Object value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, grown(size + 1));
        }
        values[size++] = value;
    }

    @Override
    void addBlank() {
        add(null);
    }

    @Override
    void addBoxed(Object value) {
        add(value);
    }

    @Override
    void addFrom(Vector source, int row) {
        add(source.get(row));
    }

    @Override
    public ObjectVector build() {
        return new ObjectVector(type, size, values, nulls());
    }
}
