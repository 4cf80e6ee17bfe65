package dev.streambook.state;

import dev.streambook.data.IntSort;
import dev.streambook.data.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.OptionalLong;
import java.util.PriorityQueue;

/**
 * Ids ordered by the time at which they fall due, so that eviction costs nothing for the state that stays.
 *
 * <p>It is a binary heap that knows where each id is, so an id can be moved or taken out.
 */
public final class ExpiryQueue {
    private static final int IDS_AT_A_TIME = 256;
    private static final int SHARE_WORTH_A_PASS = 16;
    private static final int MIN_IDS_FOR_A_PASS = 1024;

    private long[] times = new long[0];
    private int[] ids = new int[0];

    /** For each id, its place in the heap plus one, or zero if it is not there. */
    private int[] places = new int[0];

    private int size;

    /** Sets or changes when an id falls due. */
    public void schedule(int id, long time) {
        if (id >= places.length) {
            places = Arrays.copyOf(places, Capacity.toHold(id));
        }
        if (places[id] == 0 && size == ids.length) {
            ids = Arrays.copyOf(ids, Capacity.toHold(size));
            times = Arrays.copyOf(times, ids.length);
        }
        settle(places[id] == 0 ? size++ : places[id] - 1, id, time);
    }

    /** Makes an id never fall due. */
    public void cancel(int id) {
        if (id < places.length && places[id] != 0) {
            int place = places[id] - 1;
            places[id] = 0;
            size--;
            if (place < size) {
                settle(place, ids[size], times[size]);
            }
        }
    }

    /** Takes out the ids that are due at or before {@code time}, earliest first. */
    public IntList takeDue(long time) {
        int count = countDue(0, time);
        if (count > Math.max(MIN_IDS_FOR_A_PASS, size / SHARE_WORTH_A_PASS)) {
            return takeInOnePass(time, count);
        }
        IntList due = new IntList();
        while (due.size() < count) {
            due.add(ids[0]);
            cancel(ids[0]);
        }
        return due;
    }

    /** For many ids, it is faster to sort them, and to make a new heap of the others. */
    private IntList takeInOnePass(long time, int count) {
        int[] dueIds = new int[count];
        long[] dueTimes = new long[count];
        int before = size;
        size = 0;
        for (int place = 0; place < before; place++) {
            if (times[place] <= time) {
                dueIds[place - size] = ids[place];
                dueTimes[place - size] = times[place];
                places[ids[place]] = 0;
            } else {
                settle(size++, ids[place], times[place]);
            }
        }
        IntList due = new IntList();
        due.addAll(Rows.gather(dueIds, IntSort.orderOf(dueTimes), count));
        return due;
    }

    private int countDue(int place, long time) {
        return place >= size || times[place] > time
                ? 0
                : 1 + countDue(2 * place + 1, time) + countDue(2 * place + 2, time);
    }

    public OptionalLong earliest() {
        return size == 0 ? OptionalLong.empty() : OptionalLong.of(times[0]);
    }

    /** The ids, earliest first and a few at a time. They stay in the queue, which must not change meanwhile. */
    public Iterator<int[]> inOrder() {
        // The next earliest is always a child of one that was given already.
        PriorityQueue<Integer> candidates = new PriorityQueue<>(Comparator.comparingLong(place -> times[place]));
        if (size > 0) {
            candidates.add(0);
        }
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !candidates.isEmpty();
            }

            @Override
            public int[] next() {
                IntList slice = new IntList();
                do {
                    int place = candidates.remove();
                    slice.add(ids[place]);
                    for (int child = 2 * place + 1; child <= 2 * place + 2 && child < size; child++) {
                        candidates.add(child);
                    }
                } while (hasNext() && slice.size() < IDS_AT_A_TIME);
                return slice.toArray();
            }
        };
    }

    public int size() {
        return size;
    }

    long bytes() {
        return (long) (Long.BYTES + Integer.BYTES) * ids.length + (long) Integer.BYTES * places.length;
    }

    /** Puts an id into a vacant place, or as far above or below it as the order demands. */
    private void settle(int vacant, int id, long time) {
        int place = vacant;
        while (place > 0 && times[(place - 1) / 2] > time) {
            int parent = (place - 1) / 2;
            put(place, ids[parent], times[parent]);
            place = parent;
        }
        while (place < size / 2) {
            int child = 2 * place + 1;
            if (child + 1 < size && times[child + 1] < times[child]) {
                child++;
            }
            if (times[child] >= time) {
                break;
            }
            put(place, ids[child], times[child]);
            place = child;
        }
        put(place, id, time);
    }

    private void put(int place, int id, long time) {
        ids[place] = id;
        times[place] = time;
        places[id] = place + 1;
    }
}
