package dev.streambook.function.builtin.aggregate;

import dev.streambook.data.ArrayOf;
import dev.streambook.data.ArrayVector;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.Chunk;
import dev.streambook.data.Heap;
import dev.streambook.data.Layout;
import dev.streambook.data.LongBuilder;
import dev.streambook.data.LongVector;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.function.aggregate.AccumulatorCapacity;
import dev.streambook.function.aggregate.GrowingAccumulator;
import dev.streambook.function.aggregate.SharedTexts;
import dev.streambook.function.aggregate.StateGrowth;
import dev.streambook.function.aggregate.ValuePool;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an item for each row, or for each distinct row, in the order of arrival. Null items are left out.
 *
 * <p>An item is one long. A whole number or a time is its own item. Any other value lies in a pool, and its item is its
 * handle, below its hash if it is in a set.
 */
final class CollectAccumulator implements GrowingAccumulator {
    /** A set of no more items than this is searched from end to end. */
    private static final int MAX_SCANNED = 16;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int[] NO_SLOTS = {};
    private static final int GROUP_BYTES = 80;

    private final ArrayOf type;
    private final boolean distinct;
    private final Function<Vector[], Vector> itemsOfArguments;

    /** Absent if the result is just how many items there are. */
    private final Optional<Function<ArrayVector, Vector>> resultOfItems;

    private final boolean isPooled;
    private final ValuePool pool;

    /** Present for sets of text, whose items may have the same handle. */
    private final @Nullable SharedTexts texts;

    private @Nullable Items[] groups = new Items[0];
    private long groupBytes;

    /** Storing what {@link #fetch} has read keeps the compiler from skipping the reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    CollectAccumulator(
            ArrayOf type,
            boolean distinct,
            Function<Vector[], Vector> itemsOfArguments,
            Optional<Function<ArrayVector, Vector>> resultOfItems) {
        this.type = type;
        this.distinct = distinct;
        this.itemsOfArguments = itemsOfArguments;
        this.resultOfItems = resultOfItems;
        isPooled = type.element().layout() != Layout.LONG;
        pool = new ValuePool(type.element());
        texts = distinct && type.element().layout() == Layout.BYTES ? new SharedTexts(pool) : null;
    }

    /** An empty accumulator like this one, whose result is the number of items. */
    CollectAccumulator givingSizes() {
        return new CollectAccumulator(type, distinct, itemsOfArguments, Optional.empty());
    }

    @Override
    public void reserve(int groupCount) {
        if (groupCount > groups.length) {
            groups = Arrays.copyOf(groups, AccumulatorCapacity.grown(groupCount));
        }
    }

    @Override
    public void add(int[] groupOfRow, int count, Vector[] arguments) {
        Chunk values = new Chunk(List.of(itemsOfArguments.apply(arguments)), count);
        long[] keys = new long[count];
        Arrays.setAll(keys, row -> keyOf(values.column(0), row));
        fetch(groupOfRow, keys);
        for (int row = 0; row < count; row++) {
            keep(groupOfRow[row], keys[row], values, row);
        }
    }

    /** Many groups spend their time waiting for memory. In a loop this short, the processor waits for many rows at once. */
    private void fetch(int[] groupOfRow, long[] keys) {
        long sum = 0;
        for (int row = 0; row < keys.length; row++) {
            Items own = groups[groupOfRow[row]];
            if (own != null) {
                sum += own.items[own.size - 1]
                        + (own.slots.length == 0 ? own.items[0] : own.slots[own.firstSlot(keys[row])]);
            }
        }
        fetched = sum;
    }

    @Override
    public void merge(int[] groupOfRow, int count, List<Vector> state) {
        ArrayVector arrays = (ArrayVector) state.get(0);
        Chunk items = new Chunk(List.of(arrays.elements()), arrays.elements().size());
        for (int row = 0; row < count; row++) {
            for (int item = arrays.starts()[row]; !arrays.isNull(row) && item < arrays.ends()[row]; item++) {
                keep(groupOfRow[row], keyOf(arrays.elements(), item), items, item);
            }
        }
    }

    private void keep(int group, long key, Chunk values, int row) {
        Vector column = values.column(0);
        if (column.isNull(row)) {
            return;
        }
        Items own = groups[group];
        int hash = (int) (key >>> Integer.SIZE);
        int copy = texts == null ? SharedTexts.UNKNOWN : texts.find(hash, column, row);
        if (distinct && own != null && own.contains(key, copy, column, row)) {
            return;
        }
        if (own == null) {
            own = new Items();
            groups[group] = own;
            groupBytes += own.bytes();
        }
        if (texts != null) {
            own.add(key | texts.hold(copy, hash, values, row));
        } else {
            own.add(isPooled ? key | pool.add(values, row) : key);
        }
    }

    @Override
    public Vector result(int[] chosen, int count) {
        if (resultOfItems.isPresent()) {
            return resultOfItems.get().apply(arrays(chosen, count, false));
        }
        LongBuilder sizes = new LongBuilder(Type.INT, count);
        for (int i = 0; i < count; i++) {
            Items own = groups[chosen[i]];
            sizes.add(own == null ? 0 : own.size);
        }
        return sizes.build();
    }

    @Override
    public List<Vector> state(int[] chosen, int count) {
        return List.of(arrays(chosen, count, false));
    }

