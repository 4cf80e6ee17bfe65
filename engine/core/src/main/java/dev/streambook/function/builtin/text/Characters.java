package dev.streambook.function.builtin.text;

import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.Vector;
import dev.streambook.format.io.Utf8;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds characters and substrings in UTF-8 bytes, without decoding them. */
final class Characters {
    private Characters() {}

    /** The texts as their strings read: with U+FFFD for bytes that are not UTF-8, which a cast from BINARY lets in. */
    static BytesVector wellFormed(Vector texts) {
        BytesVector text = (BytesVector) texts;
        int[] starts = text.starts();
        int[] ends = text.ends();
        for (int row = 0, last; row < text.size(); row = last + 1) {
            // Rows that repeat or follow one another are looked at together, which is enough if all of it is ASCII.
            last = row;
            while (last + 1 < text.size()
                    && starts[last + 1] >= starts[row]
                    && starts[last + 1] <= ends[last]
                    && ends[last + 1] >= ends[last]) {
                last++;
            }
            if (Bytes.indexOfNonAscii(text.data(), starts[row], ends[last]) < ends[last]
                    && !IntStream.rangeClosed(row, last).allMatch(i -> Utf8.isValid(text.data(), starts[i], ends[i]))) {
                return (BytesVector) Vector.of(
                        text.type(),
                        IntStream.range(0, text.size()).mapToObj(text::get).toList());
            }
        }
        return text;
    }

    static boolean startsCharacter(byte value) {
        return (value & 0xC0) != 0x80;
    }

    static int countCharacters(byte[] data, int start, int end) {
        int count = 0;
        for (int at = start; at < end; at++) {
            count += startsCharacter(data[at]) ? 1 : 0;
        }
        return count;
    }

    /** The offset {@code count} characters after {@code start}, or {@code end} if there are fewer. */
    static int skip(byte[] data, int start, int end, long count) {
        int at = start;
        for (long skipped = 0; skipped < count && at < end; skipped++) {
            do {
                at++;
            } while (at < end && !startsCharacter(data[at]));
        }
        return at;
    }

    /** The offset of the first occurrence of one row of {@code part} in a range, or -1. */
    static int indexOf(byte[] data, int start, int end, BytesVector part, int row) {
        int length = part.length(row);
        if (length == 0) {
            return start;
        }
        byte first = part.data()[part.starts()[row]];
        int limit = end - length + 1;
        for (int at = start; at < limit; at++) {
            at = Bytes.indexOf(data, at, limit, first, first);
            if (at < limit && (length == 1 || holdsAt(data, at, part, row))) {
                return at;
            }
        }
        return -1;
    }

    /** Whether one row of {@code part} stands at an offset, from which there must be enough bytes. */
    static boolean holdsAt(byte[] data, int at, BytesVector part, int row) {
        return Arrays.equals(data, at, at + part.length(row), part.data(), part.starts()[row], part.ends()[row]);
    }

    /** The offset of the last character of a range that is not empty. */
    static int lastCharacter(byte[] data, int start, int end) {
        int at = end - 1;
        while (at > start && !startsCharacter(data[at])) {
            at--;
        }
        return at;
    }
}
