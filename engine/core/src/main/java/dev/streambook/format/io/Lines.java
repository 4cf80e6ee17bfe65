package dev.streambook.format.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.Bytes;
import org.jspecify.annotations.Nullable;

/** What ends a line: LF, CRLF or CR, or else exactly the bytes that the user names. */
public final class Lines implements RecordBoundary {
    /** Any of the three usual line breaks. */
    public static final Lines USUAL = new Lines(null);

    private final byte @Nullable [] separator;

    private Lines(byte @Nullable [] separator) {
        this.separator = separator;
    }

    /** Lines that end with {@code separator}, which is not empty. */
    public static Lines endedBy(String separator) {
        return new Lines(separator.getBytes(UTF_8));
    }

    /** Where the line that starts at {@code start} ends, before its line break. */
    public int endOfLine(byte[] bytes, int start, int end) {
        if (separator == null) {
            return Bytes.indexOf(bytes, start, end, (byte) '\n', (byte) '\r');
        }
        int at = Bytes.indexOf(bytes, start, end, separator[0], separator[0]);
        while (at < end && !Bytes.startsWith(bytes, at, end, separator)) {
            at = Bytes.indexOf(bytes, at + 1, end, separator[0], separator[0]);
        }
        return at;
    }

    /** A byte that starts a line break. The others that can are control characters. */
    public byte firstByte() {
        return separator == null ? (byte) '\n' : separator[0];
    }

    /** Whether a line break starts at {@code at}, which is before {@code end}. */
    public boolean breaksAt(byte[] bytes, int at, int end) {
        return separator == null ? bytes[at] == '\n' || bytes[at] == '\r' : Bytes.startsWith(bytes, at, end, separator);
    }

    /** Where the next line starts, given what {@link #endOfLine} returned. */
    public int nextLine(byte[] bytes, int endOfLine, int end) {
        if (endOfLine == end) {
            return end;
        }
        if (separator != null) {
            return endOfLine + separator.length;
        }
        boolean pair = bytes[endOfLine] == '\r' && endOfLine + 1 < end && bytes[endOfLine + 1] == '\n';
        return endOfLine + (pair ? 2 : 1);
    }

    @Override
    public int lastBefore(byte[] bytes, int end) {
        if (separator != null) {
            // From the front, because a separator such as "||" can overlap itself.
            int boundary = 0;
            for (int at = endOfLine(bytes, 0, end); at < end; at = endOfLine(bytes, boundary, end)) {
                boundary = at + separator.length;
            }
            return boundary;
        }
        for (int at = end - 1; at >= 0; at--) {
            // A CR at the very end may be the first half of a CRLF.
            if (bytes[at] == '\n' || (bytes[at] == '\r' && at < end - 1)) {
                return at + 1;
            }
        }
        return 0;
    }
}
