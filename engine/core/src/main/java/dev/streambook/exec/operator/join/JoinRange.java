package dev.streambook.exec.operator.join;

import dev.streambook.api.StreamException;
import dev.streambook.data.Chunk;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.IntSort;
import dev.streambook.data.Layout;
import dev.streambook.data.LongVector;
import dev.streambook.data.Rows;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Plan;
import dev.streambook.plan.expression.Comparison;
import dev.streambook.plan.expression.Expression;
import dev.streambook.state.IntervalIndex;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The inequalities of a join condition that an {@link IntervalIndex} can answer: at most one that bounds a value of the
 * stored row from above, and one from below.
 *
 * <pre>
 * condition                                   a stored row's interval    an arriving row looks
 * stored.t BETWEEN new.t AND new.t + 2        [t, t]                     from t to t + 2
 * new.v BETWEEN stored.low AND stored.high    [low, high]                from v to v
 * </pre>
 *
 * <p>It only narrows the search. The {@link Matcher} still tests the whole condition on what is found.
 */
final class JoinRange {
    /** {@code stored < arriving} if it is an upper bound, and otherwise {@code stored > arriving}. */
    private record Inequality(Expression stored, Expression arriving, boolean isUpper, boolean allowsEqual) {}

    private final Optional<RangeEnd> upper;
    private final Optional<RangeEnd> lower;

    private JoinRange(Optional<Inequality> upper, Optional<Inequality> lower, Plan arriving, Plan stored) {
        this.upper = upper.map(bound -> new RangeEnd(bound, arriving, stored));
        this.lower = lower.map(bound -> new RangeEnd(bound, arriving, stored));
    }

    /** For stored rows that come batch by batch, which can be ordered only by numbers and times. */
    static Optional<JoinRange> overStream(List<Expression> conditions, Plan arriving, Plan stored) {
        return of(conditions, arriving, stored, RangeEnd::isNumber);
    }

    /** For a table, whose rows all get their {@link #intervals} at once. */
    static Optional<JoinRange> overTable(List<Expression> conditions, Plan arriving, Plan stored) {
        return of(conditions, arriving, stored, Values::isOrderable);
    }

    private static Optional<JoinRange> of(
            List<Expression> conditions, Plan arriving, Plan stored, Predicate<Type> canOrder) {
        List<Inequality> all = conditions.stream()
                .flatMap(condition -> inequality(condition, arriving, stored).stream())
                .filter(bound -> canOrder.test(bound.stored().type()))
                .toList();
        Optional<Inequality> upper = best(all, true);
        Optional<Inequality> lower = best(all, false);
        return all.isEmpty() ? Optional.empty() : Optional.of(new JoinRange(upper, lower, arriving, stored));
    }

    private static Optional<Inequality> inequality(Expression condition, Plan arriving, Plan stored) {
        if (!(condition instanceof Comparison comparison)
                || comparison.operator().isEquality()
                || comparison.left().type().layout()
                        != comparison.right().type().layout()
                || !canIndex(comparison)) {
            return Optional.empty();
        }
        boolean isLess = comparison.operator().direction() < 0;
        boolean allowsEqual = comparison.operator().holdsForEqualValues();
        return Stream.of(
                        new Inequality(comparison.left(), comparison.right(), isLess, allowsEqual),
                        new Inequality(comparison.right(), comparison.left(), !isLess, allowsEqual))
                .filter(bound -> reads(bound.stored(), stored) && reads(bound.arriving(), arriving))
                .findFirst();
    }

    /** Whether an expression may be computed ahead of time for every row, with the same result and in little memory. */
    static boolean canIndex(Expression expression) {
        return !JoinKey.mayReadClock(expression) && !Projection.mayGrow(expression);
    }

    private static boolean reads(Expression expression, Plan side) {
        return !expression.references().isEmpty() && side.output().containsAll(expression.references());
    }

    /** Two bounds on the same column enclose a range, so they rule out more than others do, and times most of all. */
    private static Optional<Inequality> best(List<Inequality> all, boolean isUpper) {
        Comparator<Inequality> byWorth = Comparator.<Inequality, Boolean>comparing(
                        bound -> all.stream().anyMatch(other -> enclose(bound, other)))
                .thenComparing(bound -> bound.stored().type() == Type.TIMESTAMP);
        return all.stream().filter(bound -> bound.isUpper() == isUpper).max(byWorth);
    }

    private static boolean enclose(Inequality first, Inequality second) {
        return first.isUpper() != second.isUpper()
                && (first.stored().references().equals(second.stored().references())
                        || first.arriving()
                                .references()
                                .equals(second.arriving().references()));
    }

