package dev.streambook.connector.builtin.file;

import dev.streambook.parallel.OrderedTasks;
import dev.streambook.parallel.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/** The sum of an input file. Its batch cannot start without it, so the pieces of a large file are summed on every core. */
final class InputChecksum implements AutoCloseable {
    static final int PIECE_BYTES = 2 << 20;

    /** A direct buffer saves a copy of every byte, and is too costly to make for each file. */
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(128 << 10));

    private final Path path;
    private final long size;
    private final OrderedTasks<Long> pieces = new OrderedTasks<>(Workers.SPARE);

    /** Sets the workers to the first {@code size} bytes, if those are many. */
    InputChecksum(Path path, long size) {
        this.path = path;
        this.size = size;
        for (long next = 0; next < size && size > PIECE_BYTES; next += PIECE_BYTES) {
            long start = next;
            pieces.add(() -> ofRange(start, Math.min(size, start + PIECE_BYTES)));
        }
    }

    static OptionalLong of(Path path, long size) {
        try (InputChecksum sum = new InputChecksum(path, size)) {
            return sum.finish();
        }
    }

    /** Empty if the file cannot be read, which whoever reads its rows will report. */
    OptionalLong finish() {
        try {
            return OptionalLong.of(size <= PIECE_BYTES ? ofRange(0, size) : ofPieces());
        } catch (UncheckedIOException unreadable) {
            return OptionalLong.empty();
        }
    }

    @Override
    public void close() {
        pieces.close();
    }

    /** The CRC-32C of the pieces' own. */
    private long ofPieces() {
        CRC32C sum = new CRC32C();
        while (!pieces.isEmpty()) {
            sum.update(ByteBuffer.allocate(Long.BYTES).putLong(pieces.take()).flip());
        }
        return sum.getValue();
    }

    private long ofRange(long start, long end) {
        CRC32C sum = new CRC32C();
        ByteBuffer buffer = BUFFER.get();
        try (FileChannel file = FileChannel.open(path)) {
            for (long at = start; at < end; at += buffer.limit()) {
                if (file.read(buffer.clear().limit((int) Math.min(end - at, buffer.capacity())), at) < 0) {
                    break;
                }
                sum.update(buffer.flip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sum.getValue();
    }
}
