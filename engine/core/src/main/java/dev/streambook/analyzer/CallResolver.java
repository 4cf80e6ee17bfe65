package dev.streambook.analyzer;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Field;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.function.Argument;
import dev.streambook.function.CastAlias;
import dev.streambook.function.FunctionDeclaration;
import dev.streambook.function.GeneratorFunction;
import dev.streambook.function.HigherOrderFunction;
import dev.streambook.function.Operation;
import dev.streambook.function.ScalarFunction;
import dev.streambook.function.SpecialForm;
import dev.streambook.function.aggregate.AggregateFunction;
import dev.streambook.function.builtin.FunctionRegistry;
import dev.streambook.plan.Generate;
import dev.streambook.plan.LocalRows;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.FunctionCall;
import dev.streambook.plan.expression.Literal;
import dev.streambook.sql.SchemaJson;
import dev.streambook.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Looks up a function, and resolves its call according to its kind. */
final class CallResolver {
    /** Operators that the parser spells as calls. No function of the user's can take their place. */
    private static final Map<String, SpecialForm> OPERATORS = Map.of(
            "and", new SpecialForm("and(left, right)", "Whether both hold."),
            "or", new SpecialForm("or(left, right)", "Whether either holds."),
            "between", new SpecialForm("between(value, low, high)", "Whether a value lies within two bounds."));

    private final TermResolver resolver;
    private final Analysis analysis;

    CallResolver(TermResolver resolver) {
        this.resolver = resolver;
        this.analysis = resolver.analysis();
    }

    FunctionDeclaration lookup(Term.Call call) {
        String name = call.function().toLowerCase(Locale.ROOT);
        boolean unary = call.arguments().size() == 1;
        if (OPERATORS.containsKey(name)) {
            return OPERATORS.get(name);
        } else if (unary && (name.equals("-") || name.equals("+"))) {
            return FunctionRegistry.builtIn(name.equals("-") ? "negative" : "positive");
        } else if (name.equals("||") || name.equals(Term.ROW)) {
            return FunctionRegistry.builtIn(name.equals("||") ? "concat" : "struct");
        }
        FunctionDeclaration function = AnalysisErrors.at(
                call.position(), () -> analysis.catalog().functions().lookup(name));
        if (FunctionRegistry.operationOf(function) == Operation.MAKE_TABLE) {
            throw AnalysisErrors.at(call.position(), notScalar(function));
        }
        return function;
    }

    static AnalysisException notScalar(FunctionDeclaration function) {
        return new AnalysisException(
                ErrorCondition.NOT_A_SCALAR_FUNCTION,
                function.name()
                        + " makes a table, so it stands in FROM. To give it a table's columns, write FROM t, LATERAL "
                        + function.name() + "(...).");
    }

    ResolvedTerm resolve(Term.Call written) {
        FunctionDeclaration function = lookup(written);
        Term.Call call = NamedArguments.ofBuiltIn(function, written);
        if (function instanceof AggregateFunction aggregate) {
            return new AggregateCalls(resolver).measure(aggregate, call);
        }
        if (WindowCalls.needsOver(function)) {
            throw new AnalysisException(
                    ErrorCondition.WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE,
                    function.name() + "() compares a row with others. Add OVER (ORDER BY ...) to say which.");
        }
        requireNoModifiers(call);
        if (function instanceof HigherOrderFunction higherOrder) {
            return resolver.lambdas().call(higherOrder, call.arguments(), resolver);
        } else if (function instanceof GeneratorFunction) {
            throw new AnalysisException(
                    ErrorCondition.UNSUPPORTED_GENERATOR__NESTED_IN_EXPRESSIONS,
                    function.name() + " makes rows, so it must stand alone in a select list. Select it with an alias"
                            + " first, and use that column.");
        } else if (function instanceof SqlFunction defined) {
            return new SqlFunctionCalls(resolver).scalar(defined, call);
        } else if (function instanceof SpecialForm form) {
            return special(form, call);
        }
        List<ResolvedTerm> arguments = arguments(call);
        if (function instanceof CastAlias alias) {
            alias.checkArgumentCount(arguments.size());
            ResolvedTerm input = arguments.get(0);
            return new ResolvedTerm(resolver.cast(input, alias.target(), false).expression(), input.text());
        } else if (FunctionRegistry.operationOf(function) == Operation.DECODE && arguments.size() > 2) {
            return new Conditionals(resolver).call("decode", arguments);
        }
        ResolvedTerm value = scalar((ScalarFunction) function, arguments);
        if (call.function().equals(Term.ROW)) {
            return new ResolvedTerm(value.expression(), ResolvedTerm.rowText(arguments));
        }
        // The sign prints as (- x), and the function by its name.
        return call.function().equals("negative")
                ? ResolvedTerm.ofCall(value.expression(), "negative", arguments)
                : value;
    }

    ResolvedTerm resolve(Term.Invoke invoke) {
        FunctionDeclaration function = invoke.function();

        Term.Call call = Term.call(function.name(), invoke.arguments());
        return function instanceof AggregateFunction aggregate
                ? new AggregateCalls(resolver).measure(aggregate, call)
                : scalar((ScalarFunction) function, arguments(call));
    }

