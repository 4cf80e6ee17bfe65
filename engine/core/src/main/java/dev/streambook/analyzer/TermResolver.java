package dev.streambook.analyzer;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Lists;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.function.GeneratorFunction;
import dev.streambook.function.cast.Casts;
import dev.streambook.plan.Plan;
import dev.streambook.plan.SortKey;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.ExpressionPrinter;
import dev.streambook.plan.expression.Literal;
import dev.streambook.spi.option.Nearest;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import dev.streambook.sql.syntax.Term;
import dev.streambook.sql.syntax.WindowSyntax;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the terms of one clause. Calls are the business of {@link CallResolver}. */
final class TermResolver {
    private static final Set<String> CALLS_WITHOUT_PARENTHESES =
            Set.of("current_date", "current_time", "current_timestamp", "current_user", "session_user", "user");

    private final QueryAnalyzer query;
    private final Analysis analysis;
    private final ClausePlan stage;
    private final ColumnScope input;
    private final Map<String, WindowSyntax> namedWindows;
    private final LambdaResolver lambdas;
    private final NameResolver names;
    private final boolean underNot;

    /** The clause, if it is one in which Spark calls no function from SQL. */
    private final @Nullable String closedClause;

    /** A resolver for a clause whose names are those of its input. */
    TermResolver(QueryAnalyzer query, ClausePlan stage, ColumnScope input, Map<String, WindowSyntax> namedWindows) {
        this.query = query;
        this.analysis = query.analysis();
        this.stage = stage;
        this.input = input;
        this.namedWindows = namedWindows;
        this.lambdas = new LambdaResolver();
        this.underNot = false;
        this.closedClause = null;
        this.names = input.orElse(stage.timeWindows().names());
    }

    private TermResolver(TermResolver base, NameResolver names, LambdaResolver lambdas, boolean underNot) {
        this(base, names, lambdas, underNot, base.closedClause);
    }

    private TermResolver(
            TermResolver base,
            NameResolver names,
            LambdaResolver lambdas,
            boolean underNot,
            @Nullable String closedClause) {
        this.closedClause = closedClause;
        this.underNot = underNot;
        this.query = base.query;
        this.analysis = base.analysis;
        this.stage = base.stage;
        this.input = base.input;
        this.namedWindows = base.namedWindows;
        this.lambdas = lambdas;
        this.names = names;
    }

    Analysis analysis() {
        return analysis;
    }

    ClausePlan stage() {
        return stage;
    }

    ColumnScope input() {
        return input;
    }

    NameResolver names() {
        return names;
    }

    /** The columns of the query around this one. */
    ColumnScope outerInput() {
        return query.outerInput();
    }

    LambdaResolver lambdas() {
        return lambdas;
    }

    Map<String, WindowSyntax> namedWindows() {
        return namedWindows;
    }

    /** The same clause with other names, such as the aliases of the select list as well. */
    TermResolver withNames(NameResolver other) {
        return new TermResolver(this, other, lambdas, underNot);
    }

    TermResolver withLambdas(LambdaResolver other) {
        return new TermResolver(this, names, other, underNot);
    }

    FunctionArguments functionArguments() {
        return query.functionArguments();
    }

    /** For a clause in which Spark calls no function from SQL. A query that did could not be taken there. */
    TermResolver withoutSqlFunctions(String clause) {
        return new TermResolver(this, names, lambdas, underNot, clause);
    }

    void requireSqlFunctionsAllowed(String function) {
        if (!lambdas.isOutermost()) {
            throw new AnalysisException(
                    ErrorCondition.UNSUPPORTED_FEATURE__LAMBDA_FUNCTION_WITH_SQL_UDF,
                    "A lambda cannot call " + function
                            + ", a function from SQL. Write its body out here, or make a function of the whole array.");
        } else if (closedClause != null) {
            throw new AnalysisException(
                    ErrorCondition.UNSUPPORTED_SQL_UDF_USAGE,
                    closedClause + " cannot call " + function
                            + ", a function from SQL. Select its value in a subquery first, and use that column.");
        }
    }

    /** For the arguments of an aggregate function, where a column of the input comes before an alias. */
    TermResolver overInput() {
        return withNames(input.orElse(stage.timeWindows().names()).orElse(names));
    }

    /** An aggregate function that reads only the outer query's columns aggregates the outer query's rows. */
    ClausePlan stageOf(DeferredExpression.Measure measure) {
        List<Attribute> read = measure.inputs().stream()
                .flatMap(part -> part.references().stream())
                .toList();
        return query.outerStage()
                .filter(outer -> !read.isEmpty() && outer.plan().output().containsAll(read))
                .orElse(stage);
    }

    List<ResolvedTerm> resolve(List<Term> terms) {
        return Lists.map(terms, term -> resolve(term));
    }

