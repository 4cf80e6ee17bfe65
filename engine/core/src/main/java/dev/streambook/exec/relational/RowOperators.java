package dev.streambook.exec.relational;

import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.exec.expression.Condition;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.Step;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Expand;
import dev.streambook.plan.Filter;
import dev.streambook.plan.FilterRows;
import dev.streambook.plan.MapRows;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Project;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The operators that treat each row on its own, and so work on a stream just as on a table. */
public final class RowOperators {
    private RowOperators() {}

    /** {@code columns} are those that the input gives, which may be fewer than its plan has. */
    public static Step project(Project plan, List<Attribute> columns) {
        List<Expression> expressions = new ArrayList<>();
        for (Project.Item item : plan.items()) {
            expressions.add(item.expression());
        }
        Projection projection = new Projection(expressions, columns);
        return (run, chunk, output) -> output.accept(projection.apply(chunk, run.context()));
    }

    public static Step filter(Filter plan) {
        Condition condition = new Condition(plan.condition(), plan.input().output());
        return keeping(plan, condition::select);
    }

    /** A filter written in Java. */
    public static Operator filter(FilterRows plan, Operator input) {
        Projection arguments = new Projection(plan.arguments(), plan.input().output());
        Step filter = keeping(plan, (chunk, context) -> {
            boolean[] kept = plan.predicate().test(arguments.apply(chunk, context));
            return Selection.where(chunk.size(), row -> kept[row]);
        });
        return notInPreviews(filter.over(input));
    }

    /** A map or a flatMap written in Java. */
    public static Operator map(MapRows plan, Operator input) {
        Projection arguments = new Projection(plan.arguments(), plan.input().output());
        return notInPreviews((run, output) -> input.run(run, chunk -> {
            Consumer<Chunk> results = plan.appends() ? added -> output.accept(chunk.beside(added)) : output;
            plan.function().apply(arguments.apply(chunk, run.context()), results);
        }));
    }

    public static Step expand(Expand plan) {
        List<Projection> projections = new ArrayList<>();
        for (List<Expression> expressions : plan.projections()) {
            projections.add(new Projection(expressions, plan.input().output()));
        }
        return (run, chunk, output) -> {
            for (Projection projection : projections) {
                output.accept(projection.apply(chunk, run.context()));
            }
        };
    }

    public static Operator union(List<Operator> inputs) {
        return (run, output) -> inputs.forEach(input -> input.run(run, output));
    }

    private static Step keeping(Plan plan, BiFunction<Chunk, EvalContext, Selection> test) {
        Schema schema = plan.schema();
        boolean streaming = plan.isStreaming();
        return (run, chunk, output) -> {
            Selection kept = test.apply(chunk, run.context());
            if (streaming) {
                run.filtered().addRest(schema, chunk, kept);
            }
            output.accept(kept.from(chunk));
        };
    }

    /** The user's code may print or count, so merely drawing a display must not call it. */
    private static Operator notInPreviews(Operator operator) {
        return (run, output) -> {
            if (!run.isPreview()) {
                operator.run(run, output);
            }
        };
    }
}