    /** The node for a generator, over a stand-in for its input. No names means the generator's own. */
    Generate generator(GeneratorFunction function, Term.Call call, boolean outer, List<String> names) {
        requireNoModifiers(call);
        List<ResolvedTerm> arguments = new CallResolver(resolver.withoutSqlFunctions(function.name()))
                .arguments(NamedArguments.ofBuiltIn(function, call));
        GeneratorFunction.Bound bound = function.bind(analysis.describe(arguments), analysis.zone());
        if (!names.isEmpty() && names.size() != bound.columns().size()) {
            throw new AnalysisException(
                    ErrorCondition.UDTF_ALIAS_NUMBER_MISMATCH,
                    function.name() + " makes the columns " + new Schema(bound.columns()).names()
                            + ", but was given the" + " names " + names + ". Give one name for each, as in AS (a, b).");
        }
        boolean keepsEmpty = outer || function.outer();
        List<Attribute> columns = new ArrayList<>();
        for (Field field : bound.columns()) {
            String name = names.isEmpty() ? field.name() : names.get(columns.size());
            columns.add(Attribute.create(name, field.type(), field.nullable() || keepsEmpty));
        }
        return new Generate(
                LocalRows.single(),
                function.name(),
                bound,
                analysis.cast(arguments, bound.argumentTypes()),
                keepsEmpty,
                columns);
    }

    /** The arguments, with each star replaced by its columns, as in {@code struct(*)}. */
    List<ResolvedTerm> arguments(Term.Call call) {
        boolean isOperator = !call.function().equals(Term.ROW)
                && !Character.isLetter(call.function().charAt(0));
        if (isOperator && call.function().equals("=") && isSameColumnOfBothSides(call.arguments())) {
            return resolver.input().candidates((Term.Bound) call.arguments().get(0)).stream()
                    .map(side -> resolver.resolve(ColumnScope.exactly(side.attribute())))
                    .toList();
        }

        if (call.function().equals("not")) {
            return resolver.negated(call.arguments());
        }
        return resolver.resolve(isOperator ? call.arguments() : new StarExpansion(resolver).expand(call.arguments()));
    }

    /** In {@code df.join(df, df.col("k").equalTo(df.col("k")))}, Spark takes one {@code k} from each side. */
    private boolean isSameColumnOfBothSides(List<Term> operands) {
        return operands.size() == 2
                && operands.get(0) instanceof Term.Bound bound
                && bound.equals(operands.get(1))
                && resolver.input().candidates(bound).size() == 2;
    }

    private ResolvedTerm scalar(ScalarFunction function, List<ResolvedTerm> arguments) {
        Operation operation = FunctionRegistry.operationOf(function);
        List<ResolvedTerm> given = switch (operation) {
            case PARSE_WITH_SCHEMA -> withSchema(arguments, 1);
            case EXTRACT_AS_TYPE -> withSchema(arguments, 2);
            default -> arguments;
        };
        FunctionCall call = analysis.call(function, given);
        // A type is known without the value, which must not be computed in case that fails.
        Expression expression =
                operation == Operation.TYPE_OF ? new Literal(given.get(0).type().simpleString(), Type.STRING) : call;
        return new ResolvedTerm(expression, call.function().notation().print(ResolvedTerm.texts(given)));
    }

    /** Functions cannot parse SQL, so a schema string reaches them as a null of that type. */
    private List<ResolvedTerm> withSchema(List<ResolvedTerm> arguments, int index) {
        if (arguments.size() <= index) {
            return arguments;
        }
        Argument schema = analysis.describe(arguments.get(index));
        if (schema.type() != Type.STRING || !(schema.value() instanceof String text)) {
            return arguments;
        }
        List<ResolvedTerm> given = new ArrayList<>(arguments);
        try {
            given.set(
                    index,
                    new ResolvedTerm(new Literal(null, analysis.catalog().parseType(SchemaJson.toDdl(text))), text));
        } catch (AnalysisException e) {
            // A new error, so that it points at the call rather than into the string.
            throw new AnalysisException(e.condition(), "In the schema '" + text + "': " + e.getSimpleMessage());
        }
        return given;
    }

    private ResolvedTerm special(SpecialForm form, Term.Call call) {
        form.checkArgumentCount(call.arguments().size());
        String name = form.name();
        return switch (name) {
            case "window", "session_window", "window_time" ->
                resolver.stage()
                        .timeWindows()
                        .resolve(
                                name,
                                resolver.overInput().resolve(call.arguments()).stream()
                                        .map(resolver.stage()::withoutAliases)
                                        .toList(),
                                resolver.stage());
            case "input_file_name", "input_file_block_start", "input_file_block_length" ->
                resolver.stage().inputFiles().resolve(name, resolver.stage());
            case "grouping", "grouping_id" -> new AggregateCalls(resolver).groupingBits(name, call);
            case "and", "or" -> new Conditionals(resolver).logical(call);
            default -> new Conditionals(resolver).call(name, arguments(call));
        };
    }

    static void requireNoModifiers(Term.Call call) {
        Term.Modifiers modifiers = call.modifiers();
        if (modifiers.distinct()) {
            throw unsupportedModifier(call, "DISTINCT");
        } else if (modifiers.filter() != null) {
            throw unsupportedModifier(call, "FILTER");
        } else if (!modifiers.withinGroup().isEmpty()) {
            throw unsupportedModifier(call, "WITHIN GROUP");
        } else if (modifiers.ignoreNulls() != null && !WindowCalls.takesNullTreatment(call.function())) {
            throw unsupportedModifier(call, "IGNORE NULLS or RESPECT NULLS");
        }
    }

    static AnalysisException unsupportedModifier(Term.Call call, String modifier) {
        return new AnalysisException(
                ErrorCondition.INVALID_SQL_SYNTAX__FUNCTION_WITH_UNSUPPORTED_SYNTAX,
                call.function() + " does not take " + modifier + ". Remove it.");
    }
}