    ResolvedTerm resolve(Term term) {
        try {
            analysis.enter();
            ResolvedTerm value =
                    term instanceof Term.Name || term instanceof Term.Extract ? columnOrField(term) : resolveKind(term);
            return value;
        } catch (AnalysisException e) {
            throw AnalysisErrors.at(term.position(), e);
        } finally {
            analysis.leave();
        }
    }

    private ResolvedTerm columnOrField(Term term) {
        try {
            return resolveKind(term);
        } catch (AnalysisException failure) {
            NameResolver others = names.secondTry().orElseThrow(() -> failure);
            try {
                return withNames(others).resolveKind(term);
            } catch (AnalysisException alsoFails) {
                throw failure;
            }
        }
    }

    /** A term that decides which rows pass. */
    Expression condition(Term term, String clause, ErrorCondition notBoolean) {
        ResolvedTerm value = test(term, clause);
        if (value.type() != Type.BOOLEAN) {
            throw AnalysisErrors.at(
                    term.position(),
                    notBoolean,
                    clause + " needs a condition that is true or false, but " + value.withType()
                            + ". Compare it with something.");
        }
        return value.expression();
    }

    /** The term of {@code HAVING} or {@code QUALIFY}, which cast it to a condition. */
    Expression castCondition(Term term, String clause) {
        ResolvedTerm value = test(term, clause);
        return value.type() == Type.BOOLEAN
                ? value.expression()
                : AnalysisErrors.at(term.position(), () -> cast(value, Type.BOOLEAN, false))
                        .expression();
    }

    private ResolvedTerm test(Term term, String clause) {
        if (term instanceof Term.Call call && new CallResolver(this).lookup(call) instanceof GeneratorFunction) {
            throw AnalysisErrors.at(
                    term.position(),
                    ErrorCondition.UNSUPPORTED_GENERATOR__OUTSIDE_SELECT,
                    call.function() + " makes rows, so " + clause + " cannot use it. Select it in a subquery first.");
        }
        return resolve(term);
    }

    /** A term of an {@code ORDER BY}, once its value is resolved. */
    static SortKey sortKey(Term key, ResolvedTerm value) {
        if (!Values.isOrderable(value.type())) {
            throw AnalysisErrors.at(
                    key.position(),
                    ErrorCondition.DATATYPE_MISMATCH__INVALID_ORDERING_TYPE,
                    "Rows cannot be sorted by this: " + value.withType() + ". Sort by a part of it.");
        }
        return key instanceof Term.Ordered ordered
                ? new SortKey(value.expression(), ordered.ascending(), ordered.nullsFirst())
                : new SortKey(value.expression(), true, true);
    }

    /** A sort key without its direction. */
    static Term undirected(Term key) {
        return key instanceof Term.Ordered ordered ? ordered.term() : key;
    }

    private ResolvedTerm resolveKind(Term term) {
        boolean isCondition = term instanceof Term.InQuery
                || (term instanceof Term.Call call
                        && List.of("and", "or", "not").contains(call.function()));
        if (underNot && !isCondition) {
            return new TermResolver(this, names, lambdas, false).resolveKind(term);
        } else if (term instanceof Term.Name name) {
            return name(name);
        } else if (term instanceof Term.Bound bound) {
            return bound(bound);
        } else if (term instanceof Term.Ordinal ordinal) {
            List<Relation.Column> visible =
                    input.columns().stream().filter(Relation.Column::isVisible).toList();
            Relation.Column column = visible.get(OrderKeys.ordinal(
                            ordinal.number(), visible.size(), "GROUP BY", ErrorCondition.GROUP_BY_POS_OUT_OF_RANGE)
                    .orElseThrow());
            return column(column, column.name(), true);
        } else if (term instanceof Term.Constant constant) {
            if (constant.position() != null && constant.value() instanceof String text) {
                AnalysisErrors.requireNoVariable(text, analysis.catalog());
            }
            return literal(new Literal(constant.value(), constant.type()));
        } else if (term instanceof Term.TypedText typed) {
            return literal(TypedLiterals.read(typed, analysis.zone(), analysis::nowMicros));
        } else if (term instanceof Term.Call call) {
            return new CallResolver(this).resolve(call);
        } else if (term instanceof Term.Invoke invoke) {
            return new CallResolver(this).resolve(invoke);
        } else if (term instanceof Term.Cast cast) {
            return cast(cast);
        } else if (term instanceof Term.Case choice) {
            return new Conditionals(this).caseWhen(choice);
        } else if (term instanceof Term.Extract extract) {
            return new Fields(analysis).extract(resolve(extract.base()), resolve(extract.key()));
        } else if (term instanceof Term.VariantPart part) {
            return variantPart(part);
        } else if (term instanceof Term.UpdateField update) {
            ResolvedTerm value = update.value() == null ? null : resolve(update.value());
            return new Fields(analysis).update(resolve(update.struct()), update.path(), value);
        } else if (term instanceof Term.Aliased aliased) {
            return aliased(aliased);
        } else if (term instanceof Term.PrintedAs printed) {
            return ResolvedTerm.ofCall(
                    resolve(printed.term()).expression(), printed.function(), List.of(resolve(printed.argument())));
        } else if (term instanceof Term.Over over) {
            return new WindowCalls(this).resolve(over);
        } else if (term instanceof Term.ScalarQuery scalar) {
            return new Subqueries(analysis).scalar(subquery(scalar.query()), stage, term.position());
        } else if (term instanceof Term.Exists exists) {
            return new Subqueries(analysis).exists(subquery(exists.query()), stage, term.position());
        } else if (term instanceof Term.InQuery in) {
            return new Subqueries(analysis)
                    .in(resolve(in.values()), subquery(in.query()), underNot, stage, term.position());
        }
        throw misplaced(term);
    }

