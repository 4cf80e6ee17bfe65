package dev.streambook.state;

import dev.streambook.data.Chunk;
import dev.streambook.data.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds all the ids that share a key: the rows of a join that have one join key, or the sessions of one user.
 *
 * <p>The members of a group form a linked list, in the order in which they were added. A group ends with its last member.
 */
public final class GroupIndex {
    /** Ends a walk over a group, and is the first member of a group that does not exist. */
    public static final int END = -1;

    private final KeyTable keys;
    private @Nullable IntervalIndex intervals;
    private int[] firstOfGroup = new int[0];
    private int[] lastOfGroup = new int[0];
    private int[] groupOf = new int[0];
    private int[] next = new int[0];
    private int[] previous = new int[0];

    public GroupIndex(List<Type> keyTypes) {
        keys = new KeyTable(keyTypes);
    }

    /** Makes each id a member of the group that the same row of {@code groupKeys} names. */
    public void add(int[] ids, Chunk groupKeys) {
        add(ids, open(groupKeys));
    }

    /** The number of each key's group. One that is new has no member yet, and must be given one. */
    public int[] open(Chunk groupKeys) {
        int[] groups = keys.findOrAdd(groupKeys);
        if (keys.idLimit() > firstOfGroup.length) {
            firstOfGroup = Arrays.copyOf(firstOfGroup, Capacity.toHold(keys.idLimit()));
            lastOfGroup = Arrays.copyOf(lastOfGroup, firstOfGroup.length);
        }
        for (int row : keys.addedRows()) {
            join(groups[row], END, END);
        }
        return groups;
    }

    /** Makes each id a member of the group with that number. */
    public void add(int[] ids, int[] groups) {
        for (int row = 0; row < ids.length; row++) {
            link(ids[row], groups[row]);
        }
    }

    /** One more than the highest number that a group has had. */
    public int groupLimit() {
        return keys.idLimit();
    }

    public Chunk keys(int[] groups) {
        return keys.keys(groups);
    }

    public int firstMember(int group) {
        return firstOfGroup[group];
    }

    /** For each key, the first member of its group. */
    public int[] firstMembers(Chunk groupKeys) {
        int[] members = keys.find(groupKeys);
        for (int row = 0; row < members.length; row++) {
            members[row] = members[row] == KeyTable.ABSENT ? END : firstOfGroup[members[row]];
        }
        return members;
    }

    /** The member after this one. */
    public int next(int id) {
        return next[id];
    }

    /** This member and all that follow it. */
    public int[] membersFrom(int first) {
        IntList members = new IntList();
        for (int id = first; id != END; id = next(id)) {
            members.add(id);
        }
        return members.toArray();
    }

    /** The members' intervals. Whoever uses them must give one to every new member. */
    public IntervalIndex intervals() {
        if (intervals == null) {
            intervals = new IntervalIndex(this);
        }
        return intervals;
    }

    int groupOf(int id) {
        return groupOf[id];
    }

    void remove(int... ids) {
        IntList emptied = new IntList();
        for (int id : ids) {
            if (intervals != null) {
                intervals.remove(id);
            }
            join(groupOf[id], previous[id], next[id]);
            if (previous[id] == END && next[id] == END) {
                emptied.add(groupOf[id]);
            }
        }
        keys.remove(emptied.toArray());
    }

    public int groupCount() {
        return keys.size();
    }

    /** The memory that the index takes. */
    public long bytes() {
        return keys.bytes()
                + Integer.BYTES * (2L * firstOfGroup.length + 3L * next.length)
                + (intervals == null ? 0 : intervals.bytes());
    }

    private void link(int id, int group) {
        if (id >= next.length) {
            next = Arrays.copyOf(next, Capacity.toHold(id));
            previous = Arrays.copyOf(previous, next.length);
            groupOf = Arrays.copyOf(groupOf, next.length);
        }
        groupOf[id] = group;
        join(group, lastOfGroup[group], id);
        join(group, id, END);
    }

    /** Makes one member follow another. Either may be the {@link #END}. */
    private void join(int group, int earlier, int later) {
        if (earlier == END) {
            firstOfGroup[group] = later;
        } else {
            next[earlier] = later;
        }
        if (later == END) {
            lastOfGroup[group] = earlier;
        } else {
            previous[later] = earlier;
        }
    }
}