    /** The low and the high end of the interval of each row that is to be stored. */
    Chunk intervals(Chunk rows, EvalContext context) {
        long[] lows = upper.flatMap(end -> end.ofStored(rows, context)).orElseGet(() -> all(rows, Long.MIN_VALUE));
        long[] highs = lower.flatMap(end -> end.ofStored(rows, context)).orElseGet(() -> all(rows, Long.MAX_VALUE));
        return new Chunk(List.of(Chunks.longs(Type.LONG, lows), Chunks.longs(Type.LONG, highs)), rows.size());
    }

    /** Gives stored rows their {@link #intervals}. */
    static void enter(int[] ids, Chunk intervals, IntervalIndex index) {
        long[] lows = ((LongVector) intervals.column(0)).values();
        long[] highs = ((LongVector) intervals.column(1)).values();
        for (int row = 0; row < ids.length; row++) {
            index.add(ids[row], lows[row], highs[row]);
        }
    }

    /** The stored rows that have an arriving row's key, given the first of them, and lie in its range. */
    Candidates candidates(Chunk rows, EvalContext context, int[] firstMembers, IntervalIndex index) {
        long[] from = lower.flatMap(end -> end.ofArriving(rows, context)).orElseGet(() -> all(rows, Long.MIN_VALUE));
        long[] to = upper.flatMap(end -> end.ofArriving(rows, context)).orElseGet(() -> all(rows, Long.MAX_VALUE));
        return (row, limit, ids) -> index.find(firstMembers[row], from[row], to[row], limit, ids);
    }

    private static long[] all(Chunk rows, long value) {
        long[] values = new long[rows.size()];
        Arrays.fill(values, value);
        return values;
    }

    /**
     * Computes expressions for all rows, unless one fails. An earlier part of the condition may have kept that row from
     * it, as in {@code d <> 0 AND x < 1 / d}, so it is left to the test of the whole condition to fail or not.
     */
    static Optional<Chunk> ahead(Projection expressions, Chunk rows, EvalContext context) {
        try {
            return Optional.of(expressions.apply(rows, context));
        } catch (StreamException perhapsNeverReached) {
            return Optional.empty();
        }
    }

    /** Turns the two sides of an inequality into longs that have the same order. */
    private static final class RangeEnd {
        private final Inequality bound;
        private final Projection stored;
        private final Projection arriving;

        /** A table's values in order, if they are not numbers. A value then counts as its place among them. */
        private Vector sorted;

        RangeEnd(Inequality bound, Plan arrivingSide, Plan storedSide) {
            this.bound = bound;
            stored = new Projection(List.of(bound.stored()), storedSide.output());
            arriving = new Projection(List.of(bound.arriving()), arrivingSide.output());
            sorted = Vector.of(bound.stored().type(), List.of());
        }

        static boolean isNumber(Type type) {
            return type.layout() == Layout.LONG || type.layout() == Layout.DOUBLE;
        }

        Optional<long[]> ofStored(Chunk rows, EvalContext context) {
            return ahead(stored, rows, context).map(result -> {
                Vector values = result.column(0);
                if (!isNumber(values.type())) {
                    int[] order = Rows.range(0, rows.size());
                    IntSort.sort(order, (left, right) -> Values.compare(values, left, values, right));
                    sorted = values.gather(order, order.length);
                }
                return ordinals(result, bound.isUpper() ? Long.MAX_VALUE : Long.MIN_VALUE, 0);
            });
        }

        Optional<long[]> ofArriving(Chunk rows, EvalContext context) {
            int inwards = bound.isUpper() ? -1 : 1;
            long ofNull = bound.isUpper() ? Long.MIN_VALUE : Long.MAX_VALUE;
            return ahead(arriving, rows, context)
                    .map(result -> ordinals(result, ofNull, bound.allowsEqual() ? 0 : inwards));
        }

        /** A null matches nothing, so {@code ofNull} is the end that rules out most. */
        private long[] ordinals(Chunk result, long ofNull, int shift) {
            Vector values = result.column(0);
            long[] ordinals = new long[result.size()];
            for (int row = 0; row < ordinals.length; row++) {
                long ordinal = values.isNull(row) ? ofNull : ordinal(values, row);
                ordinals[row] = ordinal == ofNull ? ofNull : ordinal + shift;
            }
            return ordinals;
        }

        private long ordinal(Vector values, int row) {
            if (values instanceof LongVector longs) {
                return longs.values()[row];
            }
            if (values instanceof DoubleVector doubles) {
                // Adding zero turns -0.0 into 0.0, and the bits of negative numbers count the wrong way.
                long bits = Double.doubleToLongBits(doubles.values()[row] + 0.0);
                return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
            }
            int low = 0;
            for (int high = sorted.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (Values.compare(sorted, middle, values, row) < 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            // The even numbers are for values that lie between those of the table.
            return 2L * low + (low < sorted.size() && Values.compare(sorted, low, values, row) == 0 ? 1 : 0);
        }
    }
}