    private static AnalysisException misplaced(Term term) {
        if (term instanceof Term.Star) {
            return new AnalysisException(
                    ErrorCondition.INVALID_USAGE_OF_STAR_OR_REGEX,
                    "A * stands for several columns, and one value is needed here. Name it.");
        } else if (term instanceof Term.Lambda) {
            return new AnalysisException(
                    ErrorCondition.INVALID_LAMBDA_FUNCTION_CALL__NON_HIGHER_ORDER_FUNCTION,
                    "A lambda can only be given to a function that takes one, such as transform or filter.");
        } else if (term instanceof Term.NamedArgument named) {
            return new AnalysisException(
                    ErrorCondition.NAMED_PARAMETERS_NOT_SUPPORTED,
                    "This function takes its arguments in order, and not by name. Remove '" + named.name() + " =>'.");
        } else if (term instanceof Term.Ordered) {
            return new AnalysisException(
                    ErrorCondition.UNSUPPORTED_EXPR_FOR_OPERATOR,
                    "asc() and desc() only say how to sort. Use them in orderBy().");
        }
        throw new IllegalStateException("Cannot resolve " + term.getClass());
    }

    /** Resolves the operand of a {@code NOT}, which turns an {@code IN} among its conditions into {@code NOT IN}. */
    List<ResolvedTerm> negated(List<Term> operands) {
        return new TermResolver(this, names, lambdas, !underNot).resolve(operands);
    }

