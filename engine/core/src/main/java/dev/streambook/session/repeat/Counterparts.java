package dev.streambook.session.repeat;

import dev.streambook.data.Lists;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Plans;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import dev.streambook.sql.syntax.Term;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Ties the datasets of one batch to their templates, which have no rows and last from batch to batch. Each batch has
 * column ids of its own, as if it had been analysed, so that a join can tell two batches apart.
 */
final class Counterparts {
    /** What stands for the nodes, columns and relations of one side on the other. */
    private static final class Way {
        final BatchRows rows;
        final IdentityHashMap<Plan, Plan> nodes = new IdentityHashMap<>();
        final Map<Attribute, Attribute> columns = new HashMap<>();
        final Map<Long, Long> relations = new HashMap<>();

        Way(BatchRows rows) {
            this.rows = rows;
        }
    }

    private final Way toBatch;
    private final Way toTemplate;

    Counterparts(BatchRows batchRows, BatchRows templateRows) {
        toBatch = new Way(batchRows);
        toTemplate = new Way(templateRows);
    }

    BatchRows rows() {
        return toBatch.rows;
    }

    /** This batch's dataset for a template. {@code query} is what asks for it. */
    Relation instance(Relation template, QuerySyntax query) {
        return move(template, query, toBatch, toTemplate);
    }

    /** A template for one of this batch's datasets. {@code query} is what made it, less its input. */
    Relation template(Relation dataset, QuerySyntax query) {
        return move(dataset, query, toTemplate, toBatch);
    }

    Plan template(Plan plan) {
        return move(plan, toTemplate, toBatch);
    }

    /** The id of a dataset's template, if it has one. */
    Optional<Long> templateOf(Relation dataset) {
        return Optional.ofNullable(toTemplate.relations.get(dataset.id()));
    }

    boolean hasTemplate(Plan node) {
        return toTemplate.nodes.containsKey(node);
    }

    private static Relation move(Relation relation, QuerySyntax query, Way there, Way back) {
        Relation moved = new Relation(
                move(relation.plan(), there, back),
                Lists.map(
                        relation.columns(),
                        column -> new Relation.Column(
                                move(column.attribute(), there, back),
                                column.table(),
                                column.visibility(),
                                move(column.origin(), there, back))));
        there.relations.put(relation.id(), moved.id());
        back.relations.put(moved.id(), relation.id());
        // The result of groupBy holds the query that gave it, and so that query's input.
        return relation.aggregation() == null
                ? moved
                : new Relation(moved.plan(), moved.columns(), moved.id(), (QuerySyntax.Select) query);
    }

    private static Plan move(Plan node, Way there, Way back) {
        Plan known = there.nodes.get(node);
        if (known != null) {
            return known;
        }
        Plan overMoved = node instanceof Scan scan
                ? new Scan(there.rows, scan.fields(), scan.output())
                : node.mapInputs(input -> move(input, there, back));
        node.output().forEach(column -> move(column, there, back));
        Plan moved = new Plans.Copy(node, there.columns).rename(overMoved);
        there.nodes.put(node, moved);
        back.nodes.put(moved, node);
        return moved;
    }

    private static Attribute move(Attribute column, Way there, Way back) {
        Attribute moved = there.columns.computeIfAbsent(column, Attribute::renewed);
        back.columns.putIfAbsent(moved, column);
        return column.withIdOf(moved);
    }

    private static Relation.@Nullable Origin move(Relation.@Nullable Origin origin, Way there, Way back) {
        if (origin == null) {
            return null;
        }
        long id = origin.column().relationId();
        return new Relation.Origin(
                new Term.Bound(move(origin.column().column(), there, back), there.relations.getOrDefault(id, id)),
                move(origin.earlier(), there, back));
    }
}
