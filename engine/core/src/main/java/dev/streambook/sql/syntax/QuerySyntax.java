package dev.streambook.sql.syntax;

import dev.streambook.plan.JoinType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query as written: each SQL clause, and each method of a dataset, is one of these. */
public sealed interface QuerySyntax {
    /** A query that does one thing to another, as most methods of a dataset do. */
    sealed interface Step extends QuerySyntax {
        QuerySyntax input();

        /** The same step on other rows. */
        Step withInput(QuerySyntax other);
    }

    /** A dataset that is analysed already. It may appear any number of times, as in a self-join. */
    record Analyzed(Relation relation) implements QuerySyntax {}

    /**
     * A table, a view or a common table expression, by name.
     *
     * @param mustStream true for {@code STREAM(name)}
     * @param options those of {@code WITH (key = value)}, for reading a stored table
     * @param asOf an earlier state of a stored table
     */
    record Table(
            List<String> name,
            @Nullable TextPosition position,
            boolean mustStream,
            Map<String, String> options,
            @Nullable AsOf asOf)
            implements QuerySyntax {
        public Table(List<String> name, @Nullable TextPosition position) {
            this(name, position, false, Map.of(), null);
        }

        /** The name as a message gives it. */
        public String written() {
            return String.join(".", name);
        }
    }

    /** {@code VERSION AS OF moment}, or else {@code TIMESTAMP AS OF moment}. */
    record AsOf(boolean isVersion, Term moment) {}

    /** A query with {@code IDENTIFIER(...)} in it, which can be read once its names are known. */
    record Template(Function<ComputedNames, QuerySyntax> complete) implements QuerySyntax {}

    /** The one row, with no columns, that a {@code SELECT} with no {@code FROM} reads. */
    record OneRow() implements QuerySyntax {}

    /** {@code VALUES (1, 'a'), (2, 'b')}. */
    record InlineTable(List<List<Term>> rows, @Nullable TextPosition position) implements QuerySyntax {}

    /** {@code range(10)}, or a generator in {@code FROM}. */
    record TableFunction(Term.Call call) implements QuerySyntax {}

