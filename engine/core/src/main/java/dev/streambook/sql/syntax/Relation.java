package dev.streambook.sql.syntax;

import dev.streambook.data.Lists;
import dev.streambook.data.Schema;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Project;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An analysed query: its plan, and the names by which a query built on it finds the columns.
 *
 * <p>Nodes that hold Java functions need no analysis: build them on {@link #plan} and wrap the result with {@link #of}.
 *
 * @param plan may give hidden columns as well; {@link #result} does not
 * @param id tells this relation from every other, so that a self-join knows which side a column was taken from
 * @param aggregation set for the result of {@code groupBy}, because the step after it may call more aggregate functions
 */
public record Relation(Plan plan, List<Column> columns, long id, QuerySyntax.@Nullable Select aggregation) {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    /**
     * A column of the plan under a name that a query may use.
     *
     * @param table the alias that may stand before the name
     * @param origin the columns of earlier relations that this one stands for
     */
    public record Column(
            Attribute attribute,
            @Nullable String table,
            Visibility visibility,
            @Nullable Origin origin) {
        public Column(Attribute attribute, @Nullable String table) {
            this(attribute, table, Visibility.VISIBLE, null);
        }

        public String name() {
            return attribute.name();
        }

        public boolean isVisible() {
            return visibility == Visibility.VISIBLE;
        }

        public Column withAttribute(Attribute other) {
            return new Column(other, table, visibility, origin);
        }

        public Column withVisibility(Visibility other) {
            return new Column(attribute, table, other, origin);
        }
    }

    /** A column of an earlier relation, and before it the ones that it stood for in turn. */
    public record Origin(Term.Bound column, @Nullable Origin earlier) {}

    /** Who can see a column. */
    public enum Visibility {
        VISIBLE,
        /** One side's own key of a {@code USING} join: found only with its table's name. */
        QUALIFIED,
        /** A table's column that {@code *} leaves out, such as {@code _metadata}. The plan gives it once it is named. */
        HIDDEN,
        /** Left out by a select list, but still there for a following sort or filter. */
        DROPPED
    }

    public Relation(Plan plan, List<Column> columns) {
        this(plan, List.copyOf(columns), NEXT_ID.incrementAndGet(), null);
    }

    /** Every column of the plan, under its own name. */
    public static Relation of(Plan plan) {
        List<Column> columns = new ArrayList<>();
        plan.output().forEach(column -> columns.add(new Column(column, null)));
        if (plan instanceof Scan scan) {
            scan.hidden().forEach(column -> columns.add(new Column(column, null, Visibility.HIDDEN, null)));
        }
        return new Relation(plan, columns);
    }

    /** The columns that {@code SELECT *} gives. */
    public List<Attribute> output() {
        return columns.stream().filter(Column::isVisible).map(Column::attribute).toList();
    }

    public Schema schema() {
        return Attribute.schemaOf(output());
    }

    /** The plan to run: it gives exactly {@link #output}. */
    public Plan result() {
        List<Attribute> output = output();
        if (plan.output().equals(output)) {
            return plan;
        }
        if (plan instanceof Project project) {
            Map<Attribute, Project.Item> items = new HashMap<>();
            project.items().forEach(item -> items.put(item.column(), item));
            return new Project(project.input(), Lists.map(output, items::get));
        }
        return Project.keeping(plan, output);
    }

    /** A term that means this very column in any query built on this relation, whatever else has its name. */
    public Term column(Attribute attribute) {
        return new Term.Bound(attribute, id);
    }
}
