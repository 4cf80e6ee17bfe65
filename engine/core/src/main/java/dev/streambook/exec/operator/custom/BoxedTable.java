package dev.streambook.exec.operator.custom;

import dev.streambook.data.Chunk;
import dev.streambook.data.IntSort;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.state.GroupIndex;
import dev.streambook.state.KeyTable;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.PackedValues;
import dev.streambook.state.StoredSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A state table that is used one boxed row at a time, as the user's code uses state. */
final class BoxedTable {
    private final KeyedTable table;
    private final List<Type> keyTypes;
    private final List<Type> valueTypes;
    private final int groupWidth;
    private final ExpiryRule expiry;

    /** Says from a row when it falls due, in milliseconds; null if it never does. */
    @FunctionalInterface
    interface ExpiryRule {
        @Nullable
        Long dueAt(List<@Nullable Object> key, List<@Nullable Object> value);
    }

    /** If the keys have more than {@code groupWidth} columns, rows can be found by the first that many. */
    BoxedTable(String name, Schema keys, Schema values, int groupWidth, ExpiryRule expiry) {
        this.keyTypes = keys.types();
        this.valueTypes = values.types();
        this.groupWidth = groupWidth;
        this.expiry = expiry;
        table = new KeyedTable(
                name, StoredSchema.of(keys), new PackedValues(StoredSchema.of(values)), this::indexLoaded);
        if (groupWidth < keys.size()) {
            table.groupedBy(keyTypes.subList(0, groupWidth));
        }
    }

    KeyedTable table() {
        return table;
    }

    @Nullable
    List<@Nullable Object> get(List<@Nullable Object> key) {
        int[] ids = table.find(chunkOf(keyTypes, key));
        return ids[0] == KeyTable.ABSENT ? null : table.values(ids).row(0);
    }

    void put(List<@Nullable Object> key, List<@Nullable Object> value) {
        Chunk keys = chunkOf(keyTypes, key);
        Chunk values = chunkOf(valueTypes, value);
        int[] ids = table.findOrAdd(keys);
        if (table.addedRows().length > 0) {
            addToGroups(ids, keys);
        }
        table.write(ids, values);
        schedule(ids[0], key, value);
    }

    void remove(List<@Nullable Object> key) {
        int[] ids = table.find(chunkOf(keyTypes, key));
        if (ids[0] != KeyTable.ABSENT) {
            table.remove(ids);
        }
    }

    boolean hasGroup(List<@Nullable Object> group) {
        return firstMember(group) != GroupIndex.END;
    }

    /** The ids of the rows whose keys start with these values. */
    int[] members(List<@Nullable Object> group) {
        return table.groups().membersFrom(firstMember(group));
    }

    /** The keys that are due by a time: earliest first, and then in the order of keys, so that a replay agrees. */
    List<List<@Nullable Object>> takeDue(long time) {
        int[] ids = table.expiry().takeDue(time).toArray();
        List<List<@Nullable Object>> keys = table.keys(ids).rows();
        List<List<@Nullable Object>> values = table.values(ids).rows();
        long[] times = new long[ids.length];
        Arrays.setAll(times, row -> Objects.requireNonNull(expiry.dueAt(keys.get(row), values.get(row))));
        boolean orderable = Values.isOrderable(table.keySchema());
        int[] order = Rows.range(0, ids.length);
        IntSort.sort(
                order,
                (left, right) -> times[left] == times[right] && orderable
                        ? Values.compare(keys.get(left), keys.get(right))
                        : Long.compare(times[left], times[right]));
        return Arrays.stream(order).mapToObj(keys::get).toList();
    }

    private int firstMember(List<@Nullable Object> group) {
        return table.groups().firstMembers(chunkOf(keyTypes.subList(0, groupWidth), group))[0];
    }

    private void indexLoaded(int[] ids, Chunk keys, Chunk values) {
        addToGroups(ids, keys);
        for (int row = 0; row < ids.length; row++) {
            schedule(ids[row], keys.row(row), values.row(row));
        }
    }

    private void addToGroups(int[] ids, Chunk keys) {
        if (groupWidth < keys.width()) {
            table.groups().add(ids, Chunks.columns(keys, 0, groupWidth));
        }
    }

    private void schedule(int id, List<@Nullable Object> key, List<@Nullable Object> value) {
        Long due = expiry.dueAt(key, value);
        if (due == null) {
            table.expiry().cancel(id);
        } else {
            table.expiry().schedule(id, due);
        }
    }

    private static Chunk chunkOf(List<Type> types, List<@Nullable Object> row) {
        return Chunk.ofRows(types, List.of(row));
    }
}
