package dev.streambook.state;

import dev.streambook.data.Chunk;
import dev.streambook.data.IntSort;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;

/** A growing list of row numbers or ids, with no boxing. */
public final class IntList {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Capacity.toHold(size));
        }
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public void addAll(int[] more) {
        if (more.length > values.length - size) {
            values = Arrays.copyOf(values, Capacity.toHold((long) size + more.length));
        }
        System.arraycopy(more, 0, values, size, more.length);
        size += more.length;
    }

    /** Replaces each index by the value that stands there, and returns the same array. */
    public int[] lookUpInPlace(int[] indexes) {
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = values[indexes[i]];
        }
        return indexes;
    }

    /** Values that compare equal keep their order. */
    public void sort(IntBinaryOperator order) {
        for (int i = 1; i < size; i++) {
            if (order.applyAsInt(values[i - 1], values[i]) > 0) {
                int[] sorted = toArray();
                IntSort.sort(sorted, order);
                System.arraycopy(sorted, 0, values, 0, size);
                return;
            }
        }
    }

    public void reverse() {
        for (int low = 0, high = size - 1; low < high; low++, high--) {
            int value = values[low];
            values[low] = values[high];
            values[high] = value;
        }
    }

    int removeLast() {
        return values[--size];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }

    /** Gives the values in order, at most a chunk's worth at a time. */
    public void forEachSlice(Consumer<int[]> action) {
        forEachSlice(Chunk.TARGET_ROWS, action);
    }

    void forEachSlice(int length, Consumer<int[]> action) {
        for (int start = 0; start < size; start += length) {
            action.accept(Arrays.copyOfRange(values, start, Math.min(size, start + length)));
        }
    }

    long bytes() {
        return (long) Integer.BYTES * values.length;
    }
}
