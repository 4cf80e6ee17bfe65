package dev.streambook.state;

import dev.streambook.data.Chunk;
import dev.streambook.data.Heap;
import dev.streambook.data.Type;
import dev.streambook.parallel.SerialTasks;
import dev.streambook.parallel.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Numbers distinct keys from zero, so that whatever belongs to a key can live in plain arrays.
 *
 * <pre>
 * findOrAdd [to, be, or, not, to, be]  gives  [0, 1, 2, 3, 0, 1]
 * </pre>
 *
 * <p>Keys are equal as in GROUP BY, so null is a key like any other. A new key gets the lowest free id, so keys
 * that come together lie together in those arrays.
 *
 * <p>It is a hash table with linear probing. A large one spends its time waiting for memory, so a chunk is looked up in
 * several short passes, in each of which the processor can wait for many rows at once.
 */
public final class KeyTable {
    /** The id given for a key that is not in the table. */
    public static final int ABSENT = -1;

    private static final int MIN_SLOTS = 16;
    private static final int MAX_SLOTS = 1 << 30;
    /** A table with more slots than this does not stay in the processor's cache. */
    private static final int CACHED_SLOTS = 1 << 16;

    private final KeyStore store;

    /** Zero when free; otherwise a key's hash in the upper half, and its id plus one in the lower half. */
    private long[] slots;

    /** Frees the slots of removed keys. It must have finished before anything else uses the slots. */
    private final SerialTasks vacating = new SerialTasks();

    private final BitSet live = new BitSet();
    private final IntList addedRows = new IntList();
    private int[] hashes = new int[0];
    private int size;
    private int idLimit;
    /** No lower id is free. */
    private int lowestFree;

    /** Whether keys were {@linkplain #append appended}, so that the slots must be filled before the next look-up. */
    private boolean slotsAreStale;

    public KeyTable(List<Type> types) {
        this(types, 0);
    }

    /** A table that need not grow until it has this many keys. */
    public KeyTable(List<Type> types, int expectedKeys) {
        store = KeyStore.of(types);
        slots = new long[Math.max(MIN_SLOTS, 4 * Integer.highestOneBit(expectedKeys))];
    }

    /** The id of each row's key, or {@link #ABSENT}. */
    int[] find(Chunk keys) {
        return lookUp(keys, false);
    }

    /** The id of each row's key. The keys that were not there are copied in, and listed by {@link #addedRows}. */
    public int[] findOrAdd(Chunk keys) {
        addedRows.clear();
        return lookUp(keys, true);
    }

    /** Adds keys that are known to be new and all different. A table that is never searched then needs no slots. */
    int[] append(Chunk keys) {
        if (!slotsAreStale) {
            vacating.finish();
            slotsAreStale = true;
            slots = new long[MIN_SLOTS];
        }
        begin(keys);
        int[] ids = new int[keys.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = storeNew(row);
        }
        return ids;
    }

    /** The rows of the last {@link #findOrAdd} that brought a new key. */
    public int[] addedRows() {
        return addedRows.toArray();
    }

    public int size() {
        return size;
    }

    /** One more than the highest id ever given. */
    public int idLimit() {
        return idLimit;
    }

