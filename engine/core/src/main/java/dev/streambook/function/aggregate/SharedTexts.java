package dev.streambook.function.aggregate;

import dev.streambook.data.BytesVector;
import dev.streambook.data.Chunk;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import java.util.Arrays;

/**
 * Lets many sets hold one copy of a text in a {@link ValuePool}. Sets mostly draw on few texts, such as countries, and
 * these then take little room and stay in the processor's cache.
 *
 * <p>It remembers only the first text for each slot that a hash leads to. So a text may still be in the pool twice, but
 * millions of different ones cost no second look-up in a large table.
 */
public final class SharedTexts {
    /** The handle of a text that was not found. */
    public static final int UNKNOWN = -1;

    /** More texts than this would not stay in the cache, and comparing with one would cost more than another copy. */
    private static final int MAX_SLOTS = 1 << 14;

    private static final int SLOTS_PER_TEXT = 4;

    /** A checkpoint holds each set's own copy, so sharing long texts would let it outgrow the memory limit by far. */
    private static final int MAX_TEXT_BYTES = 100;

    private final ValuePool pool;

    /** Zero, or a text's hash above its handle plus one.  */
    private long[] slots = new long[16];

    /** For each handle, how many sets hold it. */
    private int[] holders = new int[0];

    public SharedTexts(ValuePool pool) {
        this.pool = pool;
    }

    /** The handle of a copy of one row's text, or {@link #UNKNOWN}. */
    public int find(int hash, Vector texts, int row) {
        long slot = slots[placeOf(hash)];
        int handle = (int) slot - 1;
        boolean found = (int) (slot >>> Integer.SIZE) == hash
                && handle != UNKNOWN
                && Values.compare(pool.values(), pool.place(handle), texts, row) == 0;
        return found ? handle : UNKNOWN;
    }

    /** One more set holds the text that {@link #find} has just looked for. Returns its handle, which may be new. */
    public int hold(int found, int hash, Chunk source, int row) {
        int handle = found == UNKNOWN ? add(hash, source, row) : found;
        holders[handle]++;
        return handle;
    }

    /** A text goes with its last holder. */
    public void release(int handle, int hash) {
        if (--holders[handle] == 0) {
            pool.release(handle);
            if ((int) slots[placeOf(hash)] - 1 == handle) {
                slots[placeOf(hash)] = 0;
            }
        }
    }

    /** The memory that it takes beside the pool's. */
    public long sizeInBytes() {
        return (long) Long.BYTES * slots.length + (long) Integer.BYTES * holders.length;
    }

    private int add(int hash, Chunk source, int row) {
        int handle = pool.add(source, row);
        if (handle == holders.length) {
            holders = Arrays.copyOf(holders, AccumulatorCapacity.grown(handle + 1));
        }
        if (handle > slots.length / SLOTS_PER_TEXT && slots.length < MAX_SLOTS) {
            long[] old = slots;
            slots = new long[2 * old.length];
            Arrays.stream(old).filter(slot -> slot != 0).forEach(this::remember);
        }
        if (((BytesVector) source.column(0)).length(row) <= MAX_TEXT_BYTES) {
            remember((long) hash << Integer.SIZE | (handle + 1));
        }
        return handle;
    }

    private void remember(long slot) {
        int place = placeOf((int) (slot >>> Integer.SIZE));
        if (slots[place] == 0) {
            slots[place] = slot;
        }
    }

    private int placeOf(int hash) {
        return hash & (slots.length - 1);
    }
}