    @Override
    public Vector additions(int[] chosen, int count) {
        return arrays(chosen, count, true);
    }

    private ArrayVector arrays(int[] chosen, int count, boolean onlyUnsaved) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        int total = 0;
        for (int i = 0; i < count; i++) {
            Items own = groups[chosen[i]];
            starts[i] = total;
            total = Math.addExact(total, own == null ? 0 : own.size - (onlyUnsaved ? own.saved : 0));
            ends[i] = total;
        }
        long[] items = new long[total];
        for (int i = 0; i < count; i++) {
            Items own = groups[chosen[i]];
            if (own != null) {
                System.arraycopy(own.items, onlyUnsaved ? own.saved : 0, items, starts[i], ends[i] - starts[i]);
            }
        }
        return new ArrayVector(type, count, valuesOf(items), starts, ends, null);
    }

    private Vector valuesOf(long[] items) {
        if (!isPooled) {
            return new LongVector(type.element(), items.length, items, null);
        }
        int[] handles = new int[items.length];
        Arrays.setAll(handles, i -> (int) items[i]);
        return pool.take(handles);
    }

    @Override
    public StateGrowth growth() {
        return StateGrowth.APPENDED;
    }

    @Override
    public void markSaved(int group) {
        Items own = groups[group];
        if (own != null) {
            own.saved = own.size;
        }
    }

    @Override
    public int savedLength(int group) {
        Items own = groups[group];
        return own == null ? 0 : own.saved;
    }

    @Override
    public void clear(int group) {
        Items own = groups[group];
        if (own != null) {
            for (int i = 0; isPooled && i < own.size; i++) {
                release(own.items[i]);
            }
            groupBytes -= own.bytes();
            groups[group] = null;
        }
    }

    private void release(long item) {
        if (texts == null) {
            pool.release((int) item);
        } else {
            texts.release((int) item, (int) (item >>> Integer.SIZE));
        }
    }

    @Override
    public long sizeInBytes() {
        return 4L * groups.length + groupBytes + pool.sizeInBytes() + (texts == null ? 0 : texts.sizeInBytes());
    }

    /** A value's item without the handle. Values that SQL calls equal have the same. */
    private long keyOf(Vector values, int row) {
        if (values instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (!distinct || values.isNull(row)) {
            return 0;
        }
        long hash = 0;
        if (values instanceof BytesVector bytes) {
            int end = bytes.ends()[row];
            for (int at = bytes.starts()[row]; at < end; at += Long.BYTES) {
                hash = (Long.rotateLeft(hash, 29) ^ (Bytes.wordAt(bytes.data(), at) & Bytes.mask(end - at)))
                        * MULTIPLIER;
            }
        } else {
            hash = Values.key(values.get(row)).hashCode();
        }
        return (hash ^ (hash >>> Integer.SIZE)) << Integer.SIZE;
    }

    private long keyIn(long item) {
        return isPooled ? item & (-1L << Integer.SIZE) : item;
    }

    /** {@code copy} is the handle of a text that is known to be equal to the row's. */
    private boolean holds(long item, long key, int copy, Vector values, int row) {
        if (keyIn(item) != key || !isPooled) {
            return item == key && !isPooled;
        }
        return values instanceof BytesVector
                ? (int) item == copy || Values.compare(pool.values(), pool.place((int) item), values, row) == 0
                : Values.equal(pool.values().get(pool.place((int) item)), values.get(row));
    }

    /** The items of one group. */
    private final class Items {
        long[] items = new long[2];
        int size;
        int saved;
        /** A larger set's hash table. A slot is zero, or an item's place plus one. */
        int[] slots = NO_SLOTS;

        boolean contains(long key, int copy, Vector values, int row) {
            if (slots.length == 0) {
                for (int place = 0; place < size; place++) {
                    if (holds(items[place], key, copy, values, row)) {
                        return true;
                    }
                }
                return false;
            }
            for (int at = firstSlot(key); slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
                if (holds(items[slots[at] - 1], key, copy, values, row)) {
                    return true;
                }
            }
            return false;
        }

        void add(long item) {
            if (size == items.length) {
                grow();
            }
            items[size++] = item;
            if (slots.length > 0) {
                enter(size - 1);
            }
        }

        int firstSlot(long key) {
            return (int) (((key ^ (key >>> Integer.SIZE)) * MULTIPLIER) >>> Integer.SIZE) & (slots.length - 1);
        }

        private void grow() {
            groupBytes -= bytes();
            Heap.checkGrowth(bytes(), 2 * bytes());
            items = Arrays.copyOf(items, Math.multiplyExact(2, size));
            if (distinct && size >= MAX_SCANNED) {
                slots = new int[Math.multiplyExact(2, items.length)];
                for (int place = 0; place < size; place++) {
                    enter(place);
                }
            }
            groupBytes += bytes();
        }

        private void enter(int place) {
            int at = firstSlot(keyIn(items[place]));
            while (slots[at] != 0) {
                at = (at + 1) & (slots.length - 1);
            }
            slots[at] = place + 1;
        }

        long bytes() {
            return GROUP_BYTES + (long) Long.BYTES * items.length + (long) Integer.BYTES * slots.length;
        }
    }
}
