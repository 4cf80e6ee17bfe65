package dev.streambook.session.repeat;

import dev.streambook.data.Lists;
import dev.streambook.plan.Plan;
import dev.streambook.session.catalog.Lookup;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queries that a function had analysed in the last batch, to be put on this batch's rows if it asks for them again. */
final class RepeatedSteps {
    /**
     * All that decides a query's meaning, besides the datasets that it reads.
     *
     * @param syntax without the input, if it is a step on a dataset
     */
    private record Question(QuerySyntax syntax, List<Object> surroundings) {}

    /**
     * A query and its result, with no rows in either.
     *
     * @param inputs the ids of the datasets that it read: its own input if it has one, and then the views
     */
    private record Answer(Question question, List<String> views, List<Long> inputs, Relation result) {}

    private final BatchRows anyRows;
    private final LastBatch<Answer> answers = new LastBatch<>();

    /** For each of the last batch's datasets that this batch has made again, the new one's id. */
    private final Map<Long, Long> newIds = new HashMap<>();

    /** The ids of this batch's datasets that the next may make again, beginning with the batch's own. */
    private final List<Long> repeatable = new ArrayList<>();

    RepeatedSteps(BatchRows anyRows) {
        this.anyRows = anyRows;
    }

    void beginBatch(Relation batch) {
        newIds.clear();
        if (!repeatable.isEmpty()) {
            newIds.put(repeatable.get(0), batch.id());
        }
        repeatable.clear();
        repeatable.add(batch.id());
    }

    void endBatch() {
        answers.endBatch();
    }

    /** Analyses a step on a dataset, or a query from SQL text, unless the last batch has. */
    Relation analyze(QuerySyntax query, BatchRows rows, Lookup lookup) {
        return query instanceof QuerySyntax.Step step && step.input() instanceof QuerySyntax.Analyzed input
                ? analyze(
                        query,
                        step.withInput(new QuerySyntax.OneRow()),
                        List.of(input.relation().id()),
                        rows,
                        lookup)
                : analyze(query, query, List.of(), rows, lookup);
    }

    private Relation analyze(QuerySyntax query, QuerySyntax syntax, List<Long> own, BatchRows rows, Lookup lookup) {
        if (answers.isFull() || !repeatable.containsAll(own)) {
            return lookup.analyze(query);
        }
        Question question = new Question(syntax, lookup.surroundings());

        Optional<Answer> earlier = answers.take(answer -> readsSuccessors(answer, inputs(own, answer.views(), lookup))
                && answer.question().equals(question));
        if (earlier.isPresent()) {
            return repeat(earlier.get(), query, rows);
        }
        Relation result = lookup.analyze(query);
        List<Long> inputs = inputs(own, lookup.viewsRead(), lookup);
        if (inputs.size() == own.size() + lookup.viewsRead().size()
                && repeatable.containsAll(inputs)
                && !lookup.hasReadClock()
                && rows.areAllThatDecides(result.plan())) {
            keep(question, lookup.viewsRead(), inputs, anyRows.into(result.plan()), result);
        }
        return result;
    }

    private Relation repeat(Answer earlier, QuerySyntax query, BatchRows rows) {
        Relation old = earlier.result();
        Relation result = old.over(rows.into(old.plan()), newIds, aggregationOf(old, query));
        newIds.put(old.id(), result.id());
        keep(earlier.question(), earlier.views(), successors(earlier), old.plan(), result);
        return result;
    }

    private void keep(Question question, List<String> views, List<Long> inputs, Plan plan, Relation result) {
        Relation withoutRows =
                new Relation(plan, result.columns(), result.id(), aggregationOf(result, question.syntax()));
        answers.keep(new Answer(question, views, inputs, withoutRows));
        repeatable.add(result.id());
    }

    /** The result of {@code groupBy} holds the query that gave it, and so that query's input. */
    private static QuerySyntax.@Nullable Select aggregationOf(Relation result, QuerySyntax query) {
        return result.aggregation() == null ? null : (QuerySyntax.Select) query;
    }

    private boolean readsSuccessors(Answer earlier, List<Long> inputs) {
        return newIds.keySet().containsAll(earlier.inputs())
                && successors(earlier).equals(inputs);
    }

    private List<Long> successors(Answer earlier) {
        return Lists.map(earlier.inputs(), id -> newIds.getOrDefault(id, id));
    }

    /** A view that is not a dataset's has no id, and is left out. */
    private static List<Long> inputs(List<Long> given, List<String> views, Lookup lookup) {
        List<Long> ids = new ArrayList<>(given);
        views.forEach(view -> lookup.dataset(view).ifPresent(dataset -> ids.add(dataset.id())));
        return ids;
    }
}
