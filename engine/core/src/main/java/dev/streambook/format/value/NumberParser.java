package dev.streambook.format.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.streambook.data.Bytes;
import dev.streambook.data.Kind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads numbers from bytes. After a method returns true, the result is in this object, so one thread uses it. */
public final class NumberParser {
    /** Longer numbers are refused, because converting one takes time that grows with the square of its length. */
    public static final int MAX_LENGTH = 1000;

    private static final int MAX_EXACT_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private long whole;
    private double floating;

    public long whole() {
        return whole;
    }

    public double floating() {
        return floating;
    }

    /** Reads up to 16 digits, which may run past a value's end, and returns where they stop. */
    public int parseLeadingDigits(byte[] bytes, int start) {
        long first = Bytes.wordAt(bytes, start);
        int count = Bytes.countDigits(first);
        whole = Bytes.valueOfDigits(first, count);
        if (count < Long.BYTES) {
            return start + count;
        }
        long second = Bytes.wordAt(bytes, start + count);
        int more = Bytes.countDigits(second);
        whole = more == 0 ? whole : whole * (long) POWERS_OF_TEN[more] + Bytes.valueOfDigits(second, more);
        return start + count + more;
    }

    /** Reads a sign and digits that fit an integer type. */
    public boolean parseWhole(byte[] bytes, int start, int end, Kind kind) {
        boolean negative = start < end && bytes[start] == '-';
        int first = negative || (start < end && bytes[start] == '+') ? start + 1 : start;
        int stop = parseLeadingDigits(bytes, first);
        int at = stop > first && stop <= end ? stop : first;
        // Counted downwards, because the smallest long has no positive twin.
        long value = at == first ? 0 : -whole;
        for (; at < end && value <= 0; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9 || value < Long.MIN_VALUE / 10) {
                return false;
            }
            value = value * 10 - digit;
        }
        whole = negative ? value : -value;
        return first < end
                && value <= 0
                && switch (kind) {
                    case BYTE -> whole == (byte) whole;
                    case SHORT -> whole == (short) whole;
                    case INT -> whole == (int) whole;
                    default -> negative || value != Long.MIN_VALUE;
                };
    }

    /** Reads whatever Java reads as a double, or as a float if {@code kind} says so. */
    public boolean parseFloating(byte[] bytes, int start, int end, Kind kind) {
        if (kind == Kind.DOUBLE && parsePlainDouble(bytes, start, end)) {
            return true;
        }
        if (end - start > MAX_LENGTH) {
            return false;
        }
        try {
            String text = new String(bytes, start, end - start, ISO_8859_1);
            floating = kind == Kind.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
            return true;
        } catch (NumberFormatException notANumber) {
            return false;
        }
    }

    /** The exact value of a number with a decimal point, or null if the text is not one. */
    public static @Nullable BigDecimal parseExact(String text) {
        try {
            return text.length() > MAX_LENGTH ? null : new BigDecimal(text);
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Drops a number's thousands marks, and makes its decimal mark a point. */
    public static String withPlainMarks(String text, boolean decimalComma) {
        return decimalComma
                ? text.replace(".", "")
                        .replace("\u00a0", "")
                        .replace("\u202f", "")
                        .replace(',', '.')
                : text.replace(",", "");
    }

    /** Up to 15 digits and a power of ten are both exact doubles, so one division rounds correctly. */
    private boolean parsePlainDouble(byte[] bytes, int start, int end) {
        boolean negative = start < end && bytes[start] == '-';
        long digits = 0;
        int count = 0;
        int point = end;
        for (int at = negative ? start + 1 : start; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && count < MAX_EXACT_DIGITS) {
                digits = digits * 10 + digit;
                count++;
            } else if (bytes[at] == '.' && point == end) {
                point = at;
            } else {
                return false;
            }
        }
        double size = digits / POWERS_OF_TEN[Math.max(0, end - point - 1)];
        floating = negative ? -size : size;
        return count > 0;
    }
}
