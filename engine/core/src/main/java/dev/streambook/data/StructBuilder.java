package dev.streambook.data;

import java.util.List;

/** Builds a {@link StructVector}: append once to each {@link #field}, then call {@link #endRow()}. */
public final class StructBuilder extends VectorBuilder {
    private final ChunkBuilder fields;

    public StructBuilder(Schema type, int capacity) {
        super(type);
        fields = new ChunkBuilder(type.types(), capacity);
    }

    public VectorBuilder field(int index) {
        return fields.column(index);
    }

    public void endRow() {
        fields.endRow();
        size++;
    }

    /** Ends the row, with a null in each field that has got no value. */
    public void endPartialRow() {
        for (int i = 0; i < fields.width(); i++) {
            if (field(i).size() == size) {
                field(i).appendNull();
            }
        }
        endRow();
    }

    @Override
    void addBlank() {
        endPartialRow();
    }

    @Override
    void addBoxed(Object value) {
        fields.appendRow((List<?>) value);
        size++;
    }

    @Override
    void addFrom(Vector source, int row) {
        List<Vector> sources = ((StructVector) source).fields();
        for (int i = 0; i < sources.size(); i++) {
            field(i).appendFrom(sources.get(i), row);
        }
        endRow();
    }

    @Override
    void addRange(Vector source, int start, int end) {
        fields.appendRange(new Chunk(((StructVector) source).fields(), source.size()), start, end);
        size += end - start;
    }

    @Override
    public void truncate(int rows) {
        super.truncate(rows);
        fields.truncate(rows);
    }

    @Override
    public StructVector build() {
        return new StructVector((Schema) type, size, fields.build().columns(), nulls());
    }
}
