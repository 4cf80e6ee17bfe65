package dev.streambook.connector.builtin.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The CRC-32C of the first {@code size} bytes of an input file. */
public final class InputChecksum {
    /** A direct buffer saves a copy of every byte, and is too costly to make for each file. */
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(128 << 10));

    private final Path path;
    private final long size;
    private final CRC32C sum = new CRC32C();
    private @Nullable BoundedInputStream watched;
    private long summed;

    InputChecksum(Path path, long size) {
        this.path = path;
        this.size = size;
    }

    static OptionalLong of(Path path, long size) {
        return new InputChecksum(path, size).finish();
    }

    /** Sums what is read through a stream of the file, which starts at its start. Only the first such stream counts. */
    public InputStream watching(InputStream file) throws IOException {
        if (watched != null) {
            return file;
        }
        watched = BoundedInputStream.builder()
                .setInputStream(new CheckedInputStream(file, sum))
                .setMaxCount(size)
                .get();
        return watched;
    }

    /** Reads whatever is not summed yet. Empty if that fails, which whoever reads the file's rows will report. */
    OptionalLong finish() {
        summed = Math.max(summed, watched == null ? 0 : watched.getCount());
        if (summed == size) {
            return OptionalLong.of(sum.getValue());
        }
        ByteBuffer buffer = BUFFER.get();
        try (FileChannel file = FileChannel.open(path)) {
            while (summed < size
                    && file.read(buffer.clear().limit((int) Math.min(size - summed, buffer.capacity())), summed) >= 0) {
                summed += buffer.position();
                sum.update(buffer.flip());
            }
            return OptionalLong.of(sum.getValue());
        } catch (IOException unreadable) {
            return OptionalLong.empty();
        }
    }
}
