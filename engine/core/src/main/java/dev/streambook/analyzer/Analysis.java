package dev.streambook.analyzer;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Lists;
import dev.streambook.data.Type;
import dev.streambook.data.time.Micros;
import dev.streambook.function.Argument;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.Operation;
import dev.streambook.function.ScalarFunction;
import dev.streambook.function.TimeWords;
import dev.streambook.function.builtin.FunctionRegistry;
import dev.streambook.function.cast.Coercion;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Plans;
import dev.streambook.plan.expression.Call;
import dev.streambook.plan.expression.Cast;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.plan.expression.FunctionCall;
import dev.streambook.plan.expression.Literal;
import dev.streambook.sql.syntax.Relation;
import dev.streambook.sql.syntax.Term;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every part of one query's analysis shares: the session's catalog, and the means to build checked expressions. */
final class Analysis {
    /** How deep a tree of terms and queries may be. Every later step recurses over it, on a thread's ordinary stack. */
    static final int MAX_DEPTH = 400;

    /**
     * How many terms and steps a query may have once everything is spelt out. Some syntax repeats a part, as {@code BETWEEN}
     * does its first operand, so a short text with such parts one inside another could double at each level.
     */
    private static final int MAX_SIZE = 500_000;

    /** A step of a plan costs far more to optimise and compile than a term does. */
    private static final int TERMS_PER_STEP = 25;

    private final AnalyzerCatalog catalog;
    private final ZoneId zone;
    private @Nullable Long nowMicros;
    private int depth;
    private long size;
    private boolean hasEmbedded;

    Analysis(AnalyzerCatalog catalog) {
        this.catalog = catalog;
        this.zone = catalog.zone();
    }

    AnalyzerCatalog catalog() {
        return catalog;
    }

    ZoneId zone() {
        return zone;
    }

    /** The time at which it is first asked for. Most queries never ask, and so mean the same at any time. */
    long nowMicros() {
        if (nowMicros == null) {
            nowMicros = Micros.of(catalog.clock().instant());
        }
        return nowMicros;
    }

    void enter() {
        grow(1);
        if (++depth > MAX_DEPTH) {
            throw new AnalysisException(
                    ErrorCondition.FAILED_TO_PARSE_TOO_COMPLEX,
                    "The query has more than " + MAX_DEPTH + " operators one inside another. Split it into steps.");
        }
    }

    void leave() {
        depth--;
    }

    /** Counts one more use of an expression towards the query's size. */
    Expression repeat(Expression expression) {
        grow(1);
        expression.children().forEach(this::repeat);
        return expression;
    }

    /** A plan under new ids, counted towards the query's size. */
    Plans.Copy renew(Plan plan) {
        grow((long) TERMS_PER_STEP * plan.collect(Plan.class).size());
        return Plans.renew(plan);
    }

    private void grow(long parts) {
        size += parts;
        if (size > MAX_SIZE) {
            throw new AnalysisException(
                    ErrorCondition.FAILED_TO_PARSE_TOO_COMPLEX,
                    "Spelt out in full, the query has more than " + MAX_SIZE
                            + " parts. Give repeated values a name in a" + " subquery, and use each view fewer times.");
        }
    }

    /** Takes an analysed relation into this query. All but the first get new ids, since they may share tables with it. */
    Relation embed(Relation relation) {
        Plans.Copy copy = hasEmbedded ? renew(relation.plan()) : new Plans.Copy(relation.plan(), Map.of());
        hasEmbedded = true;
        return derive(relation, copy);
    }

    /** Whether a table or a view has been taken into the query. */
    boolean readsTables() {
        return hasEmbedded;
    }

    /** The same relation under new ids. */
    Relation copy(Relation relation) {
        return derive(relation, renew(relation.plan()));
    }

