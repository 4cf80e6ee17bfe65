package dev.streambook.data;

import java.util.List;

/** Builds a {@link Chunk} from copies: of whole rows, or of one value a {@link #column} and then {@link #endRow()}. */
public final class ChunkBuilder {
    private static final int ROWS_BETWEEN_MEASURES = 64;

    private final VectorBuilder[] columns;
    private int size;
    private int measuredRows;
    private long measuredBytes;

    public ChunkBuilder(List<Type> types, int capacity) {
        columns = new VectorBuilder[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = VectorBuilder.of(types.get(i), capacity);
        }
    }

    public VectorBuilder column(int index) {
        return columns[index];
    }

    public int width() {
        return columns.length;
    }

    public int size() {
        return size;
    }

    /** Whether it has a chunk's worth of rows or of bytes. It is cheap enough to ask after every row. */
    public boolean isFull() {
        if (size - measuredRows >= Math.min(measuredRows + 1, ROWS_BETWEEN_MEASURES)) {
            measuredBytes += Footprint.of(build(), measuredRows, size);
            measuredRows = size;
        }
        return size >= Chunk.TARGET_ROWS || measuredBytes >= Chunk.TARGET_BYTES;
    }

    public void endRow() {
        size++;
    }

    /** Appends one boxed row. */
    public void appendRow(List<?> values) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(values.get(i));
        }
        size++;
    }

    public void appendFrom(Chunk source, int row) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendFrom(source.column(i), row);
        }
        size++;
    }

    public void appendAll(Chunk source) {
        appendRange(source, 0, source.size());
    }

    void appendRange(Chunk source, int start, int end) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendRange(source.column(i), start, end);
        }
        size += end - start;
    }

    /** Keeps the first {@code rows} rows, dropping also a row that was begun and not ended. */
    public void truncate(int rows) {
        if (rows < measuredRows) {
            measuredRows = 0;
            measuredBytes = 0;
        }
        for (VectorBuilder column : columns) {
            column.truncate(rows);
        }
        size = rows;
    }

    /** The rows so far. Nothing is copied, and appending more does not disturb the result. */
    public Chunk build() {
        Vector[] vectors = new Vector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = columns[i].build();
        }
        return new Chunk(List.of(vectors), size);
    }
}
