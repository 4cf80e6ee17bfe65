package dev.streambook.state;

import dev.streambook.data.Chunk;
import dev.streambook.data.Rows;
import dev.streambook.data.Type;
import java.util.List;

/** Keys that are several whole numbers or times, such as a window and an id. */
final class TupleKeys implements KeyStore {
    private final NumberRows layout;
    private final int width;
    private long[] stored = new long[0];
    private long[] current = new long[0];

    /** Storing what {@link #confirm} has read keeps the compiler from skipping the reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    TupleKeys(List<Type> types) {
        layout = new NumberRows(types);
        width = layout.width();
    }

    @Override
    public void begin(Chunk keys, int[] hashes) {
        current = layout.withRoom(current, keys.size());
        layout.write(keys, Rows.range(0, keys.size()), current);
        for (int row = 0; row < keys.size(); row++) {
            hashes[row] = hash(current, row);
        }
    }

    /** Comparing is too long a loop for the processor to read far ahead, so a short one brings the keys into its cache. */
    @Override
    public void confirm(int[] ids) {
        long sum = 0;
        for (int row = 0; row < ids.length && stored.length > 0; row++) {
            int first = Math.max(0, ids[row]) * width;
            sum += stored[first] + stored[first + width - 1];
        }
        fetched = sum;
        KeyStore.super.confirm(ids);
    }

    @Override
    public boolean matches(int id, int row) {
        long difference = 0;
        for (int word = 0; word < width; word++) {
            difference |= stored[id * width + word] ^ current[row * width + word];
        }
        return difference == 0;
    }

    @Override
    public void store(int id, int row) {
        stored = layout.withRoom(stored, id + 1);
        System.arraycopy(current, row * width, stored, id * width, width);
    }

    @Override
    public int remove(int id) {
        return hash(stored, id);
    }

    @Override
    public Chunk keys(int[] ids) {
        return layout.read(ids, stored);
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * stored.length;
    }

    private int hash(long[] words, int place) {
        long hash = 0;
        for (int word = 0; word < width; word++) {
            hash = KeyStore.mix(hash + words[place * width + word]);
        }
        return (int) KeyStore.mix(hash);
    }
}