    private static Relation derive(Relation relation, Plans.Copy copy) {
        List<Relation.Column> columns = new ArrayList<>();
        for (Relation.Column column : relation.columns()) {
            Relation.Origin origin =
                    new Relation.Origin(new Term.Bound(column.attribute(), relation.id()), column.origin());
            columns.add(new Relation.Column(copy.of(column.attribute()), column.table(), column.visibility(), origin));
        }
        return new Relation(
                copy.plan(),
                copy.columns().isEmpty() ? columns : ColumnScope.keepingRepeats(relation.columns(), columns));
    }

    /** A call of a built-in function or operator. */
    Expression call(String name, Expression... arguments) {
        List<ResolvedTerm> values = Arrays.stream(arguments)
                .map(operand -> new ResolvedTerm(operand, ""))
                .toList();
        return call(FunctionRegistry.builtIn(name), values);
    }

    FunctionCall call(ScalarFunction function, List<ResolvedTerm> arguments) {
        BoundFunction bound = function.bind(describe(arguments), zone);
        return FunctionCall.of(function, bound, cast(arguments, bound.argumentTypes()));
    }

    List<Argument> describe(List<ResolvedTerm> values) {
        return Lists.map(values, this::describe);
    }

    Argument describe(ResolvedTerm value) {
        Argument argument = describe(value.expression());
        return value.name() == null ? argument : argument.named(value.name());
    }

    private Argument describe(Expression expression) {
        if (Expressions.isConstant(expression)) {
            try {
                Argument constant = Argument.constant(expression.type(), evaluate(expression));
                return expression instanceof Literal ? constant : constant.asComputed();
            } catch (StreamException failsOnlyIfReached) {
                // IF(false, 1 / 0, 1) is a good query, so the failure waits until a row gets there.
            }
        }
        return Argument.varying(expression.type(), expression.nullable());
    }

    @Nullable
    Object evaluate(Expression constant) {
        return constant instanceof Literal literal ? literal.value() : catalog.evaluate(constant);
    }

    /** The value of an argument that must be the same for every row. */
    @Nullable
    Object constant(ResolvedTerm value, Type type, String what) {
        if (!Expressions.isConstant(value.expression())) {
            throw new AnalysisException(
                    ErrorCondition.DATATYPE_MISMATCH__NON_FOLDABLE_INPUT,
                    what + " must be a constant, not " + value.text() + ".");
        }
        return evaluate(convert(value, type, what));
    }

    /** Converts a value as a function's parameter of this type would. */
    Expression convert(ResolvedTerm value, Type type, String what) {
        if (!Coercion.canCastImplicitly(value.type(), type)) {
            throw new AnalysisException(
                    ErrorCondition.DATATYPE_MISMATCH__UNEXPECTED_INPUT_TYPE,
                    what + " must be " + type.sql() + ", but " + value.withType() + ".");
        }
        return cast(value.expression(), type);
    }

    List<Expression> cast(List<ResolvedTerm> values, List<Type> types) {
        List<Expression> converted = new ArrayList<>();
        for (ResolvedTerm value : values) {
            converted.add(cast(value.expression(), types.get(converted.size())));
        }
        return converted;
    }

    Expression cast(Expression expression, Type type) {
        if (expression.type().equals(type)) {
            return expression;
        }
        if (expression instanceof Literal literal && literal.value() == null) {
            return new Literal(null, type);
        }
        return cast(expression, type, false);
    }

    /** A cast that stays in the plan even if it changes nothing. */
    Expression cast(Expression expression, Type type, boolean lenient) {
        // Unlike a typed literal, the cast of a word such as 'now' follows each batch's clock. It does in Spark too.
        Optional<BoundFunction> word = expression instanceof Literal literal && literal.value() instanceof String text
                ? TimeWords.bind(text, type)
                : Optional.empty();
        return word.<Expression>map(time -> new Call(time.name(), Operation.OTHER, time, List.of()))
                .orElseGet(() -> new Cast(expression, type, lenient, zone));
    }
}
