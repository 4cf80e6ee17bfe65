package dev.streambook.exec.operator.join;

import dev.streambook.data.Chunk;
import dev.streambook.data.Footprint;
import dev.streambook.parallel.OrderedTasks;
import dev.streambook.parallel.Workers;
import dev.streambook.state.IntList;
import java.util.function.Consumer;

/**
 * Lists the candidates of arriving rows as pairs, a piece at a time, so that one key with many rows does not need much
 * memory. It evaluates no expression, so a worker can find the next piece while the query's thread tests this one.
 */
final class PairSearch {

    private final int[] chosen;
    private final Candidates candidates;
    private final int limit;
    private final Matcher.Stored stored;
    private final int maxPairs;
    private final IntList withMore = new IntList();

    /** The candidates of the last row that was searched for, and how many of them are in a piece already. */
    private final IntList found = new IntList();

    private int given;
    private int searched;

    /** Searches for at most {@code limit} candidates of each chosen row of the chunk. */
    PairSearch(Chunk chunk, int[] chosen, Candidates candidates, int limit, Matcher.Stored stored) {
        this.chosen = chosen;
        this.candidates = candidates;
        this.limit = limit;
        this.stored = stored;
        maxPairs = Chunk.rowsThatFit(Footprint.widestRow(chunk) + stored.widestRow());
    }

    /** Gives every piece. The action must not change the stored rows or their indexes. */
    void forEachPiece(Workers workers, Consumer<Pairs> action) {
        OrderedTasks<Pairs> ahead = new OrderedTasks<>(workers);
        Pairs piece = next();
        while (hasMore()) {
            ahead.add(() -> workers.count() == 0 ? next() : next().read());
            try {
                action.accept(piece);
            } finally {
                // A search may change an index, so it must end even if a LIMIT has had enough.
                piece = ahead.take();
            }
        }
        if (piece.size() > 0) {
            action.accept(piece);
        }
    }

    /** The rows that reached the limit, and so may have more candidates. */
    int[] rowsWithMore() {
        return withMore.toArray();
    }

    private boolean hasMore() {
        return given < found.size() || searched < chosen.length;
    }

    private Pairs next() {
        IntList rows = new IntList();
        IntList ids = new IntList();
        while (rows.size() < maxPairs && hasMore()) {
            if (given == found.size()) {
                search(chosen[searched++]);
            }
            for (; given < found.size() && rows.size() < maxPairs; given++) {
                rows.add(chosen[searched - 1]);
                ids.add(found.get(given));
            }
        }
        return new Pairs(rows.toArray(), ids.toArray(), stored);
    }

    private void search(int row) {
        candidates.find(row, limit, found);
        given = 0;
        if (found.size() == limit) {
            withMore.add(row);
        }
    }
}
