package dev.streambook.exec.operator.stateful;

import dev.streambook.data.LongVector;
import dev.streambook.data.StructVector;
import dev.streambook.state.IntList;
import java.util.Arrays;

/** The sessions that single rows have brought, until they are merged. Each has a number, counted from zero. */
final class PendingSessions {
    private static final int NONE = -1;

    private final IntList owners = new IntList();
    private long[] starts = new long[0];
    private long[] ends = new long[0];
    private int[] previousOfOwner = new int[0];
    /** By an owner's number, its last session. */
    private int[] lastOfOwner = new int[0];

    private int size;

    /**
     * The number of each row's session. A row shares that of its owner's last one, if the two are the same.
     *
     * @param ownerLimit more than any owner's number
     */
    int[] add(int[] ownerOfRow, int ownerLimit, StructVector windows) {
        reserve(size + ownerOfRow.length, ownerLimit);
        long[] newStarts = ((LongVector) windows.field(0)).values();
        long[] newEnds = ((LongVector) windows.field(1)).values();
        int[] numbers = new int[ownerOfRow.length];
        for (int row = 0; row < numbers.length; row++) {
            int last = lastOfOwner[ownerOfRow[row]];
            if (last == NONE) {
                owners.add(ownerOfRow[row]);
            }
            if (last == NONE || starts[last] != newStarts[row] || ends[last] != newEnds[row]) {
                starts[size] = newStarts[row];
                ends[size] = newEnds[row];
                previousOfOwner[size] = last;
                last = size++;
                lastOfOwner[ownerOfRow[row]] = last;
            }
            numbers[row] = last;
        }
        return numbers;
    }

    int size() {
        return size;
    }

    /** In the order of their first sessions. */
    int[] owners() {
        return owners.toArray();
    }

    long start(int session) {
        return starts[session];
    }

    long end(int session) {
        return ends[session];
    }

    /** Replaces the content of {@code sessions} by those of one owner, in time order. */
    void listOf(int owner, IntList sessions) {
        sessions.clear();
        for (int session = lastOfOwner[owner]; session != NONE; session = previousOfOwner[session]) {
            sessions.add(session);
        }
        sessions.reverse();
        sessions.sort(this::compare);
    }

    void clear() {
        for (int i = 0; i < owners.size(); i++) {
            lastOfOwner[owners.get(i)] = NONE;
        }
        owners.clear();
        size = 0;
    }

    private int compare(int left, int right) {
        return starts[left] != starts[right]
                ? Long.compare(starts[left], starts[right])
                : Long.compare(ends[left], ends[right]);
    }

    private void reserve(int sessionLimit, int ownerLimit) {
        if (sessionLimit > starts.length) {
            starts = Arrays.copyOf(starts, 2 * sessionLimit);
            ends = Arrays.copyOf(ends, starts.length);
            previousOfOwner = Arrays.copyOf(previousOfOwner, starts.length);
        }
        int known = lastOfOwner.length;
        if (ownerLimit > known) {
            lastOfOwner = Arrays.copyOf(lastOfOwner, ownerLimit + ownerLimit / 2);
            Arrays.fill(lastOfOwner, known, lastOfOwner.length, NONE);
        }
    }
}
