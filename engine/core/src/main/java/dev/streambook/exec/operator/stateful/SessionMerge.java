package dev.streambook.exec.operator.stateful;

import dev.streambook.state.GroupIndex;
import dev.streambook.state.IntList;
import dev.streambook.state.IntervalIndex;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Works out which sessions become one. Stored sessions that no new one touches are never looked at. */
final class SessionMerge {
    /** Stands for the id of a session that is not stored yet. */
    static final int NEW = -1;

    private static final int OWNERS_AT_A_TIME = 1024;

    private final PendingSessions pending;

    private final IntervalIndex stored;

    private final IntList owners = new IntList();
    private final IntList storedIds = new IntList();
    private final long[] starts;
    private final long[] ends;
    private final IntList absorbed = new IntList();

    /** The values that must be added to a merged session, in time order; see {@link #partsInOrder}. */
    private final IntList parts = new IntList();

    private final IntList sessionOfPart = new IntList();

    // The new rows and the stored ids of the owner at hand, each in time order.
    private final IntList ownRows = new IntList();
    private final IntList ownIds = new IntList();
    private final IntList found = new IntList();

    /** Merges the pending sessions, one owner after another, with those stored in the owner's group. */
    SessionMerge(PendingSessions pending, GroupIndex groups) {
        this.pending = pending;

        stored = groups.intervals();
        starts = new long[pending.size()];
        ends = new long[pending.size()];
        IntBinaryOperator byStart = (left, right) -> Long.compare(stored.low(left), stored.low(right));
        int[] all = pending.owners();
        for (int i = 0; i < all.length; i++) {
            if (i % OWNERS_AT_A_TIME == 0) {
                stored.fetch(Arrays.copyOfRange(all, i, Math.min(all.length, i + OWNERS_AT_A_TIME)));
            }
            pending.listOf(all[i], ownRows);
            findTouched(groups.firstMember(all[i]), byStart);
            merge(all[i]);
        }
    }

    /** Stored sessions do not touch each other, so one takes part only if a new one touches it. */
    private void findTouched(int firstStored, IntBinaryOperator byStart) {
        ownIds.clear();
        for (int next = 0; next < ownRows.size(); ) {
            long start = pending.start(ownRows.get(next));
            long end = pending.end(ownRows.get(next++));
            while (next < ownRows.size() && pending.start(ownRows.get(next)) <= end) {
                end = Math.max(end, pending.end(ownRows.get(next++)));
            }
            stored.find(firstStored, start, end, Integer.MAX_VALUE, found);
            found.sort(byStart);
            for (int i = 0; i < found.size(); i++) {
                if (ownIds.isEmpty() || ownIds.get(ownIds.size() - 1) != found.get(i)) {
                    ownIds.add(found.get(i));
                }
            }
        }
    }

    private void merge(int owner) {
        int nextRow = 0;
        int nextId = 0;
        while (nextRow < ownRows.size() || nextId < ownIds.size()) {
            boolean isStored = nextRow == ownRows.size()
                    || (nextId < ownIds.size()
                            && stored.low(ownIds.get(nextId)) <= pending.start(ownRows.get(nextRow)));
            boolean isFirst = nextRow + nextId == 0;
            int source = isStored ? ownIds.get(nextId++) : ownRows.get(nextRow++);
            long start = isStored ? stored.low(source) : pending.start(source);
            long end = isStored ? stored.high(source) : pending.end(source);
            boolean opens = isFirst || start > ends[size() - 1];
            if (opens) {
                starts[size()] = start;
                owners.add(owner);
                storedIds.add(isStored ? source : NEW);
            }
            int session = size() - 1;
            ends[session] = opens ? end : Math.max(ends[session], end);
            // A stored session that comes first keeps its key and its values, and the others are added to it.
            if (!isStored) {
                addPart(source, session);
            } else if (!opens) {
                addPart(pending.size() + absorbed.size(), session);
                absorbed.add(source);
            }
        }
    }

    private void addPart(int row, int session) {
        parts.add(row);
        sessionOfPart.add(session);
    }

    /** How many sessions are new or have changed. */
    int size() {
        return owners.size();
    }

    /** For each of them, the number of its owner. */
    int[] owners() {
        return owners.toArray();
    }

    /** For each of them, the id of the stored session that it extends, or {@link #NEW}. */
    int[] storedIds() {
        return storedIds.toArray();
    }

    long[] starts() {
        return Arrays.copyOf(starts, size());
    }

    long[] ends() {
        return Arrays.copyOf(ends, size());
    }

    /** The stored sessions that disappear into an earlier one. */
    int[] absorbedIds() {
        return absorbed.toArray();
    }

    /** The row of each part, in a chunk of the new sessions' values followed by those of the absorbed ones. */
    int[] partsInOrder() {
        return parts.toArray();
    }

    /** For each part, the merged session that it joins. */
    int[] sessionOfPart() {
        return sessionOfPart.toArray();
    }
}
