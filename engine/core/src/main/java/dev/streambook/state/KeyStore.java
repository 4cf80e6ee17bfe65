package dev.streambook.state;

import dev.streambook.data.Chunk;
import dev.streambook.data.Layout;
import dev.streambook.data.Type;
import java.util.List;

/** Holds the keys of a {@link KeyTable} by id, and compares them with the chunk that is being looked up. */
sealed interface KeyStore permits NumberKeys, TupleKeys, ByteKeys {
    static KeyStore of(List<Type> types) {
        if (types.size() == 1 && types.get(0).layout() == Layout.LONG) {
            return new NumberKeys(types.get(0));
        }
        return NumberRows.canHold(types) ? new TupleKeys(types) : new ByteKeys(types);
    }

    /** Makes a chunk the one that row numbers refer to, and computes the hash of each of its rows. */
    void begin(Chunk keys, int[] hashes);

    /** Replaces each id that is not its row's key by {@link KeyTable#ABSENT}. */
    default void confirm(int[] ids) {
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] != KeyTable.ABSENT && !matches(ids[row], row)) {
                ids[row] = KeyTable.ABSENT;
            }
        }
    }

    boolean matches(int id, int row);

    void store(int id, int row);

    /** Lets a key go, and returns the hash that it had. */
    int remove(int id);

    Chunk keys(int[] ids);

    long bytes();

    /** Spreads the bits of a value, so that keys with a pattern do not crowd together in the table. */
    static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> Integer.SIZE);
    }
}
