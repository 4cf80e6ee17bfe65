package dev.streambook.plan;

import dev.streambook.data.Chunk;
import dev.streambook.data.Lists;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Operations on whole plans. */
public final class Plans {
    private Plans() {}

    /**
     * A plan that computes the same under new column ids, so that it can stand in one tree beside the original.
     *
     * @param columns the new column for each that the original makes
     */
    public record Copy(Plan plan, Map<Attribute, Attribute> columns) {
        /** The copy of a column, as it looks at that place in the plan. A column from outside the plan stays itself. */
        public Attribute of(Attribute original) {
            Attribute copy = columns.get(original);
            return copy == null ? original : original.withIdOf(copy);
        }

        /** One node under the new ids, over the inputs that it has. */
        public Plan rename(Plan node) {
            return renameMade(node.mapExpressions(this::in), this);
        }

        private List<Attribute> of(List<Attribute> originals) {
            return Lists.map(originals, this::of);
        }

        private Expression in(Expression expression) {
            return expression instanceof Attribute column ? of(column) : expression.mapChildren(this::in);
        }
    }

    public static Copy renew(Plan plan) {
        Map<Attribute, Attribute> columns = new HashMap<>();
        for (Plan node : plan.collect(Plan.class)) {
            node.output().forEach(column -> columns.computeIfAbsent(column, Attribute::renewed));
            if (node instanceof Scan scan) {
                scan.hidden().forEach(column -> columns.computeIfAbsent(column, Attribute::renewed));
            }
        }
        return new Copy(rename(plan, columns), columns);
    }

    private static Plan rename(Plan plan, Map<Attribute, Attribute> columns) {
        Copy names = new Copy(plan, columns);
        return plan.transformUp(names::rename);
    }

    /** Whether two plans take the same steps, as two analyses of one text do. */
    public static boolean equalButForIds(Plan first, Plan second) {
        List<Attribute> own = everyColumn(first);
        List<Attribute> others = everyColumn(second);
        if (own.size() != others.size()) {
            return false;
        }
        Map<Attribute, Attribute> columns = new HashMap<>();
        IntStream.range(0, own.size()).forEach(i -> columns.put(others.get(i), own.get(i)));
        return comparable(first).equals(comparable(rename(second, columns)));
    }

    private static List<Attribute> everyColumn(Plan plan) {
        return plan.collect(Plan.class).stream()
                .flatMap(node -> node.output().stream())
                .toList();
    }

    /** Chunks compare by identity, so their rows become literals. Columns that are not read do not count. */
    private static Plan comparable(Plan plan) {
        return plan.transformUp(node -> {
            if (node instanceof Scan scan) {
                return new Scan(scan.table(), scan.fields(), scan.output());
            }
            if (!(node instanceof LocalRows rows)) {
                return node;
            }
            List<List<Expression>> cells = new ArrayList<>();
            for (Chunk chunk : rows.chunks()) {
                IntStream.range(0, chunk.size())
                        .forEach(row -> cells.add(chunk.columns().stream()
                                .<Expression>map(column -> new Literal(column.get(row), column.type()))
                                .toList()));
            }
            return new Expand(new LocalRows(List.of(), List.of()), cells, rows.output());
        });
    }

    /** The columns that a subquery reads from the query around it: those that none of its own nodes provides. */
    public static Set<Attribute> outerReferences(Plan plan) {
        Set<Attribute> found = new LinkedHashSet<>();
        plan.expressions().forEach(expression -> found.addAll(expression.references()));
        for (Plan input : plan.inputs()) {
            input.output().forEach(found::remove);
        }
        for (Plan input : plan.inputs()) {
            found.addAll(outerReferences(input));
        }
        return found;
    }

    /** Renames the columns that a node makes, as opposed to those that it reads. */
    private static Plan renameMade(Plan node, Copy copy) {
        if (node instanceof Scan scan) {
            return new Scan(scan.table(), scan.fields(), copy.of(scan.output()), copy.of(scan.hidden()));
        } else if (node instanceof LocalRows rows) {
            return new LocalRows(copy.of(rows.output()), rows.chunks());
        } else if (node instanceof Range range) {
            return new Range(copy.of(range.column()), range.start(), range.end(), range.step());
        } else if (node instanceof Project project) {
            return new Project(
                    project.input(),
                    Lists.map(project.items(), item -> new Project.Item(copy.of(item.column()), item.expression())));
        } else if (node instanceof Generate old) {
            return new Generate(
                    old.input(), old.name(), old.generator(), old.arguments(), old.outer(), copy.of(old.generated()));
        } else if (node instanceof Expand expand) {
            return new Expand(expand.input(), expand.projections(), copy.of(expand.output()));
        } else if (node instanceof Aggregate aggregate) {
            return new Aggregate(
                    aggregate.input(),
                    aggregate.keys(),
                    Lists.map(
                            aggregate.measures(),
                            measure -> new Aggregate.Measure(copy.of(measure.column()), measure.call())),
                    aggregate.isDistinct());
        } else if (node instanceof WindowProjection window) {
            return new WindowProjection(
                    window.input(),
                    window.partitionBy(),
                    window.orderBy(),
                    Lists.map(
                            window.items(),
                            item -> new WindowProjection.Item(copy.of(item.column()), item.function())));
        } else if (node instanceof Union union) {
            return new Union(union.inputs(), copy.of(union.output()));
        } else if (node instanceof Join join && join.mark() != null) {
            return new Join(join.left(), join.right(), join.type(), join.condition(), copy.of(join.mark()));
        } else if (node instanceof Recursion old) {
            return new Recursion(
                    old.name(), old.anchor(), old.step(), old.maxRounds(), old.maxRows(), copy.of(old.output()));
        } else if (node instanceof Recursion.Previous previous) {
            return new Recursion.Previous(previous.name(), copy.of(previous.output()));
        } else if (node instanceof MapRows old) {
            return new MapRows(
                    old.input(), old.name(), old.function(), old.arguments(), copy.of(old.results()), old.appends());
        } else if (node instanceof MapGroups groups) {
            return new MapGroups(groups.rows(), groups.initialState(), groups.logic(), copy.of(groups.output()));
        } else if (node instanceof Filter
                || node instanceof FilterRows
                || node instanceof Observe
                || node instanceof Sort
                || node instanceof Limit
                || node instanceof Deduplicate
                || node instanceof Watermark
                || node instanceof Join) {
            return node;
        }
        throw new IllegalStateException("Cannot rename the columns of " + node.getClass());
    }
}
