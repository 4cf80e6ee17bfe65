package dev.streambook.exec.operator.stateful;

import dev.streambook.exec.expression.Projection;
import dev.streambook.plan.Aggregate;
import dev.streambook.plan.AggregateCall;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.plan.expression.Literal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an aggregation's functions read of its input. An argument or a filter that every row meets, and that gives the same
 * value on any thread, is computed here: once however many functions have it, and by a worker if there is one.
 *
 * <pre>
 * sum(price * 2), count_if(price * 2 &gt; 9), max(upper(name))      price * 2, price * 2 &gt; 9, name
 * </pre>
 */
final class MeasureInput {
    private final List<Attribute> source;
    private final Map<Expression, Attribute> columns = new LinkedHashMap<>();

    private boolean computesAll = true;

    MeasureInput(Aggregate plan) {
        source = plan.input().output();
        for (Aggregate.Measure measure : plan.measures()) {
            AggregateCall call = measure.call();
            need(call.filter(), true);
            call.arguments().forEach(argument -> need(argument, call.filter().equals(Literal.TRUE)));
        }
    }

    private void need(Expression expression, boolean ofEveryRow) {
        boolean computes =
                !(expression instanceof Attribute) && !expression.references().isEmpty();
        if (computes && ofEveryRow && Expressions.isPure(expression) && !Projection.mayGrow(expression)) {
            columns.computeIfAbsent(expression, first -> Attribute.create("computed", first.type(), first.nullable()));
        } else {
            expression.references().forEach(column -> columns.put(column, column));
            computesAll &= expression instanceof Attribute || expression instanceof Literal;
        }
    }

    List<Attribute> columns() {
        return List.copyOf(columns.values());
    }

    /** An argument or a filter, in terms of the {@link #columns}. */
    Expression read(Expression expression) {
        Attribute column = columns.get(expression);
        return column == null ? expression : column;
    }

    boolean computesAny() {
        return !columns.keySet().stream().allMatch(Attribute.class::isInstance);
    }

    /** Whether it leaves the functions nothing to evaluate. */
    boolean computesAll() {
        return computesAll;
    }

    /** Makes the columns from the input's, for one thread. */
    Projection newReader() {
        return new Projection(List.copyOf(columns.keySet()), source);
    }
}