    /** {@code input AS name (columns)}, and {@code Dataset.alias}. A subquery may have no name, and columns may keep theirs. */
    record Alias(
            QuerySyntax input,
            @Nullable String name,
            List<String> columns,
            @Nullable TextPosition position) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Alias(other, name, columns, position);
        }

        public Alias(QuerySyntax input, @Nullable String name, List<String> columns) {
            this(input, name, columns, null);
        }
    }

    /** {@code WITH definitions body}. */
    record With(List<Definition> definitions, boolean recursive, QuerySyntax body) implements QuerySyntax {
        /** The same definitions, for another body. */
        public With around(QuerySyntax other) {
            return new With(definitions, recursive, other);
        }
    }

    /** One common table expression. */
    record Definition(
            String name,
            List<String> columns,
            QuerySyntax query,
            OptionalInt maxRounds,
            @Nullable TextPosition position) {}

    /**
     * A select list, with the clauses that share its names. It aggregates if it has a grouping or calls an aggregate
     * function. {@code groupBy(keys).agg(calls)} lists the keys among the items too.
     *
     * @param fromSql whether integers and aliases in the grouping refer to the items, as they do in SQL text
     */
    record Select(
            QuerySyntax input,
            List<Term> items,
            @Nullable Grouping grouping,
            @Nullable Term having,
            @Nullable Term qualify,
            Map<String, WindowSyntax> windows,
            boolean distinct,
            boolean fromSql)
            implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Select(other, items, grouping, having, qualify, windows, distinct, fromSql);
        }

        /** {@code Dataset.select}, or with a grouping {@code agg}. */
        public Select(QuerySyntax input, List<Term> items, @Nullable Grouping grouping) {
            this(input, items, grouping, null, null, Map.of(), false, false);
        }
    }

    /** {@code WHERE}, and {@code Dataset.filter}. */
    record Where(QuerySyntax input, Term condition) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Where(other, condition);
        }
    }

    /** The rows of a bounded table that pass a random draw. */
    record Sample(QuerySyntax input, Term draw) implements QuerySyntax {}

    /**
     * {@code ORDER BY}, and {@code Dataset.sort}.
     *
     * @param fromSql whether integers are positions and {@code ALL} means every column, as they do in SQL text
     */
    record OrderBy(QuerySyntax input, List<Term> keys, boolean fromSql) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new OrderBy(other, keys, fromSql);
        }
    }

    /** {@code LIMIT} and {@code OFFSET}; either may be absent. */
    record Slice(
            QuerySyntax input,
            @Nullable Term limit,
            @Nullable Term offset) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Slice(other, limit, offset);
        }
    }

    /**
     * A join. With no criteria every pair matches.
     *
     * @param lateral whether the right side may read the columns of the left
     */
    record Joined(
            QuerySyntax left,
            QuerySyntax right,
            JoinType type,
            @Nullable Criteria criteria,
            boolean lateral) implements QuerySyntax {}

    /** How the rows of a join match. */
    sealed interface Criteria {}

    /** {@code ON condition}. */
    record On(Term condition) implements Criteria {}

    /** {@code USING (columns)}. */
    record Using(List<String> columns, @Nullable TextPosition position) implements Criteria {}

    /** {@code NATURAL}: using every name that both sides have. */
    record Natural() implements Criteria {}

    /** {@code UNION}, {@code INTERSECT} or {@code EXCEPT}, by position; {@code all} keeps duplicates. */
    record SetOperation(
            SetOperator operator,
            QuerySyntax left,
            QuerySyntax right,
            boolean all,
            @Nullable TextPosition position) implements QuerySyntax {}

    /** The three set operations. */
    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /** {@code Dataset.unionByName}. */
    record UnionByName(QuerySyntax left, QuerySyntax right, boolean allowMissingColumns) implements QuerySyntax {}

    /** {@code LATERAL VIEW [OUTER] generator(...) alias AS columns}. */
    record LateralView(
            QuerySyntax input,
            Term.Call generator,
            boolean outer,
            @Nullable String alias,
            List<String> columns) implements QuerySyntax {}

    /**
     * {@code PIVOT (aggregates FOR columns IN (values))}. A value may be {@link Term.Aliased}.
     *
     * @param keys what to group by; if null, as in SQL, every column that the pivot does not read
     */
    record Pivot(QuerySyntax input, @Nullable List<Term> keys, Term column, List<Term> values, List<Term> aggregates)
            implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Pivot(other, keys, column, values, aggregates);
        }
    }

    /**
     * {@code UNPIVOT (valueNames FOR labelName IN (groups))}.
     *
     * @param keys the columns to keep; if null, as in SQL, those in no group
     * @param groups what becomes a row each; if null, each column that is not a key
     */
    record Unpivot(
            QuerySyntax input,
            @Nullable List<Term> keys,
            @Nullable List<UnpivotGroup> groups,
            String labelName,
            List<String> valueNames,
            boolean keepNulls)
            implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Unpivot(other, keys, groups, labelName, valueNames, keepNulls);
        }
    }

    /** The columns that fill one unpivoted row, and its label if that is not made from their names. */
    record UnpivotGroup(List<Term> columns, @Nullable String label) {}

    /** {@code withColumn(s)}: replaces the columns that have these names, and appends the others. */
    record WithColumns(QuerySyntax input, List<Term.Aliased> columns) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new WithColumns(other, columns);
        }
    }

    /** The input of a pipe operator, which unlike a dataset's next step cannot reach columns that were dropped. */
    record Piped(QuerySyntax input) implements QuerySyntax {}

    /** The pipe operator {@code SET column = value}: the column must exist. */
    record Assign(QuerySyntax input, Term.Name column, Term value) implements QuerySyntax {}

    /** {@code drop}: each term is a name or a dataset's column. Those that are absent are ignored. */
    record Drop(QuerySyntax input, List<Term> columns) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Drop(other, columns);
        }
    }

    /** {@code withColumn(s)Renamed}, from old name to new, applied in order. Those that are absent are ignored. */
    record Rename(QuerySyntax input, List<Map.Entry<String, String>> names) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new Rename(other, names);
        }
    }

    /** {@code toDF(names)}: a new name for every column. */
    record RenameAll(QuerySyntax input, List<String> names) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new RenameAll(other, names);
        }
    }

    /** {@code dropDuplicates} and {@code dropDuplicatesWithinWatermark}. No columns means all of them. */
    record DropDuplicates(QuerySyntax input, List<String> columns, boolean withinWatermark) implements Step {
        @Override
        public Step withInput(QuerySyntax other) {
            return new DropDuplicates(other, columns, withinWatermark);
        }
    }

    /** {@code withWatermark}, and SQL's {@code WATERMARK column DELAY OF interval}. */
    record WithWatermark(QuerySyntax input, Term eventTime, Duration delay) implements QuerySyntax {}
}
