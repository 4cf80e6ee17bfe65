package dev.streambook.session.repeat;

import dev.streambook.plan.LeafPlan;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.session.catalog.Lookup;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The queries that a function had analysed in the last batch, as templates for this one.
 *
 * <pre>
 * a = batch.where("n &gt; 1")     is kept as     where("n &gt; 1") on the template of the batch
 * b = a.select("n")                           select("n") on the template of a
 * </pre>
 */
final class RepeatedSteps {
    /**
     * A query, and all that decided its meaning.
     *
     * @param syntax without the input, if it is a step on a dataset
     * @param inputs the ids of the templates that it read: its own input's if it has one, and then those of the views
     */
    private record Analysed(
            QuerySyntax syntax, List<Object> surroundings, List<String> views, List<Long> inputs, Relation template) {}

    private final LastBatch<Analysed> steps = new LastBatch<>();

    void endBatch() {
        steps.endBatch();
    }

    /** Analyses a step on a dataset, or a query from SQL text, unless the last batch has. */
    Relation analyze(QuerySyntax query, Counterparts batch, Lookup lookup) {
        if (steps.isFull()) {
            return lookup.analyze(query);
        }
        return query instanceof QuerySyntax.Step step && step.input() instanceof QuerySyntax.Analyzed input
                ? analyze(query, step.withInput(new QuerySyntax.OneRow()), List.of(input.relation()), batch, lookup)
                : analyze(query, query, List.of(), batch, lookup);
    }

    private Relation analyze(
            QuerySyntax query, QuerySyntax syntax, List<Relation> own, Counterparts batch, Lookup lookup) {
        List<Object> surroundings = lookup.surroundings();
        Optional<Analysed> earlier =
                steps.take(step -> templatesOf(own, step.views(), batch, lookup).equals(Optional.of(step.inputs()))
                        && step.syntax().equals(syntax)
                        && step.surroundings().equals(surroundings));
        if (earlier.isPresent()) {
            steps.keep(earlier.get());
            return batch.instance(earlier.get().template(), query);
        }
        Relation result = lookup.analyze(query);
        Optional<List<Long>> inputs = templatesOf(own, lookup.viewsRead(), batch, lookup);
        if (inputs.isPresent() && !lookup.hasReadClock() && followsFrom(batch.rows(), result.plan())) {
            steps.keep(new Analysed(
                    syntax, surroundings, lookup.viewsRead(), inputs.get(), batch.template(result, syntax)));
        }
        return result;
    }

    /** The ids of the templates of some datasets and views, if each has one. */
    private static Optional<List<Long>> templatesOf(
            List<Relation> datasets, List<String> views, Counterparts batch, Lookup lookup) {
        List<Long> ids = new ArrayList<>();
        datasets.forEach(dataset -> batch.templateOf(dataset).ifPresent(ids::add));
        views.forEach(view -> lookup.dataset(view).flatMap(batch::templateOf).ifPresent(ids::add));
        return ids.size() == datasets.size() + views.size() ? Optional.of(ids) : Optional.empty();
    }

    /** Whether a plan reads these rows and no others, and draws no random values, which each batch must do anew. */
    private static boolean followsFrom(BatchRows rows, Plan plan) {
        for (Plan node : plan.collect(Plan.class)) {
            boolean readsOthers = node instanceof LeafPlan && !(node instanceof Scan scan && rows.equals(scan.table()));
            if (readsOthers || !node.expressions().stream().allMatch(Expressions::isDeterministic)) {
                return false;
            }
        }
        return true;
    }
}
