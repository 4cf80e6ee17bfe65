package dev.streambook.exec.operator.relational;

import dev.streambook.data.Chunk;
import dev.streambook.data.Lists;
import dev.streambook.data.Schema;
import dev.streambook.exec.expression.Condition;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.Step;
import dev.streambook.plan.Expand;
import dev.streambook.plan.Filter;
import dev.streambook.plan.FilterRows;
import dev.streambook.plan.MapRows;
import dev.streambook.plan.Project;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The operators that treat each row on its own, and so work on a stream just as on a table. */
public final class RowOperators {
    /** A full chunk of so many numbers is still within its bytes. */
    private static final int MAX_NARROW_COLUMNS = Chunk.TARGET_BYTES / Chunk.TARGET_ROWS / Long.BYTES;

    private RowOperators() {}

    /** {@code columns} are those that the input gives, which may be fewer than its plan has. */
    public static Step project(Project plan, List<Attribute> columns) {
        List<Expression> expressions = Lists.map(plan.items(), Project.Item::expression);
        return project(expressions, columns);
    }

    static Step project(List<Expression> expressions, List<Attribute> columns) {
        if (expressions.size() > MAX_NARROW_COLUMNS || expressions.stream().anyMatch(Projection::mayGrow)) {
            return new SlicedStep(expressions, columns, (rest, visible) -> {
                Projection projection = new Projection(rest, visible);
                return (run, slice, scope) -> new Chunk(List.of(projection.evaluate(scope)), slice.size());
            });
        }
        Projection projection = new Projection(expressions, columns);
        if (columns.containsAll(expressions) && Set.copyOf(expressions).size() == expressions.size()) {
            // Some of the input's columns, each once, are no larger than the input.
            return (run, chunk, output) -> output.accept(projection.apply(chunk, run.context()));
        }
        return (run, chunk, output) -> projection.apply(chunk, run.context()).forEachPiece(output);
    }

    /** {@code shown} has the first columns of the input, which are those that a sample of the dropped rows shows. */
    public static Step filter(Filter plan, Schema shown) {
        List<Attribute> columns = plan.input().output();
        Keeper keeper = new Keeper(shown, plan.isStreaming());
        if (Projection.mayGrow(plan.condition())) {
            return new SlicedStep(List.of(plan.condition()), columns, (rest, visible) -> {
                Condition condition = new Condition(rest.get(0), visible);
                return (run, slice, scope) ->
                        keeper.keep(run, Chunks.columns(slice, 0, columns.size()), condition.select(scope));
            });
        }
        Condition condition = new Condition(plan.condition(), columns);
        return (run, chunk, output) -> output.accept(keeper.keep(run, chunk, condition.select(chunk, run.context())));
    }

    /** A filter written in Java. */
    public static Operator filter(FilterRows plan, Operator input) {
        Projection arguments = new Projection(plan.arguments(), plan.input().output());
        Keeper keeper = new Keeper(plan.schema(), plan.isStreaming());
        Step filter = (run, chunk, output) -> {
            boolean[] kept = plan.predicate().test(arguments.apply(chunk, run.context()));
            output.accept(keeper.keep(run, chunk, Selection.where(chunk.size(), row -> kept[row])));
        };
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
        List<Step> projections = Lists.map(
                plan.projections(),
                expressions -> project(expressions, plan.input().output()));
        return (run, chunk, output) -> {
            for (Step projection : projections) {
                projection.apply(run, chunk, output);
            }
        };
    }

    public static Operator union(List<Operator> inputs) {
        return (run, output) -> inputs.forEach(input -> input.run(run, output));
    }

    /** Takes the rows that a filter has chosen and, on a stream, counts the others. */
    private record Keeper(Schema schema, boolean streaming) {

        Chunk keep(PipelineRun run, Chunk chunk, Selection kept) {
            if (streaming) {
                run.filtered().addRest(schema, chunk, kept);
            }
            return kept.from(chunk);
        }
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