    private Plan subquery(QuerySyntax inner) {
        if (!lambdas.isOutermost()) {
            throw new AnalysisException(
                    ErrorCondition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY__HIGHER_ORDER_FUNCTION,
                    "A lambda cannot hold a subquery. Select the subquery's value first, and use its column.");
        }
        Plan plan = query.inside(this).analyze(inner).result();
        if (plan.isStreaming()) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_SUBQUERY_EXPRESSION__STREAMING_QUERY,
                    "A subquery must give its whole answer, and one over a stream never can. Join the stream instead, or keep its result in a memory sink and query that.");
        }
        return plan;
    }

    private ResolvedTerm literal(Literal literal) {
        return new ResolvedTerm(literal, ExpressionPrinter.constant(literal, analysis.zone()));
    }

    private ResolvedTerm name(Term.Name name) {
        NameResolver.Match parameter = lambdas.parameters().find(name);
        if (parameter != null) {
            Attribute attribute = parameter.column().attribute();
            return fields(
                    new ResolvedTerm(attribute, LambdaResolver.PARAMETER_TEXT).named(parameter.written()),
                    parameter.fields());
        }
        NameResolver.Match local = names.find(name);
        NameResolver.Match match = local != null ? local : query.outer().find(name);
        if (match != null) {
            return fields(column(match.column(), match.written(), local != null), match.fields());
        }
        NameResolver.Match argument = functionArguments().parameters().find(name);
        if (argument != null) {
            Expression value = Objects.requireNonNull(
                    functionArguments().values().get(argument.column().attribute()));
            return fields(
                    new ResolvedTerm(analysis.repeat(value), argument.written()).named(argument.written()),
                    argument.fields());
        }
        String word = String.join(".", name.parts()).toLowerCase(Locale.ROOT);
        if (CALLS_WITHOUT_PARENTHESES.contains(word)) {
            return resolve(Term.call(word));
        }
        if (word.equals("grouping__id")) {
            return resolve(Term.call("grouping_id")).named(word);
        }

        return variable(name, Term.Name.sessionPrefix(name.parts()))
                .or(() -> variable(name, 0))
                .orElseThrow(() -> unknown(name));
    }

    private AnalysisException unknown(Term.Name name) {
        AnalysisException noColumn = AnalysisErrors.unknownColumn(
                name,
                Lists.concat(
                        names.suggestions(), functionArguments().parameters().suggestions()));
        return Nearest.to(name.parts().get(0), analysis.catalog().variableNames())
                .map(near -> new AnalysisException(
                        noColumn.condition(), noColumn.getSimpleMessage() + " There is a variable '" + near + "'."))
                .orElse(noColumn);
    }

    /** Whether a name that resolves is not that of a column. */
    boolean isVariableOrParameter(Term.Name name) {
        return names.find(name) == null
                && query.outer().find(name) == null
                && (functionArguments().parameters().find(name) != null
                        || variable(name, Term.Name.sessionPrefix(name.parts())).isPresent());
    }

    /** Takes the part of a name at {@code index} for a variable, and those after it for its fields. */
    private Optional<ResolvedTerm> variable(Term.Name name, int index) {
        List<String> parts = name.parts();
        return analysis.catalog()
                .variable(parts.get(index))
                .map(variable -> fields(
                        new ResolvedTerm(variable.value(), variable.text()).named(parts.get(index)),
                        parts.subList(index + 1, parts.size())));
    }

    private ResolvedTerm variantPart(Term.VariantPart part) {
        ResolvedTerm base = resolve(part.base());
        if (base.type() != Type.VARIANT) {
            throw new AnalysisException(
                    ErrorCondition.COLUMN_IS_NOT_VARIANT_TYPE,
                    "Only a VARIANT takes a path after ':', but " + base.withType()
                            + ". Write parse_json(text):field for JSON text, or struct.field.");
        }
        ResolvedTerm path = literal(new Literal(part.path(), Type.STRING));
        ResolvedTerm value = ResolvedTerm.ofCall(
                analysis.call("variant_get", base.expression(), path.expression()), "variant_get", List.of(base, path));
        return part.lastField() == null ? value : aliased(value, part.lastField());
    }

    private ResolvedTerm bound(Term.Bound bound) {
        Relation.Column local = names.find(bound);
        Relation.Column column = local != null ? local : query.outer().find(bound);
        if (column == null) {
            throw new AnalysisException(
                    ErrorCondition.MISSING_ATTRIBUTES__RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT,
                    "Column '" + bound.column().name() + "' was taken from another dataset, or has been dropped or"
                            + " replaced since. Use col(\"" + bound.column().name() + "\") to find it by name.");
        }
        return column(column, column.name(), local != null);
    }

    private ResolvedTerm column(Relation.Column column, String written, boolean local) {
        if (column.visibility() == Relation.Visibility.HIDDEN) {
            (local ? stage : query.outerStage().orElseThrow())
                    .add(plan -> HiddenColumns.reveal(plan, column.attribute()));
        }
        String text = local ? written : "outer(" + ColumnScope.fullName(column) + ")";
        return new ResolvedTerm(column.attribute(), text, written, written, local ? column : null);
    }

    private ResolvedTerm fields(ResolvedTerm column, List<String> path) {
        ResolvedTerm value = column;
        for (String field : path) {
            value = new Fields(analysis)
                    .extract(value, literal(new Literal(field, Type.STRING)))
                    .named(field);
        }
        return value;
    }

    private ResolvedTerm cast(Term.Cast cast) {
        ResolvedTerm input = resolve(cast.input());
        ResolvedTerm value = cast(input, cast.type(), cast.lenient());
        // Spark names a cast of a column after the column; the Dataset API does so through several casts.
        boolean keepsName = input.source() != null
                || cast.input() instanceof Term.Aliased
                || (cast.input() instanceof Term.VariantPart part && part.lastField() != null)
                || (cast.position() == null && !input.title().equals(input.text()));
        return keepsName ? new ResolvedTerm(value.expression(), value.text(), null, input.title(), null) : value;
    }

    ResolvedTerm cast(ResolvedTerm input, Type type, boolean lenient) {
        Casts.check(input.type(), type);
        return new ResolvedTerm(
                analysis.cast(input.expression(), type, lenient),
                type.isNested() ? input.text() : ExpressionPrinter.cast(input.text(), type, lenient));
    }

    private ResolvedTerm aliased(Term.Aliased aliased) {
        if (aliased.names().size() != 1) {
            throw new AnalysisException(
                    ErrorCondition.MULTI_ALIAS_WITHOUT_GENERATOR,
                    "Only a generator, such as explode, takes several names. Give one.");
        }
        return aliased(resolve(aliased.term()), aliased.names().get(0));
    }

    private static ResolvedTerm aliased(ResolvedTerm value, String name) {
        return new ResolvedTerm(value.expression(), value.text() + " AS " + name, name, name, null);
    }
}
