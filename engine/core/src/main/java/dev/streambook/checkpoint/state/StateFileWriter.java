package dev.streambook.checkpoint.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.Chunk;
import dev.streambook.data.Vector;
import dev.streambook.function.aggregate.StateGrowth;
import dev.streambook.parallel.OrderedTasks;
import dev.streambook.parallel.Workers;
import dev.streambook.state.Additions;
import dev.streambook.storage.PendingFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;

/** Streams one delta or snapshot to disk, holding only a few blocks in memory. A worker writes some while the next are made. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer here wraps a whole array of our own.
final class StateFileWriter implements AutoCloseable {
    private static final int FLUSH_BYTES = 256 * 1024;

    private final PendingFile file;
    private final ColumnEncoder encoder;
    private final CRC32C checksum = new CRC32C();
    private final OrderedTasks<Integer> writes = new OrderedTasks<>(Workers.SPARE);
    private long written;
    private boolean closed;

    /** The encoder is lent, so that its buffer serves one batch after another. */
    StateFileWriter(PendingFile file, ColumnEncoder encoder, StateHeader header) {
        this.file = file;
        this.encoder = encoder;
        encoder.room(0).clear().put(StateBlock.VERSION_LINE.getBytes(UTF_8));
        byte[] json = header.toJson().toString().getBytes(UTF_8);
        int start = begin(StateBlock.HEADER);
        encoder.room(json.length).put(json);
        end(start);
    }

    void write(StateBlock kind, int table, Chunk rows) {
        write(kind, table, rows, List.of());
    }

    void write(int table, Additions additions) {
        write(StateBlock.ADDITIONS, table, additions.rows(), additions.growth());
    }

    private void write(StateBlock kind, int table, Chunk rows, List<StateGrowth> growth) {
        for (int first = 0; first < rows.size(); first += StateBlock.MAX_ROWS) {
            Chunk part = rows.slice(first, Math.min(rows.size(), first + StateBlock.MAX_ROWS));
            int start = begin(kind);
            encoder.room(Integer.BYTES).putInt(table);
            growth.forEach(column -> encoder.room(1).put((byte) StateBlock.GROWTH_CODES.indexOf(column)));
            encoder.room(Integer.BYTES).putInt(part.size());
            for (Vector column : part.columns()) {
                encoder.column(column);
            }
            end(start);
            if (encoder.room(0).position() >= FLUSH_BYTES) {
                awaitWrite();
                ByteBuffer full = encoder.takeBuffer();
                writes.add(() -> flush(full));
            }
        }
    }

    /** Makes the file appear, and returns its length. */
    long commit() {
        end(begin(StateBlock.END));
        awaitWrite();
        written += flush(encoder.room(0));
        file.commit();
        return written;
    }

    private int begin(StateBlock kind) {
        ByteBuffer buffer = encoder.room(Integer.BYTES + 1);
        int start = buffer.position();
        buffer.putInt(0).put(kind.code);
        return start;
    }

    private void end(int start) {
        ByteBuffer buffer = encoder.room(Integer.BYTES);
        int length = buffer.position() - start - Integer.BYTES;
        buffer.putInt(start, length);
        checksum.update(buffer.array(), start + Integer.BYTES, length);
        buffer.putInt((int) checksum.getValue());
    }

    private void awaitWrite() {
        written += writes.isEmpty() ? 0 : writes.take();
    }

    private synchronized int flush(ByteBuffer buffer) {
        if (!closed) {
            file.write(buffer.array(), 0, buffer.position());
        }
        return buffer.position();
    }

    /** Once it returns, no worker touches the file any more. */
    @Override
    public synchronized void close() {
        closed = true;
    }
}
