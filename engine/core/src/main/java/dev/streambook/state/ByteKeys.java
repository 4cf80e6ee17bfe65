package dev.streambook.state;

import dev.streambook.data.Bytes;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.BytesVector;
import dev.streambook.data.Chunk;
import dev.streambook.data.Layout;
import dev.streambook.data.RowDecoder;
import dev.streambook.data.RowEncoder;
import dev.streambook.data.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keys that are byte strings: one column of text as it is, or any other columns packed by a {@link RowEncoder}.
 *
 * <p>Each key is summed up in two longs, its head and its tail. Up to fifteen bytes fit in them beside their length, so
 * most words and ids are compared and stored with no loop and no pointer to follow. For a longer key the head is a hash
 * and the tail is {@code LONG_KEY}, and the bytes are kept apart.
 */
final class ByteKeys implements KeyStore {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int PAIR_BYTES = 2 * Long.BYTES;
    private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;
    private static final long LONG_KEY = -1;
    private static final long NULL_KEY = -2;

    /** For each length of a short key, the bits of the head and of the tail that it fills. */
    private static final long[] MASKS = masks();

    private final List<Type> types;
    private final @Nullable RowEncoder encoder;
    private final ByteHeap longKeys = new ByteHeap();

    /** The head and the tail of each id. */
    private long[] stored = new long[0];

    /** The head and the tail of each row of the current chunk. */
    private long[] current = new long[0];

    private BytesVector currentBytes = new BytesBuilder(Type.BINARY, 0).build();

    ByteKeys(List<Type> types) {
        this.types = List.copyOf(types);
        encoder = types.size() == 1 && types.get(0).layout() == Layout.BYTES ? null : RowEncoder.forKeys();
    }

    @Override
    public void begin(Chunk keys, int[] hashes) {
        currentBytes = encoder == null ? (BytesVector) keys.column(0) : encoder.encode(keys);
        if (current.length < 2 * keys.size()) {
            current = new long[Capacity.toHold(2L * keys.size())];
        }
        byte[] data = currentBytes.data();
        int[] starts = currentBytes.starts();
        int[] ends = currentBytes.ends();
        boolean[] nulls = currentBytes.nulls();
        long[] pairs = current;
        for (int row = 0; row < keys.size(); row++) {
            int start = starts[row];
            int length = ends[row] - start;
            long head = 0;
            long tail;
            if (nulls != null && nulls[row]) {
                tail = NULL_KEY;
            } else if (length < PAIR_BYTES) {
                head = Bytes.wordAt(data, start) & MASKS[2 * length];
                tail = (Bytes.wordAt(data, start + Long.BYTES) & MASKS[2 * length + 1]) | (long) length << LENGTH_SHIFT;
            } else {
                head = hashBytes(data, start, start + length);
                tail = LONG_KEY;
            }
            pairs[2 * row] = head;
            pairs[2 * row + 1] = tail;
            hashes[row] = hash(head, tail);
        }
    }

    @Override
    public boolean matches(int id, int row) {
        long tail = current[2 * row + 1];
        return stored[2 * id] == current[2 * row]
                && stored[2 * id + 1] == tail
                && (tail != LONG_KEY || longKeys.matches(id, currentBytes, row));
    }

    @Override
    public void store(int id, int row) {
        if (2 * id + 1 >= stored.length) {
            stored = Arrays.copyOf(stored, Capacity.toHold(2L * id + 1));
        }
        stored[2 * id] = current[2 * row];
        stored[2 * id + 1] = current[2 * row + 1];
        if (stored[2 * id + 1] == LONG_KEY) {
            longKeys.set(id, currentBytes, row);
        }
    }

    @Override
    public int remove(int id) {
        longKeys.remove(id);
        return hash(stored[2 * id], stored[2 * id + 1]);
    }

    @Override
    public Chunk keys(int[] ids) {
        // Copying the pairs out first lets the processor wait for many of them at once.
        byte[] pairs = new byte[ids.length * PAIR_BYTES];
        for (int row = 0; row < ids.length; row++) {
            WORDS.set(pairs, row * PAIR_BYTES, stored[2 * ids[row]]);
            WORDS.set(pairs, row * PAIR_BYTES + Long.BYTES, stored[2 * ids[row] + 1]);
        }
        BytesVector keys = unpack(pairs, ids);
        return encoder == null ? new Chunk(List.of(keys), ids.length) : RowDecoder.decode(keys, types);
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * stored.length + longKeys.bytes();
    }

    private BytesVector unpack(byte[] pairs, int[] ids) {
        Type type = encoder == null ? types.get(0) : Type.BINARY;
        int[] starts = new int[ids.length];
        int[] ends = new int[ids.length];
        boolean allShort = true;
        for (int row = 0; row < ids.length; row++) {
            // The last byte of a pair is the length, which is negative for the two special tails.
            starts[row] = row * PAIR_BYTES;
            ends[row] = starts[row] + pairs[starts[row] + PAIR_BYTES - 1];
            allShort &= ends[row] >= starts[row];
        }
        if (allShort) {
            return new BytesVector(type, ids.length, pairs, starts, ends, null);
        }
        BytesBuilder keys = new BytesBuilder(type, ids.length);
        for (int row = 0; row < ids.length; row++) {
            if (ends[row] >= starts[row]) {
                keys.add(pairs, starts[row], ends[row]);
            } else if (stored[2 * ids[row] + 1] == LONG_KEY) {
                longKeys.appendTo(keys, ids[row]);
            } else {
                keys.appendNull();
            }
        }
        return keys.build();
    }

    private static long hashBytes(byte[] data, int start, int end) {
        long hash = (long) end - start;
        int last = end - Long.BYTES;
        for (int at = start; at < last; at += Long.BYTES) {
            hash = KeyStore.mix(hash ^ (long) WORDS.get(data, at));
        }
        // The last word may overlap the one before, which saves a loop over the odd bytes.
        return KeyStore.mix(hash) ^ (long) WORDS.get(data, last);
    }

    private static int hash(long head, long tail) {
        return (int) KeyStore.mix(KeyStore.mix(head) + tail);
    }

    private static long[] masks() {
        long[] masks = new long[2 * PAIR_BYTES];
        for (int length = 0; length < PAIR_BYTES; length++) {
            masks[2 * length] = Bytes.mask(length);
            masks[2 * length + 1] = Bytes.mask(length - Long.BYTES);
        }
        return masks;
    }
}
