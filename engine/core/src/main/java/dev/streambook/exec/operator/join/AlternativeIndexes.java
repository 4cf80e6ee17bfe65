package dev.streambook.exec.operator.join;

import dev.streambook.data.Chunk;
import dev.streambook.data.Lists;
import dev.streambook.data.Rows;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Join;
import dev.streambook.plan.JoinKeys;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.plan.expression.Logical;
import dev.streambook.state.GroupIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An index for each branch of an OR in the condition of a join with a table. Under {@code a.phone = b.phone OR a.mail =
 * b.mail}, a row's candidates are those with its phone and those with its mail.
 */
final class AlternativeIndexes {
    private final List<Branch> branches;

    private AlternativeIndexes(List<Branch> branches) {
        this.branches = branches;
    }

    /** Present if the condition has an OR in which every branch narrows the search. */
    static Optional<AlternativeIndexes> of(Join plan) {
        List<Expression> conditions = Expressions.conjuncts(plan.condition());
        List<Expression> common =
                conditions.stream().filter(JoinRange::canIndex).toList();
        for (Expression condition : conditions) {
            List<List<Expression>> alternatives = Lists.map(
                    disjuncts(condition),
                    part -> Expressions.conjuncts(part).stream()
                            .filter(JoinRange::canIndex)
                            .toList());
            if (alternatives.size() > 1 && alternatives.stream().allMatch(own -> new Branch(plan, own).narrows())) {
                return Optional.of(new AlternativeIndexes(
                        Lists.map(alternatives, own -> new Branch(plan, Lists.concat(own, common)))));
            }
        }
        return Optional.empty();
    }

    private static List<Expression> disjuncts(Expression condition) {
        return condition instanceof Logical logical && logical.operator() == Logical.Operator.OR
                ? Lists.concat(disjuncts(logical.left()), disjuncts(logical.right()))
                : List.of(condition);
    }

    /** Indexes the whole table, unless a branch {@linkplain JoinRange#ahead fails} on one of its rows. */
    Optional<Loaded> load(Chunk table, EvalContext context) {
        List<GroupIndex> indexes = branches.stream()
                .flatMap(branch -> branch.load(table, context).stream())
                .toList();
        return indexes.size() == branches.size() ? Optional.of(new Loaded(indexes)) : Optional.empty();
    }

    /** The indexes of one reading of the table. */
    final class Loaded {
        private final List<GroupIndex> indexes;

        private Loaded(List<GroupIndex> indexes) {
            this.indexes = indexes;
        }

        Optional<Candidates> candidates(Chunk rows, EvalContext context) {
            List<Candidates> found = new ArrayList<>();
            for (int i = 0; i < branches.size(); i++) {
                branches.get(i).candidates(rows, context, indexes.get(i)).ifPresent(found::add);
            }
            return found.size() == branches.size() ? Optional.of(Candidates.anyOf(found)) : Optional.empty();
        }

        long bytes() {
            return indexes.stream().mapToLong(GroupIndex::bytes).sum();
        }
    }

    private static final class Branch {
        private final JoinKey leftKey;
        private final JoinKey rightKey;
        private final Optional<JoinRange> range;

        Branch(Join plan, List<Expression> conditions) {
            JoinKeys keys = JoinKeys.of(plan.withCondition(Expressions.and(conditions)));
            leftKey = new JoinKey(keys, JoinKeys.Pair::left, plan.left());
            rightKey = new JoinKey(keys, JoinKeys.Pair::right, plan.right());
            range = JoinRange.overTable(keys.rest(), plan.left(), plan.right());
        }

        boolean narrows() {
            return !leftKey.expressions().isEmpty() || range.isPresent();
        }

        Optional<GroupIndex> load(Chunk table, EvalContext context) {
            return rightKey.ahead(table, context).map(keys -> {
                GroupIndex index = new GroupIndex(rightKey.types());
                int[] ids = Rows.range(0, table.size());
                index.add(ids, keys);
                range.ifPresent(bounds -> JoinRange.enter(ids, bounds.intervals(table, context), index.intervals()));
                return index;
            });
        }

        Optional<Candidates> candidates(Chunk rows, EvalContext context, GroupIndex index) {
            return leftKey.ahead(rows, context)
                    .map(keys -> Candidates.of(rows, context, leftKey.firstCandidates(keys, index), index, range));
        }
    }
}
