package dev.streambook.format.io;

import dev.streambook.data.Bytes;

/** Makes sure that bytes are UTF-8 before they become strings, which the rest of the engine takes on trust. */
public final class Utf8 {
    private Utf8() {}

    /** Whether the range is well-formed UTF-8. */
    public static boolean isValid(byte[] bytes, int start, int end) {
        return firstInvalid(bytes, start, end) == end;
    }

    /** Where the range stops being well-formed UTF-8, or its end. */
    static int firstInvalid(byte[] bytes, int start, int end) {
        int at = Bytes.indexOfNonAscii(bytes, start, end);
        while (at < end) {
            int length = sequenceLength(bytes, at, end);
            if (length == 0) {
                return at;
            }
            at += length;
            if (at < end && bytes[at] >= 0) {
                at = Bytes.indexOfNonAscii(bytes, at, end);
            }
        }
        return end;
    }

    /** The length of the well-formed sequence of several bytes at {@code at}, or 0. */
    private static int sequenceLength(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xff;
        int length = lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4);
        if (lead < 0xc2 || lead > 0xf4 || end - at < length) {
            return 0;
        }
        for (int i = 1; i < length; i++) {
            if ((bytes[at + i] & 0xc0) != 0x80) {
                return 0;
            }
        }
        int second = bytes[at + 1] & 0xff;
        boolean overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
        boolean noCharacter = (lead == 0xed && second > 0x9f) || (lead == 0xf4 && second > 0x8f);
        return overlong || noCharacter ? 0 : length;
    }
}
