package dev.streambook.exec.compile;

import dev.streambook.data.ArrayOf;
import dev.streambook.data.Lists;
import dev.streambook.function.CostlyKernel;
import dev.streambook.function.LazyKernel;
import dev.streambook.plan.Filter;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Project;
import dev.streambook.plan.Watermark;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Call;
import dev.streambook.plan.expression.Cast;
import dev.streambook.plan.expression.Coalesce;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.plan.expression.FunctionCall;
import dev.streambook.plan.expression.GetField;
import dev.streambook.plan.expression.LambdaCall;
import dev.streambook.plan.expression.Logical;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Computes once a costly call that both a filter and the projection above it make. The optimiser leaves many such, since
 * it moves a condition below the projection that defines its columns.
 *
 * <pre>
 * Project j = from_json(v)                            Project j = shared
 * +- Filter v &lt;&gt; '' AND from_json(v).n &gt; 1     =&gt;     +- Filter shared.n &gt; 1
 *                                                        +- Project v, shared = from_json(v)
 *                                                           +- Filter v &lt;&gt; ''
 * </pre>
 *
 * <p>A call is moved only if every row that reaches its part of the condition meets it. So no row meets a call, and
 * perhaps an error, that it would have been spared.
 */
final class SharedCalls {
    private final Project project;
    private final List<Project.Item> shared = new ArrayList<>();

    SharedCalls(Project project) {
        this.project = project;
    }

    /** A plan that gives the same rows as the projection, if there is a call to share. */
    Optional<Plan> rewrite() {
        return below(project.input()).map(input -> project.withInput(input).mapExpressions(this::readingShared));
    }

    /** The columns that {@link #rewrite} has added. Wherever they pass, they come after the others. */
    List<Attribute> columns() {
        return Lists.map(shared, Project.Item::column);
    }

    /** A filter has often moved on below a watermark, and below a choice of columns. */
    private Optional<Plan> below(Plan plan) {
        if (plan instanceof Watermark watermark) {
            return below(watermark.input()).map(watermark::withInput);
        } else if (plan instanceof Project choice && choice.items().stream().allMatch(Project.Item::passes)) {
            return below(choice.input()).map(input -> Project.keeping(input, Lists.concat(choice.output(), columns())));
        }
        return plan instanceof Filter filter && Expressions.isDeterministic(filter.condition())
                ? split(filter)
                : Optional.empty();
    }

    private Optional<Plan> split(Filter filter) {
        Plan plan = filter.input();
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : Expressions.conjuncts(filter.condition())) {
            int known = shared.size();
            findCalls(condition);
            if (shared.size() > known) {
                plan = conditions.isEmpty() ? plan : new Filter(plan, Expressions.and(conditions));
                plan = Project.appending(plan, shared.subList(known, shared.size()));
                conditions.clear();
            }
            conditions.add(readingShared(condition));
        }
        return shared.isEmpty() ? Optional.empty() : Optional.of(new Filter(plan, Expressions.and(conditions)));
    }

    private void findCalls(Expression expression) {
        if (columnOf(expression).isPresent()) {
            return;
        }
        if (isWorthSharing(expression)
                && project.items().stream().anyMatch(item -> item.expression().anyMatch(expression::equals))) {
            shared.add(Project.Item.named("shared", expression));
        } else {
            alwaysEvaluated(expression).forEach(this::findCalls);
        }
    }

    private static boolean isWorthSharing(Expression expression) {
        boolean isCostly = expression instanceof LambdaCall
                || (expression instanceof Call call
                        && (call.function().kernel() instanceof CostlyKernel || call.type() instanceof ArrayOf));
        return isCostly && Expressions.isPure(expression);
    }

    private static List<Expression> alwaysEvaluated(Expression expression) {
        boolean takesAllOperands = expression instanceof Cast
                || expression instanceof GetField
                || (expression instanceof FunctionCall call && !(call.function().kernel() instanceof LazyKernel));
        if (takesAllOperands) {
            return expression.children();
        }
        return expression instanceof Logical || expression instanceof Coalesce || expression instanceof FunctionCall
                ? expression.children().subList(0, 1)
                : List.of();
    }

    private Expression readingShared(Expression expression) {
        return columnOf(expression).orElseGet(() -> expression.mapChildren(this::readingShared));
    }

    private Optional<Expression> columnOf(Expression expression) {
        for (Project.Item item : shared) {
            if (item.expression().equals(expression)) {
                return Optional.of(item.column());
            }
        }
        return Optional.empty();
    }
}
