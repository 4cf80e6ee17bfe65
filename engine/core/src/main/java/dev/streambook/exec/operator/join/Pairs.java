package dev.streambook.exec.operator.join;

import dev.streambook.data.Chunk;
import dev.streambook.exec.expression.Selection;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A chunk's worth of pairs: an arriving row and the id of a stored row each, in the order of arrival. */
final class Pairs {
    private final int[] rows;
    private final int[] ids;
    private final Matcher.Stored side;
    private @Nullable Chunk stored;

    Pairs(int[] rows, int[] ids, Matcher.Stored side) {
        this.rows = rows;
        this.ids = ids;
        this.side = side;
    }

    int size() {
        return rows.length;
    }

    int[] rows() {
        return rows;
    }

    int[] ids() {
        return ids;
    }

    /** The stored rows, which are read when first asked for. */
    Chunk stored() {
        if (stored == null) {
            stored = side.rows(ids);
        }
        return stored;
    }

    /** These pairs, with their stored rows read now. */
    Pairs read() {
        stored();
        return this;
    }

    Pairs select(Selection chosen) {
        Pairs some = new Pairs(chosen.from(rows), chosen.from(ids), side);
        some.stored = chosen.from(stored());
        return some;
    }

    Pairs slice(int start, int end) {
        return new Pairs(Arrays.copyOfRange(rows, start, end), Arrays.copyOfRange(ids, start, end), side);
    }
}
