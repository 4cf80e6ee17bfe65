package dev.streambook.format.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Cuts a text into {@link ByteBlock}s, holding no more than one record beyond a block's usual size. */
public final class BlockReader implements AutoCloseable {
    /** The size of the first blocks, which is enough to pay for a hand-over. */
    public static final int BLOCK_BYTES = 128 * 1024;

    /** That of a long text's later ones, which fill a chunk and are still parsed within the processor's cache. */
    public static final int LARGE_BLOCK_BYTES = 4 * BLOCK_BYTES;

    private final TextInput input;
    private final TextInput.Decoded text;
    private final int maxRecordBytes;
    private final Deque<byte[]> spareBuffers = new ArrayDeque<>();
    private final RecordBoundary boundary;
    private byte[] buffer;
    private int filled;
    private boolean ended;
    private long offset;

    /** Opens {@code input}, in which it refuses a record beyond the limit. */
    public BlockReader(TextInput input, RecordBoundary boundary, int maxRecordBytes) throws IOException {
        this.input = input;
        this.text = input.open();
        this.boundary = boundary;
        this.maxRecordBytes = maxRecordBytes;
        // One byte more than a small file holds, so that its end is seen at the first attempt.
        this.buffer = new byte[(int) Math.min(usualSize(), input.size() + 1)];
    }

    /** The next block, or null at the end. */
    public @Nullable ByteBlock next() throws IOException {
        fill();
        if (!ended && buffer.length < usualSize()) {
            buffer = Arrays.copyOf(buffer, usualSize());
            fill();
        }
        int cut;
        while ((cut = ended ? filled : boundary.lastBefore(buffer, filled)) == 0 && !ended) {
            grow();
            fill();
        }
        if (cut == 0) {
            return null;
        }
        ByteBlock block = new ByteBlock(buffer, cut, offset, ended);
        offset += cut;
        filled -= cut;
        buffer = ended ? new byte[0] : bufferFor(filled);
        System.arraycopy(block.bytes(), cut, buffer, 0, filled);
        return block;
    }

    /** Takes back a block that nothing points into any more, so that a long file makes no garbage of its own size. */
    public void recycle(ByteBlock block) {
        if (block.bytes().length == LARGE_BLOCK_BYTES) {
            spareBuffers.push(block.bytes());
        }
    }

    /** The block, or an error if it holds bytes which are not text in the encoding. Any thread may ask. */
    public ByteBlock requireDecoded(ByteBlock block) {
        int at = text.firstUndecoded(block);
        // UTF-16 with no mark is valid UTF-8 with a zero beside each letter.
        if (block.isFirst() && block.size() > 3 && text.charset().equals(UTF_8)) {
            byte[] bytes = block.bytes();
            at = (bytes[0] | bytes[2]) == 0 || (bytes[1] | bytes[3]) == 0 ? 0 : at;
        }
        if (at < block.size()) {
            throw new StreamException(
                    ErrorCondition.MALFORMED_CHARACTER_CODING,
                    "Line " + input.lineAt(block.offset() + at) + " of " + input.name() + " is not "
                            + text.charset().name()
                            + " text. Set the option encoding to the one that it was saved in, such as encoding=windows-1252,"
                            + " encoding=GBK or encoding=UTF-16LE, or correct the line. Save an Excel workbook as CSV, and"
                            + " unpack a compressed file unless its name ends in .gz, .bz2, .xz, .zst or .deflate.");
        }
        return block;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private int usualSize() {
        return Math.min(offset < LARGE_BLOCK_BYTES ? BLOCK_BYTES : LARGE_BLOCK_BYTES, longestBuffer());
    }

    /** Two bytes beyond the limit leave room for the line break. */
    private int longestBuffer() {
        return maxRecordBytes + 2;
    }

    private byte[] bufferFor(int carried) {
        if (carried > usualSize() || usualSize() < LARGE_BLOCK_BYTES || spareBuffers.isEmpty()) {
            return new byte[Math.max(carried, usualSize())];
        }
        return spareBuffers.pop();
    }

    private void fill() throws IOException {
        if (!ended) {
            filled += text.utf8().readNBytes(buffer, filled, buffer.length - filled);
            ended = filled < buffer.length;
        }
    }

    private void grow() {
        long needed = boundary == RecordBoundary.NONE ? input.size() + 1 : 0;
        if (buffer.length >= longestBuffer() || needed > longestBuffer()) {
            throw new StreamException(
                    ErrorCondition.RECORD_TOO_LARGE,
                    "A line or record is longer than the limit of " + maxRecordBytes + " bytes. Look for a missing line"
                            + " break or an unclosed quote, or raise the option maxRecordBytes.");
        }
        buffer = Arrays.copyOf(buffer, (int) Math.min(Math.max(2L * buffer.length, needed), longestBuffer()));
    }
}
