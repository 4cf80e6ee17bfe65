package dev.streambook.session.repeat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What one batch has left for the next. Each item is taken at most once, and is dropped if the next batch does not. */
final class LastBatch<T> {
    /** A function that plans more than this in one batch has a loop, whose later rounds are planned as usual. */
    private static final int MAX_ITEMS = 64;

    private List<T> left = new ArrayList<>();
    private List<T> kept = new ArrayList<>();

    /** The first item from the last batch that passes the test. */
    Optional<T> take(Predicate<T> test) {
        for (int i = 0; i < left.size(); i++) {
            if (test.test(left.get(i))) {
                return Optional.of(left.remove(i));
            }
        }
        return Optional.empty();
    }

    boolean isFull() {
        return kept.size() >= MAX_ITEMS;
    }

    void keep(T item) {
        kept.add(item);
    }

    void endBatch() {
        left = kept;
        kept = new ArrayList<>();
    }
}
