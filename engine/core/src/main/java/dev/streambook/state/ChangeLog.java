package dev.streambook.state;

import java.util.Arrays;

/** Which ids the current batch has changed. Listing and forgetting them costs nothing for the other ids. */
final class ChangeLog {
    private static final byte UNTOUCHED = 0;

    /** Its key has gone. The id is in the list already, should another key take it. */
    private static final byte REMOVED = 1;

    private static final byte CHANGED = 2;

    /** Its key came in this batch, so no earlier version of the table has it. */
    private static final byte ADDED = 3;

    private byte[] marks = new byte[0];
    private final IntList touched = new IntList();

    void reserve(int idLimit) {
        if (idLimit > marks.length) {
            marks = Arrays.copyOf(marks, Capacity.toHold(idLimit));
        }
    }

    void added(int[] ids) {
        for (int id : ids) {
            mark(id, ADDED);
        }
    }

    void changed(int[] ids) {
        for (int id : ids) {
            if (marks[id] == UNTOUCHED) {
                mark(id, CHANGED);
            }
        }
    }

    /** Notes removals, and returns those whose key was there before this batch. */
    IntList removed(int[] ids) {
        IntList wereThere = new IntList();
        for (int id : ids) {
            if (marks[id] != ADDED) {
                wereThere.add(id);
            }
            mark(id, REMOVED);
        }
        return wereThere;
    }

    /** The ids that were added or changed and are still there, in the order in which they were first touched. */
    IntList upserts() {
        IntList ids = new IntList();
        for (int i = 0; i < touched.size(); i++) {
            if (marks[touched.get(i)] != REMOVED) {
                ids.add(touched.get(i));
            }
        }
        return ids;
    }

    int size() {
        return touched.size();
    }

    void clear() {
        while (!touched.isEmpty()) {
            marks[touched.removeLast()] = UNTOUCHED;
        }
    }

    long bytes() {
        return marks.length + touched.bytes();
    }

    private void mark(int id, byte mark) {
        if (marks[id] == UNTOUCHED) {
            touched.add(id);
        }
        marks[id] = mark;
    }
}
