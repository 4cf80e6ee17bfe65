package dev.streambook.exec.operator.relational;

import dev.streambook.data.Chunk;
import dev.streambook.data.IntSort;
import dev.streambook.data.Lists;
import dev.streambook.data.Rows;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.plan.SortKey;
import dev.streambook.plan.expression.Expression;
import java.util.Arrays;
import java.util.List;

/** The order of an ORDER BY, over chunks that hold the values of its keys. */
public final class RowOrder {
    private final SortKey[] keys;

    public RowOrder(List<SortKey> keys) {
        this.keys = keys.toArray(new SortKey[0]);
    }

    /** Ascending, with nulls first. */
    public static List<SortKey> ascending(List<? extends Expression> expressions) {
        return Lists.map(expressions, key -> new SortKey(key, true, true));
    }

    /** What the chunks given to this order must hold. */
    public List<Expression> expressions() {
        return Arrays.stream(keys).map(SortKey::expression).toList();
    }

    /** The row numbers of a chunk, in order. Rows that tie keep their order. */
    public int[] sort(Chunk values) {
        int[] rows = Rows.range(0, values.size());
        IntSort.sort(rows, (left, right) -> compare(values, left, values, right));
        return rows;
    }

    public int compare(Chunk left, int leftRow, Chunk right, int rightRow) {
        for (int i = 0; i < keys.length; i++) {
            Vector first = left.column(i);
            Vector second = right.column(i);
            int order = Values.compare(first, leftRow, second, rightRow);
            if (order != 0) {
                // Values.compare puts null first and otherwise ascends.
                boolean hasNull = first.isNull(leftRow) || second.isNull(rightRow);
                return (hasNull ? keys[i].nullsFirst() : keys[i].ascending()) ? order : -order;
            }
        }
        return 0;
    }
}
