package dev.streambook.exec.operator.custom;

import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.IntSort;
import dev.streambook.data.Lists;
import dev.streambook.data.LongVector;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.plan.callback.ProcessorContext;
import dev.streambook.state.IntList;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.StoredSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One variable of a processor, for all keys. A value is one row of its table, a list has a row for each element, and a
 * map has one for each entry, so a batch saves only the elements and entries that it changed. With a time to live, each
 * row also says when it expires.
 */
abstract sealed class StateVariable {
    final ProcessorState owner;
    final BoxedTable rows;
    private final String kind;
    private final Duration timeToLive;
    private final int valueWidth;

    /** {@code subKey} tells apart the rows of one key. */
    private StateVariable(
            ProcessorState owner, String kind, String name, Schema subKey, Schema value, Duration timeToLive) {
        this.owner = owner;
        this.kind = kind;
        this.timeToLive = timeToLive;
        this.valueWidth = value.size();
        boolean expires = !timeToLive.isZero();
        rows = new BoxedTable(
                name,
                new Schema(Lists.concat(owner.keySchema().fields(), subKey.fields())),
                expires ? StoredSchema.of(value, new Field("ttlExpirationMs", Type.LONG)) : value,
                owner.keySchema().size(),
                (key, stored) -> expires ? (Long) stored.get(value.size()) : null);
    }

    final KeyedTable table() {
        return rows.table();
    }

    final String name() {
        return table().name();
    }

    final boolean expires() {
        return !timeToLive.isZero();
    }

    final String shape() {
        List<Field> key = table().keySchema().fields();
        Schema subKey = new Schema(key.subList(owner.keySchema().size(), key.size()));
        return kind + " " + name() + " (" + subKey.ddl() + ") -> ("
                + table().valueSchema().ddl() + ")";
    }

    long rowsAsSparkCounts() {
        return table().size();
    }

    /** Removes the rows whose time is up, and says how many there were. */
    int dropExpired(long now) {
        IntList expired = table().expiry().takeDue(now);
        expired.forEachSlice(table()::remove);
        owner.countRemovals(expired.size());
        return expired.size();
    }

    final List<@Nullable Object> keyWith(@Nullable Object... subKey) {
        return Lists.concat(owner.key(), Arrays.asList(subKey));
    }

    final @Nullable Object @Nullable [] read(List<@Nullable Object> key) {
        List<@Nullable Object> stored = rows.get(key);
        return stored == null ? null : withoutExpiry(stored);
    }

    final void write(List<@Nullable Object> key, @Nullable Object[] value) {
        List<@Nullable Object> stored = new ArrayList<>(Arrays.asList(value));
        if (expires()) {
            stored.add(owner.currentProcessingTime() + timeToLive.toMillis());
        }
        rows.put(key, stored);
        owner.countUpdate();
    }

    /** The current key's rows as pairs of sub-key and value, in the order of sub-keys, whatever their history. */
    final List<Map.Entry<@Nullable Object[], @Nullable Object[]>> members() {
        int[] ids = rows.members(owner.key());
        Chunk keys = table().keys(ids);
        List<List<@Nullable Object>> subKeys =
                Chunks.columns(keys, owner.keySchema().size(), keys.width()).rows();
        Chunk values = table().values(ids);
        int[] order = Rows.range(0, ids.length);
        if (Values.isOrderable(table().keySchema())) {
            IntSort.sort(order, (left, right) -> Values.compare(subKeys.get(left), subKeys.get(right)));
        }
        List<Map.Entry<@Nullable Object[], @Nullable Object[]>> members = new ArrayList<>();
        for (int row : order) {
            members.add(Map.entry(subKeys.get(row).toArray(), withoutExpiry(values.row(row))));
        }
        return members;
    }

    final void removeMembers() {
        int[] ids = rows.members(owner.key());
        table().remove(ids);
        owner.countRemovals(ids.length);
    }

    final void removeRow(List<@Nullable Object> key) {
        // Spark counts the call, whether or not there was a row.
        rows.remove(key);
        owner.countRemovals(1);
    }

    private @Nullable Object[] withoutExpiry(List<@Nullable Object> stored) {
        return stored.subList(0, valueWidth).toArray();
    }

    static final class Value extends StateVariable implements ProcessorContext.ValueVariable {
        Value(ProcessorState owner, String name, Schema value, Duration timeToLive) {
            super(owner, "value", name, Schema.of(), value, timeToLive);
        }

        @Override
        public @Nullable Object @Nullable [] get() {
            return read(owner.key());
        }

        @Override
        public void update(@Nullable Object[] value) {
            write(owner.key(), value);
        }

        @Override
        public void clear() {
            removeRow(owner.key());
        }
    }

    static final class Items extends StateVariable implements ProcessorContext.ListVariable {
        /** The key that {@code nextIndex} is for. Finding it reads the list, so that is done once for each call. */
        private @Nullable Object indexedKey;

        private long nextIndex;

        Items(ProcessorState owner, String name, Schema element, Duration timeToLive) {
            super(owner, "list", name, Schema.of(new Field("index", Type.LONG)), element, timeToLive);
        }

        @Override
        public boolean exists() {
            return rows.hasGroup(owner.key());
        }

        @Override
        public List<@Nullable Object[]> get() {
            return Lists.map(members(), Map.Entry::getValue);
        }

        @Override
        public void append(@Nullable Object[] element) {
            Object key = owner.key();
            if (indexedKey != key) {
                Chunk keys = table().keys(rows.members(owner.key()));
                long[] indexes = ((LongVector) keys.column(keys.width() - 1)).values();
                nextIndex = Arrays.stream(indexes, 0, keys.size())
                        .map(index -> index + 1)
                        .max()
                        .orElse(0);
                indexedKey = key;
            }
            write(keyWith(nextIndex++), element);
        }

        @Override
        public void clear() {
            removeMembers();
            indexedKey = null;
        }

        /** Spark stores a whole list as one row. */
        @Override
        long rowsAsSparkCounts() {
            return table().groups().groupCount();
        }
    }

    static final class Entries extends StateVariable implements ProcessorContext.MapVariable {
        Entries(ProcessorState owner, String name, Schema key, Schema value, Duration timeToLive) {
            super(owner, "map", name, key, value, timeToLive);
        }

        @Override
        public boolean exists() {
            return rows.hasGroup(owner.key());
        }

        @Override
        public @Nullable Object @Nullable [] get(@Nullable Object[] key) {
            return read(keyWith(key));
        }

        @Override
        public void put(@Nullable Object[] key, @Nullable Object[] value) {
            write(keyWith(key), value);
        }

        @Override
        public void remove(@Nullable Object[] key) {
            removeRow(keyWith(key));
        }

        @Override
        public List<Map.Entry<@Nullable Object[], @Nullable Object[]>> entries() {
            return members();
        }

        @Override
        public void clear() {
            removeMembers();
        }
    }
}
