package dev.streambook.function.builtin.collection;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.ArrayVector;
import dev.streambook.data.IntSort;
import dev.streambook.data.LongVector;
import dev.streambook.data.Nulls;
import dev.streambook.data.Rows;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.function.EvalContext;

/** Kernels that only choose among an array's elements or reorder them, and so need not box any. */
final class ArrayViews {
    private ArrayViews() {}

    /** {@code slice(array, start, length)}. */
    static Vector slice(Vector[] arguments, int size, EvalContext context) {
        ArrayVector arrays = (ArrayVector) arguments[0];
        long[] positions = ((LongVector) arguments[1]).values();
        long[] lengths = ((LongVector) arguments[2]).values();
        boolean[] nulls = Nulls.ofAny(size, arguments);
        int[] starts = new int[size];
        int[] ends = new int[size];
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                checkSlice(positions[row], lengths[row]);
                long skipped = ElementFunctions.zeroBased(positions[row], arrays.length(row));
                if (skipped >= 0 && skipped < arrays.length(row)) {
                    starts[row] = arrays.starts()[row] + (int) skipped;
                    ends[row] = (int) Math.min(arrays.ends()[row], starts[row] + lengths[row]);
                }
            }
        }
        return new ArrayVector(arrays.type(), size, arrays.elements(), starts, ends, nulls);
    }

    /** {@code sort_array(array, ascending)}. */
    static Vector sort(Vector[] arguments, int size, EvalContext context) {
        ArrayVector arrays = (ArrayVector) arguments[0];
        Vector elements = arrays.elements();
        boolean[] nulls = Nulls.ofAny(size, arguments);
        int[] starts = new int[size];
        int[] ends = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            starts[row] = count;
            count = Math.addExact(count, nulls != null && nulls[row] ? 0 : arrays.length(row));
            ends[row] = count;
        }
        int[] order = new int[count];
        for (int row = 0; row < size; row++) {
            int direction = ((LongVector) arguments[1]).isTrue(row) ? 1 : -1;
            int[] places = Rows.range(arrays.starts()[row], arrays.starts()[row] + ends[row] - starts[row]);
            IntSort.sort(places, (left, right) -> direction * Values.compare(elements, left, elements, right));
            System.arraycopy(places, 0, order, starts[row], places.length);
        }
        return new ArrayVector(arrays.type(), size, elements.gather(order, count), starts, ends, nulls);
    }

    private static void checkSlice(long start, long length) {
        if (start == 0) {
            throw new StreamException(
                    ErrorCondition.INVALID_PARAMETER_VALUE__START, "slice counts from 1, so it cannot start at 0.");
        }
        if (length < 0) {
            throw new StreamException(
                    ErrorCondition.INVALID_PARAMETER_VALUE__LENGTH,
                    "slice cannot take " + length + " elements. Use a length of 0 or more.");
        }
    }
}
