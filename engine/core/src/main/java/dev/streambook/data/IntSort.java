package dev.streambook.data;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Sorts row numbers by a comparison of the rows, which the JDK can do only after boxing them. */
public final class IntSort {
    private static final int DIGIT_BITS = 11;

    private IntSort() {}

    /** A merge sort, so rows that compare equal keep their order. */
    public static void sort(int[] rows, IntBinaryOperator order) {
        sort(rows.clone(), rows, 0, rows.length, order);
    }

    /** The positions of the keys in ascending order, equal ones as they stand. It is a radix sort, which compares nothing. */
    public static int[] orderOf(long[] keys) {
        long least = Arrays.stream(keys).min().orElse(0);
        long bits = 0;
        for (long key : keys) {
            bits |= key - least;
        }
        int[] order = Rows.range(0, keys.length);
        int[] spare = new int[keys.length];
        for (int shift = Long.numberOfTrailingZeros(bits);
                shift < Long.SIZE && bits >>> shift != 0;
                shift += DIGIT_BITS) {
            distribute(keys, least, shift, order, spare);
            int[] sorted = spare;
            spare = order;
            order = sorted;
        }
        return order;
    }

    /** Orders positions by one digit of their keys' distance from the least. */
    private static void distribute(long[] keys, long least, int shift, int[] positions, int[] sorted) {
        int mask = (1 << DIGIT_BITS) - 1;
        int[] starts = new int[mask + 2];
        for (long key : keys) {
            starts[((int) ((key - least) >>> shift) & mask) + 1]++;
        }
        for (int digit = 0; digit <= mask; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (int position : positions) {
            sorted[starts[(int) ((keys[position] - least) >>> shift) & mask]++] = position;
        }
    }

    /** Sorts a range into {@code target}; both arrays start with the same values there. */
    private static void sort(int[] spare, int[] target, int start, int end, IntBinaryOperator order) {
        if (end - start < 2) {
            return;
        }
        int middle = (start + end) >>> 1;
        sort(target, spare, start, middle, order);
        sort(target, spare, middle, end, order);
        int left = start;
        int right = middle;
        for (int i = start; i < end; i++) {
            boolean takeLeft = right == end || (left < middle && order.applyAsInt(spare[left], spare[right]) <= 0);
            target[i] = takeLeft ? spare[left++] : spare[right++];
        }
    }
}
