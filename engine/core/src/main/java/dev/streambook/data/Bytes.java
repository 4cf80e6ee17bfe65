package dev.streambook.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in byte arrays, eight bytes at a step. A search for the first position returns {@code end} if there is none. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Bytes() {}

    /** The first position of either byte. */
    public static int indexOf(byte[] bytes, int start, int end, byte first, byte second) {
        return indexOfOrBelow(bytes, start, end, first, second, 0);
    }

    /** The first position of either byte, or of a control character, which includes the line breaks. */
    public static int indexOfOrControl(byte[] bytes, int start, int end, byte first, byte second) {
        return indexOfOrBelow(bytes, start, end, first, second, ' ');
    }

    private static int indexOfOrBelow(byte[] bytes, int start, int end, byte first, byte second, int limit) {
        int at = start;
        for (int last = end - Long.BYTES; at <= last; at += Long.BYTES) {
            long found = marks((long) WORDS.get(bytes, at), first, second, limit);
            if (found != 0) {
                return at + firstMarked(found);
            }
        }
        return at + Math.min(end - at, firstMarked(marks(wordAt(bytes, at), first, second, limit)));
    }

    /** The place in its word of the first byte that has a mark; 8 if none has. */
    public static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Sets the high bit of each byte that is one of the two, or below {@code limit}. Past the first, others may get it too. */
    public static long marks(long word, byte first, byte second, int limit) {
        return (below(word ^ ((first & 0xffL) * ONES), 1)
                        | below(word ^ ((second & 0xffL) * ONES), 1)
                        | below(word, limit))
                & HIGH_BITS;
    }

    private static long below(long word, int limit) {
        return (word - limit * ONES) & ~word;
    }

    /** The first position of a byte that is not ASCII. */
    public static int indexOfNonAscii(byte[] bytes, int start, int end) {
        int at = start;
        for (int step = 4 * Long.BYTES; at <= end - step; at += step) {
            long one = (long) WORDS.get(bytes, at) | (long) WORDS.get(bytes, at + Long.BYTES);
            long other = (long) WORDS.get(bytes, at + 2 * Long.BYTES) | (long) WORDS.get(bytes, at + 3 * Long.BYTES);
            if (((one | other) & HIGH_BITS) != 0) {
                break;
            }
        }
        while (at < end && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** The eight bytes at {@code at} as one number, lowest first, with zeros for any past the end of the array. */
    public static long wordAt(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES ? (long) WORDS.get(bytes, at) : lastWord(bytes, at);
    }

    /** The bits of a word's first bytes. */
    public static long mask(int count) {
        return count >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(0, count))) - 1;
    }

    /** How many of a word's bytes are digits, before the first that is none. */
    public static int countDigits(long word) {
        return firstMarked(((word - '0' * ONES) | (word + (0x7f - '9') * ONES)) & HIGH_BITS);
    }

    /** The number that a word's first one to eight bytes spell, which are digits. */
    public static long valueOfDigits(long word, int count) {
        long digits = (word - '0' * ONES) << (Long.SIZE - Byte.SIZE * count);
        // Neighbours join into numbers of two digits, then of four, then of eight.
        long twos = (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000ffff0000ffffL;
        return (fours * 10_000 + (fours >>> 32)) & 0xffffffffL;
    }

    /** One bit for each of 1 to 64 bytes, lowest first, that is set where the byte is the wanted one. */
    public static long placesOf(byte wanted, byte[] bytes, int start, int length) {
        long places = 0;
        if (start > bytes.length - Long.SIZE) {
            for (int i = 0; i < length; i++) {
                places |= bytes[start + i] == wanted ? 1L << i : 0;
            }
            return places;
        }
        long pattern = (wanted & 0xffL) * ONES;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            long difference = (long) WORDS.get(bytes, start + i) ^ pattern;
            // The high bit of each byte that is zero, and then those eight bits side by side.
            long zeros = ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
            places |= ((zeros * 0x0002040810204081L) >>> (Long.SIZE - Byte.SIZE)) << i;
        }
        return places & (-1L >>> (Long.SIZE - length));
    }

    /** Whether {@code part} stands at {@code at}, wholly before {@code end}. */
    public static boolean startsWith(byte[] bytes, int at, int end, byte[] part) {
        return end - at >= part.length && Arrays.equals(bytes, at, at + part.length, part, 0, part.length);
    }

    /** Whether the range holds only spaces and control characters. */
    public static boolean isBlank(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isSpace(bytes[at])) {
            at++;
        }
        return at == end;
    }

    /** Whether a byte is a space or a control character. */
    public static boolean isSpace(byte value) {
        return value >= 0 && value <= ' ';
    }

    /** The range as text. */
    public static String text(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** The start of the range as text, short enough for a message. */
    public static String excerpt(byte[] bytes, int start, int end, int maxBytes) {
        return end - start <= maxBytes
                ? text(bytes, start, end)
                : text(bytes, start, startOfCharacter(bytes, start, start + maxBytes)) + "…";
    }

    /** Where the character starts that has a byte at {@code within}. */
    public static int startOfCharacter(byte[] bytes, int start, int within) {
        int at = within;
        while (at > start && (bytes[at] & 0xc0) == 0x80) {
            at--;
        }
        return at;
    }

    private static long lastWord(byte[] bytes, int at) {
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << Byte.SIZE | (bytes[i] & 0xff);
        }
        return word;
    }
}