    /** The id of every key, in ascending order. */
    IntList ids() {
        IntList ids = new IntList();
        for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            ids.add(id);
        }
        return ids;
    }

    /** A copy of the keys that have these ids. */
    public Chunk keys(int[] ids) {
        return store.keys(ids);
    }

    /** Removes ids that are all different. */
    void remove(int... ids) {
        remove(ids, Workers.NONE);
    }

    /** The same, but a worker may free their slots at any time before the next look-up. The array must not change. */
    void remove(int[] ids, Workers workers) {
        int[] homes = new int[ids.length];
        for (int row = 0; row < ids.length; row++) {
            homes[row] = store.remove(ids[row]) & (slots.length - 1);
        }
        if (!slotsAreStale) {
            vacating.add(workers, () -> vacate(homes, ids));
        }
        for (int id : ids) {
            live.clear(id);
            lowestFree = Math.min(lowestFree, id);
        }
        size -= ids.length;
    }

    /** The memory that the table takes. */
    public long bytes() {
        return (long) Long.BYTES * slots.length + store.bytes() + live.size() / Byte.SIZE;
    }

    private int[] lookUp(Chunk keys, boolean add) {
        int[] ids = new int[keys.size()];
        if (keys.width() == 0 && keys.size() > 1) {
            // With no columns, every row has the same key.
            Arrays.fill(ids, lookUp(keys.slice(0, 1), add)[0]);
            return ids;
        }
        vacating.finish();
        if (slotsAreStale) {
            fillSlots();
        }
        begin(keys);
        if (slots.length > CACHED_SLOTS) {
            fetchSlots(hashes, ids);
        }
        guessByHash(ids);
        store.confirm(ids);
        probeMisses(ids, add);
        return ids;
    }

    private void begin(Chunk keys) {
        if (hashes.length < keys.size()) {
            hashes = new int[Capacity.toHold(keys.size())];
        }
        store.begin(keys, hashes);
    }

    private void fillSlots() {
        slotsAreStale = false;
        while (size() > slots.length / 2) {
            doubleSlots();
        }
        ids().forEachSlice(ids -> {
            begin(keys(ids));
            for (int row = 0; row < ids.length; row++) {
                place(slots, slotOf(hashes[row], ids[row]));
            }
        });
    }

    /** Brings the first slot of each hash into the cache. Storing what was read keeps the compiler from skipping the read. */
    private void fetchSlots(int[] wanted, int[] ids) {
        int mask = slots.length - 1;
        for (int row = 0; row < ids.length; row++) {
            ids[row] = idIn(slots[wanted[row] & mask]);
        }
    }

    /** Gives each row the id of the first key with its hash, which nearly always is its key. */
    private void guessByHash(int[] ids) {
        int mask = slots.length - 1;
        for (int row = 0; row < ids.length; row++) {
            int hash = hashes[row];
            int at = hash & mask;
            while (hashIn(slots[at]) != hash && slots[at] != 0) {
                at = (at + 1) & mask;
            }
            ids[row] = idIn(slots[at]);
        }
    }

    private void probeMisses(int[] ids, boolean add) {
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] == ABSENT) {
                ids[row] = probe(row, add);
            }
        }
    }

    /** The whole search, for a row whose guess failed. An earlier row of the chunk may have added its key since. */
    private int probe(int row, boolean add) {
        int mask = slots.length - 1;
        int at = hashes[row] & mask;
        for (; slots[at] != 0; at = (at + 1) & mask) {
            if (hashIn(slots[at]) == hashes[row] && store.matches(idIn(slots[at]), row)) {
                return idIn(slots[at]);
            }
        }
        return add ? insert(at, row) : ABSENT;
    }

    private int storeNew(int row) {
        int id = live.nextClearBit(lowestFree);
        lowestFree = id + 1;
        idLimit = Math.max(idLimit, lowestFree);
        size++;
        store.store(id, row);
        live.set(id);
        return id;
    }

    private int insert(int at, int row) {
        int id = storeNew(row);
        slots[at] = slotOf(hashes[row], id);
        addedRows.add(row);
        if (size() > slots.length / 2) {
            doubleSlots();
        }
        return id;
    }

    private void doubleSlots() {
        if (slots.length == MAX_SLOTS) {
            throw Capacity.exceeded();
        }
        Heap.checkGrowth((long) Long.BYTES * slots.length, 2L * Long.BYTES * slots.length);
        long[] doubled = new long[slots.length * 2];
        for (long slot : slots) {
            if (slot != 0) {
                place(doubled, slot);
            }
        }
        slots = doubled;
    }

    private static void place(long[] table, long slot) {
        int mask = table.length - 1;
        int at = hashIn(slot) & mask;
        while (table[at] != 0) {
            at = (at + 1) & mask;
        }
        table[at] = slot;
    }

    private void vacate(int[] homes, int[] ids) {
        fetchSlots(homes, new int[ids.length]);
        for (int row = 0; row < ids.length; row++) {
            vacate(homes[row], ids[row]);
        }
    }

    /** Frees an id's slot, and moves back each later key that had to pass over it, so that no tombstone is needed. */
    private void vacate(int home, int id) {
        int mask = slots.length - 1;
        int hole = home;
        while (idIn(slots[hole]) != id) {
            hole = (hole + 1) & mask;
        }
        for (int at = (hole + 1) & mask; slots[at] != 0; at = (at + 1) & mask) {
            int distanceFromHome = (at - hashIn(slots[at])) & mask;
            if (distanceFromHome >= ((at - hole) & mask)) {
                slots[hole] = slots[at];
                hole = at;
            }
        }
        slots[hole] = 0;
    }

    private static long slotOf(int hash, int id) {
        return (long) hash << Integer.SIZE | (id + 1);
    }

    private static int idIn(long slot) {
        return (int) slot - 1;
    }

    private static int hashIn(long slot) {
        return (int) (slot >>> Integer.SIZE);
    }
}
