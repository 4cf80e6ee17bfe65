package dev.streambook.session.repeat;

import dev.streambook.connector.BoundedTable;
import dev.streambook.connector.ChunkTable;
import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.format.ReadReport;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The rows that a {@code foreachBatch} function is given, as a table. */
final class BatchRows implements BoundedTable {
    private final Schema schema;
    private final Supplier<List<Chunk>> chunks;

    BatchRows(Schema schema, Supplier<List<Chunk>> chunks) {
        this.schema = schema;
        this.chunks = chunks;
    }

    @Override
    public ReadReport read(List<Integer> columns, Consumer<Chunk> output) {
        return ChunkTable.push(chunks.get(), columns, output);
    }

    @Override
    public boolean keepsChunks() {
        return true;
    }

    @Override
    public String format() {
        return "foreachBatch";
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String description() {
        return "the rows of one batch";
    }
}
