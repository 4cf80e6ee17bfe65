package dev.streambook.exec;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Heap;
import dev.streambook.state.Retention;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fails a query that holds too much, while the heap still has room for everything else. */
public final class MemoryBudget {
    private static final int MEGABYTE = 1 << 20;

    private static final String MAKE_ROOM =
            "stop other queries, let go of large Java variables, or start Java with a larger heap (-Xmx).";

    private final long limit;
    private long held;

    /** The account that has held the most, which is the likely cause if the heap fills. */
    private @Nullable Account largest;

    private long largestBytes;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** An account for the state of a stream, with advice that follows from what lets that state go. */
    public Account forState(Supplier<Retention> retention) {
        return new Account(
                ErrorCondition.STATE_TOO_LARGE,
                "The query's state",
                () -> retention.get().advice() + ". The checkpoint still holds the last finished batch");
    }

    /** An account for rows that an operator needs all at once; {@code what} starts a sentence. */
    public Account forRows(String what) {
        return forRows(what, "Filter the rows or select fewer columns first");
    }

    /** The same, with a sentence of advice of its own, less the full stop. */
    public Account forRows(String what, String advice) {
        return new Account(ErrorCondition.QUERY_TOO_LARGE, what, () -> advice);
    }

    /** What all accounts hold now. */
    public synchronized long held() {
        return held;
    }

    /** The failure of a query that filled the heap before it reached its limit. */
    public StreamException heapFull(OutOfMemoryError cause) {
        if (largest != null && largestBytes > limit / 8) {
            return largest.heapFull(largestBytes, cause);
        }
        return new StreamException(
                ErrorCondition.OUT_OF_MEMORY,
                "The heap filled up, though this query holds little state and few rows. Either single values are very"
                        + " large, or other things fill the heap. Make the values smaller, " + MAKE_ROOM,
                cause);
    }

    /** What one operator holds. */
    public final class Account {
        private final ErrorCondition condition;
        private final String what;
        private final Supplier<String> advice;
        private long bytes;

        private Account(ErrorCondition condition, String what, Supplier<String> advice) {
            this.condition = condition;
            this.what = what;
            this.advice = advice;
        }

        /** Says how much the operator holds now, and fails if the query is then past its limit. */
        public void hold(long newBytes) {
            // A worker may be adding to one operator's state while the query's thread adds to another's.
            synchronized (MemoryBudget.this) {
                charge(newBytes);
            }
        }

        private void charge(long newBytes) {
            held += newBytes - bytes;
            boolean grew = newBytes > bytes;
            bytes = newBytes;
            if (!grew) {
                return;
            }
            if (bytes > largestBytes) {
                largest = this;
                largestBytes = bytes;
            }
            if (held > limit) {
                throw new StreamException(
                        condition,
                        what + " outgrew the " + limit / MEGABYTE + " MB that one query may hold. " + advice.get()
                                + ". A larger heap (-Xmx) raises the limit.");
            }
            if (Heap.isTooFullFor(bytes)) {
                throw heapFull(bytes, new OutOfMemoryError("The heap is nearly full"));
            }
        }

        /** Holds this much more. */
        public void add(long moreBytes) {
            hold(bytes + moreBytes);
        }

        private StreamException heapFull(long taken, OutOfMemoryError cause) {
            return new StreamException(
                    condition,
                    what + " took " + taken / MEGABYTE + " MB, and the heap has no room for more. " + advice.get()
                            + ". Or " + MAKE_ROOM,
                    cause);
        }
    }
}
