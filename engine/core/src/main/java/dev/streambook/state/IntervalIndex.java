package dev.streambook.state;

import java.util.Arrays;

/**
 * Gives each member of a {@link GroupIndex} an interval, and finds the members of a group that reach into another.
 *
 * <pre>
 * members [0, 5] [8, 9] [4, 20]      find from 6 to 8      gives the second and the third
 * </pre>
 *
 * <p>A group is simply walked, until a walk passes many members in vain. It then gets a treap: a search tree by the low
 * ends, kept shallow by giving each node a rank that looks random. Each node knows the highest end below it, so a search
 * skips the branches that end too early.
 */
public final class IntervalIndex {
    private static final int NONE = -1;
    private static final int MAX_MISSES = 32;
    private static final int FETCHED_MEMBERS = 3;

    private final GroupIndex groups;
    private long[] lows = new long[0];
    private long[] highs = new long[0];

    /** When each member came, so that a tree can give them in the order of a walk. */
    private long[] arrivals = new long[0];

    private long nextArrival;
    /** Storing what {@link #fetch} has read keeps the compiler from skipping the reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    private int[] roots = new int[0];
    private int[] lefts = new int[0];
    private int[] rights = new int[0];
    private long[] highest = new long[0];

    IntervalIndex(GroupIndex groups) {
        this.groups = groups;
    }

    /** Gives an interval, with both ends included, to an id that has just joined its group. */
    public void add(int id, long low, long high) {
        if (id >= lows.length) {
            lows = Arrays.copyOf(lows, Capacity.toHold(id));
            highs = Arrays.copyOf(highs, lows.length);
            arrivals = Arrays.copyOf(arrivals, lows.length);
        }
        lows[id] = low;
        highs[id] = high;
        arrivals[id] = nextArrival++;
        if (rootOf(id) != NONE) {
            plant(id);
        }
    }

    public long low(int id) {
        return lows[id];
    }

    public long high(int id) {
        return highs[id];
    }

    public void setHigh(int id, long high) {
        boolean hasTree = rootOf(id) != NONE;
        remove(id);
        highs[id] = high;
        if (hasTree) {
            plant(id);
        }
    }

    /** Brings the members of some groups into the processor's cache, which can wait for one of each group at once. */
    public void fetch(int[] wantedGroups) {
        int[] members = new int[wantedGroups.length];
        Arrays.setAll(members, i -> groups.firstMember(wantedGroups[i]));
        long sum = 0;
        for (int depth = 0; depth < FETCHED_MEMBERS && lows.length > 0; depth++) {
            for (int i = 0; i < members.length; i++) {
                int id = Math.max(0, members[i]);
                sum += lows[id] + highs[id];
                members[i] = groups.next(id);
            }
        }
        fetched = sum;
    }

    /**
     * Lists the members whose low end is at most {@code to} and whose high end is at least {@code from}, in the order in
     * which they were added. If there are more than {@code limit}, it lists any that many of them.
     *
     * @param first the first member of the group
     */
    public void find(int first, long from, long to, int limit, IntList found) {
        found.clear();
        if (first == GroupIndex.END) {
            return;
        }
        if (rootOf(first) != NONE) {
            search(rootOf(first), from, to, limit, found);
            found.sort((left, right) -> Long.compare(arrivals[left], arrivals[right]));
            return;
        }
        int misses = 0;
        for (int id = first; id != GroupIndex.END && found.size() < limit; id = groups.next(id)) {
            if (lows[id] <= to && highs[id] >= from) {
                found.add(id);
            } else {
                misses++;
            }
        }
        if (misses > MAX_MISSES) {
            for (int id = first; id != GroupIndex.END; id = groups.next(id)) {
                plant(id);
            }
        }
    }

    void remove(int id) {
        if (rootOf(id) != NONE) {
            roots[groups.groupOf(id)] = without(rootOf(id), id);
        }
    }

    long bytes() {
        return 3L * Long.BYTES * lows.length + 2L * Long.BYTES * lefts.length + (long) Integer.BYTES * roots.length;
    }

    private int rootOf(int id) {
        return roots.length > 0 && groups.groupOf(id) < roots.length ? roots[groups.groupOf(id)] : NONE;
    }

    private void plant(int id) {
        int group = groups.groupOf(id);
        if (group >= roots.length) {
            int known = roots.length;
            roots = Arrays.copyOf(roots, Capacity.toHold(group));
            Arrays.fill(roots, known, roots.length, NONE);
        }
        if (id >= lefts.length) {
            lefts = Arrays.copyOf(lefts, lows.length);
            rights = Arrays.copyOf(rights, lows.length);
            highest = Arrays.copyOf(highest, lows.length);
        }
        roots[group] = with(roots[group], id);
    }

    private void search(int node, long from, long to, int limit, IntList found) {
        if (node == NONE || highest[node] < from) {
            return;
        }
        search(lefts[node], from, to, limit, found);
        if (lows[node] <= to && found.size() < limit) {
            if (highs[node] >= from) {
                found.add(node);
            }
            search(rights[node], from, to, limit, found);
        }
    }

    /** The tree with one more node, which rises for as long as it outranks its parent. */
    private int with(int node, int id) {
        if (node == NONE) {
            return link(NONE, id, NONE);
        }
        if (isBefore(id, node)) {
            int child = with(lefts[node], id);
            return outranks(child, node)
                    ? link(lefts[child], child, link(rights[child], node, rights[node]))
                    : link(child, node, rights[node]);
        }
        int child = with(rights[node], id);
        return outranks(child, node)
                ? link(link(lefts[node], node, lefts[child]), child, rights[child])
                : link(lefts[node], node, child);
    }

    private int without(int node, int id) {
        if (node == id) {
            return joined(lefts[node], rights[node]);
        }
        return isBefore(id, node)
                ? link(without(lefts[node], id), node, rights[node])
                : link(lefts[node], node, without(rights[node], id));
    }

    private int joined(int left, int right) {
        if (left == NONE || right == NONE) {
            return left == NONE ? right : left;
        }
        return outranks(left, right)
                ? link(lefts[left], left, joined(rights[left], right))
                : link(joined(left, lefts[right]), right, rights[right]);
    }

    private int link(int left, int node, int right) {
        lefts[node] = left;
        rights[node] = right;
        highest[node] = Math.max(highs[node], Math.max(highestIn(left), highestIn(right)));
        return node;
    }

    private long highestIn(int node) {
        return node == NONE ? Long.MIN_VALUE : highest[node];
    }

    private boolean isBefore(int id, int other) {
        return lows[id] != lows[other] ? lows[id] < lows[other] : arrivals[id] < arrivals[other];
    }

    private static boolean outranks(int id, int other) {
        return KeyStore.mix(KeyStore.mix(id)) > KeyStore.mix(KeyStore.mix(other));
    }
}
