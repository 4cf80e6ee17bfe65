package dev.streambook.state;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Chunk;
import dev.streambook.data.ChunkBuilder;
import dev.streambook.data.Heap;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.parallel.Workers;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table that every stateful operator keeps its state in: keys, their values, and what this batch did to them.
 *
 * <p>An operator finds the ids of a chunk's keys once, and then works with the ids. It may also order them by
 * {@linkplain #expiry() expiry} and gather them into {@linkplain #groups() groups}. Neither index is saved: the
 * operator's {@link Indexer} rebuilds both from the rows.
 */
public final class KeyedTable implements StateTable {
    /** Enters rows that have just been loaded into the table's indexes. */
    @FunctionalInterface
    public interface Indexer {
        void index(int[] ids, Chunk keys, Chunk values);
    }

    /** A row whose arrays are shorter than this is saved whole, which costs little and is simpler to read. */
    private static final int MIN_LENGTH_FOR_ADDITIONS = 128;

    private final String name;
    private final Schema keySchema;
    private final KeyTable keys;
    private final ValueStore values;
    private final ChangeLog changes = new ChangeLog();
    private final ExpiryQueue expiry = new ExpiryQueue();
    private final Indexer indexer;
    private @Nullable ChunkBuilder removedKeys;
    private @Nullable GroupIndex groups;

    public KeyedTable(String name, Schema keySchema, ValueStore values, Indexer indexer) {
        this.name = name;
        this.keySchema = keySchema;
        this.keys = new KeyTable(keySchema.types());
        this.values = values;
        this.indexer = indexer;
    }

    /** Gives the table its {@link #groups()}. The operator must then add every new id to one. */
    public KeyedTable groupedBy(List<Type> groupKeyTypes) {
        groups = new GroupIndex(groupKeyTypes);
        return this;
    }

    /** Forgets the last batch's changes. */
    public void startBatch() {
        values.growing().ifPresent(growing -> changedIds().forEachSlice(growing::markSaved));
        changes.clear();
        removedKeys = null;
    }

    /** The id of each key, or {@link KeyTable#ABSENT}. */
    public int[] find(Chunk wanted) {
        return keys.find(wanted);
    }

    /** The id of each key. Keys that were not there are added, and listed by {@link #addedRows}. */
    public int[] findOrAdd(Chunk wanted) {
        int[] ids = admit(wanted);
        int[] added = keys.addedRows();
        changes.added(Rows.gather(ids, added, added.length));
        return ids;
    }

    /** Adds keys that are known to be new and all different, which is faster than to look for them. */
    public int[] append(Chunk newKeys) {
        int[] ids = keys.append(newKeys);
        reserve();
        changes.added(ids);
        return ids;
    }

    /** The rows of the last {@link #findOrAdd} that brought a new key. */
    public int[] addedRows() {
        return keys.addedRows();
    }

    /** Replaces the values of ids that are all different. */
    public void write(int[] ids, Chunk newValues) {
        values.write(ids, newValues);
        changes.changed(ids);
    }

    /** Notes that the operator has changed these values in place. */
    public void markChanged(int[] ids) {
        changes.changed(ids);
    }

    /** Removes ids that are all different, also from the indexes. */
    public void remove(int[] ids) {
        remove(ids, Workers.NONE);
    }

    /** The same, but a worker tidies the hash table, at any time before the next look-up. The array must not change. */
    public void remove(int[] ids, Workers workers) {
        int[] saved = changes.removed(ids).toArray();
        if (removedKeys == null) {
            removedKeys = new ChunkBuilder(keySchema.types(), saved.length);
        }
        removedKeys.appendAll(keys.keys(saved));
        forget(ids, workers);
    }

    public Chunk keys(int[] ids) {
        return keys.keys(ids);
    }

    public Chunk values(int[] ids) {
        return values.read(ids);
    }

    public IntList allIds() {
        return keys.ids();
    }

    /** The ids that this batch has added or changed. */
    public IntList changedIds() {
        return changes.upserts();
    }

    /** How many ids this batch has added, changed or removed. */
    public int touchedCount() {
        return changes.size();
    }

    public ExpiryQueue expiry() {
        return expiry;
    }

    public GroupIndex groups() {
        return Objects.requireNonNull(groups, "The table was made without groups");
    }

    /** The memory that the table takes. */
    public long bytes() {
        return keys.bytes() + values.bytes() + changes.bytes() + expiry.bytes() + (groups == null ? 0 : groups.bytes());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schema keySchema() {
        return keySchema;
    }

    @Override
    public Schema valueSchema() {
        return values.schema();
    }

    @Override
    public long size() {
        return keys.size();
    }

    @Override
    public void forEachRemoval(Consumer<Chunk> consumer) {
        if (removedKeys != null) {
            Chunk all = removedKeys.build();
            for (int start = 0; start < all.size(); start += Chunk.TARGET_ROWS) {
                consumer.accept(all.slice(start, Math.min(all.size(), start + Chunk.TARGET_ROWS)));
            }
        }
    }

    @Override
    public void forEachUpsert(Consumer<Chunk> consumer) {
        giveRows(changedIds(), consumer);
    }

    @Override
    public void forEachChange(Consumer<Chunk> upserts, Consumer<Additions> additions) {
        if (values.growing().isEmpty()) {
            forEachUpsert(upserts);
            return;
        }
        GrowingValues growing = values.growing().orElseThrow();
        IntList whole = new IntList();
        IntList grown = new IntList();
        for (int id : changedIds().toArray()) {
            (growing.savedLength(id) < MIN_LENGTH_FOR_ADDITIONS ? whole : grown).add(id);
        }
        giveRows(whole, upserts);
        grown.forEachSlice(ids -> {
            Additions gains = growing.additions(ids);
            keys(ids).beside(gains.rows()).forEachPiece(rows -> additions.accept(gains.withRows(rows)));
        });
    }

    @Override
    public void forEachRow(Consumer<Chunk> consumer) {
        giveRows(allIds(), consumer);
    }

    private void giveRows(IntList wanted, Consumer<Chunk> consumer) {
        int rows = Chunk.rowsThatFit(bytes() / Math.max(1, keys.idLimit()));
        wanted.forEachSlice(rows, ids -> keys(ids).beside(values(ids)).forEachPiece(consumer));
    }

    @Override
    public void load(Chunk rows) {
        Chunk loadedKeys = rows.select(Rows.range(0, keySchema.size()));
        Chunk loadedValues = rows.select(Rows.range(keySchema.size(), rows.width()));
        // Removing first keeps a replaced row from being in the indexes twice.
        unload(loadedKeys);
        int[] ids = admit(loadedKeys);
        values.write(ids, loadedValues);
        finishLoading(ids, loadedKeys, loadedValues);
    }

    @Override
    public void extend(Additions additions) {
        int[] found = keys.find(additions.rows().select(Rows.range(0, keySchema.size())));
        int[] present = IntStream.range(0, found.length)
                .filter(row -> found[row] != KeyTable.ABSENT)
                .toArray();
        int[] ids = Rows.gather(found, present, present.length);
        Chunk gains = additions
                .rows()
                .select(Rows.range(keySchema.size(), additions.rows().width()))
                .gather(present, present.length);
        values.extend(ids, additions.withRows(gains));
        unindex(ids);
        finishLoading(ids, keys(ids), gains);
    }

    private void finishLoading(int[] ids, Chunk loadedKeys, Chunk loadedValues) {
        values.growing().ifPresent(growing -> growing.markSaved(ids));
        indexer.index(ids, loadedKeys, loadedValues);
        if (Heap.isTooFullFor(bytes())) {
            throw noRoomToLoad();
        }
    }

    public static StreamException noRoomToLoad() {
        return new StreamException(
                ErrorCondition.STATE_TOO_LARGE,
                "The heap has no room to load the state from the checkpoint. A running query holds a copy of its own,"
                        + " so stop the queries that are running, or start Java with a larger heap (-Xmx).");
    }

    @Override
    public void unload(Chunk unwanted) {
        IntList present = new IntList();
        for (int id : keys.find(unwanted)) {
            if (id != KeyTable.ABSENT) {
                present.add(id);
            }
        }
        forget(present.toArray());
    }

    private int[] admit(Chunk wanted) {
        int[] ids = keys.findOrAdd(wanted);
        reserve();
        return ids;
    }

    private void reserve() {
        values.reserve(keys.idLimit());
        changes.reserve(keys.idLimit());
    }

    /** Removes ids without noting a change, because no checkpoint is to hear of it. */
    public void forget(int[] ids) {
        forget(ids, Workers.NONE);
    }

    private void forget(int[] ids, Workers workers) {
        values.clear(ids);
        keys.remove(ids, workers);
        unindex(ids);
    }

    private void unindex(int[] ids) {
        for (int id : ids) {
            expiry.cancel(id);
        }
        if (groups != null) {
            groups.remove(ids);
        }
    }
}
