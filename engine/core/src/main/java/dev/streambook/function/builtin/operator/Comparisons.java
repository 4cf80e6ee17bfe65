package dev.streambook.function.builtin.operator;

import static dev.streambook.data.Type.BOOLEAN;

import dev.streambook.data.BytesVector;
import dev.streambook.data.DecimalVector;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.Nulls;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.function.Argument;
import dev.streambook.function.Binding;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.CallSite;
import dev.streambook.function.ComparisonOperator;
import dev.streambook.function.Declarations;
import dev.streambook.function.EvalContext;
import dev.streambook.function.Notation;
import dev.streambook.function.cast.Coercion;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Comparisons, {@code IN}, {@code NOT} and the tests for null. */
public final class Comparisons {

    /** From this many constants on, IN looks a value up instead of comparing it with each. */
    private static final int LONG_LIST = 10;

    private Comparisons() {}

    public static void declare(Declarations functions) {
        functions.add(
                "=(left, right)",
                "Whether the two are equal; NULL if either is. Also ==; != and <> are its negation.",
                call -> bind(call, ComparisonOperator.EQUAL));
        functions.add(
                "<(left, right)", "Whether the left side is smaller.", call -> bind(call, ComparisonOperator.LESS));
        functions.add(
                "<=(left, right)",
                "Whether the left side is smaller or equal.",
                call -> bind(call, ComparisonOperator.LESS_OR_EQUAL));
        functions.add(
                ">(left, right)", "Whether the left side is greater.", call -> bind(call, ComparisonOperator.GREATER));
        functions.add(
                ">=(left, right)",
                "Whether the left side is greater or equal.",
                call -> bind(call, ComparisonOperator.GREATER_OR_EQUAL));
        functions.add(
                "<=>|equal_null(left, right)",
                "Whether the two are equal or both null; never NULL.",
                call -> binding(call).nullable(false).byVector(Comparisons::equalOrBothNull));
        functions.add(
                "in(value, item, ...)",
                "Whether the value equals any item; also value IN (item, ...).",
                Comparisons::bindIn);
        functions.add(
                "not(condition)",
                "The opposite of a condition; also NOT condition.",
                call -> call.takes(BOOLEAN)
                        .returns(BOOLEAN)
                        .printedAs(Notation.template("(NOT %s)"))
                        .longByRow(row -> row.longValue(0) ^ 1));
        functions.add(
                "isnull(value)", "Whether the value is null; also value IS NULL.", call -> bindNullTest(call, true));
        functions.add(
                "isnotnull(value)",
                "Whether the value is not null; also value IS NOT NULL.",
                call -> bindNullTest(call, false));
    }

    private static Binding binding(CallSite call) {
        Type type = call.orderable(
                Coercion.sameShape(call.type(0), call.type(1)) ? call.type(0).asNullable() : Operands.commonType(call));
        return (call.type(0).sameAs(call.type(1)) ? call.takesAsGiven() : call.takes(type, type))
                .returns(BOOLEAN)
                .printedAs(Operands.infix(call));
    }

    private static BoundFunction bind(CallSite call, ComparisonOperator operator) {
        return binding(call)
                .printedAs(notation(call, operator))
                .byVector((arguments, size, context) -> new LongVector(
                        BOOLEAN,
                        size,
                        compare(arguments[0], arguments[1], size, operator),
                        Nulls.ofAny(size, arguments)));
    }

    /** Spark names the comparison of a whole number with a decimal literal by its rounded form: id > 1.5 is (id > 1). */
    private static Notation notation(CallSite call, ComparisonOperator operator) {
        int side = call.type(0).isIntegral() ? 1 : 0;
        if (operator.isEquality()
                || !call.type(1 - side).isIntegral()
                || call.argument(side).computed()
                || !(call.argument(side).value() instanceof BigDecimal literal)) {
            return Operands.infix(call);
        }
        boolean roundsUp =
                (operator == ComparisonOperator.LESS || operator == ComparisonOperator.GREATER_OR_EQUAL) == (side == 1);
        BigInteger bound = literal.setScale(0, roundsUp ? RoundingMode.CEILING : RoundingMode.FLOOR)
                .toBigInteger();
        if (bound.bitLength() >= Long.SIZE) {
            return texts -> String.valueOf(operator.test(side == 1 ? -bound.signum() : bound.signum()) == 1);
        }
        return texts -> Operands.infix(call)
                .print(side == 1 ? List.of(texts.get(0), bound.toString()) : List.of(bound.toString(), texts.get(1)));
    }

    /** 1 where the comparison holds, else 0; anything at a null row. */
    private static long[] compare(Vector left, Vector right, int size, ComparisonOperator operator) {
        if (left instanceof LongVector one && right instanceof LongVector other) {
            return compareLongs(one.values(), other.values(), size, operator);
        }
        if (left instanceof DecimalVector || right instanceof DecimalVector) {
            DecimalVector one = DecimalVector.of(left).orElse(null);
            DecimalVector other = DecimalVector.of(right).orElse(null);
            if (one != null && other != null && one.scale() == other.scale()) {
                return compareLongs(one.digits(), other.digits(), size, operator);
            }
        }
        long[] result = new long[size];
        if (left instanceof DoubleVector one && right instanceof DoubleVector other) {
            double[] a = one.values();
            double[] b = other.values();
            for (int row = 0; row < size; row++) {
                result[row] = operator.test(Values.compareDoubles(a[row], b[row]));
            }
        } else if (operator.isEquality() && left instanceof BytesVector a && right instanceof BytesVector b) {
            for (int row = 0; row < size; row++) {
                result[row] = a.length(row) == b.length(row)
                                && Arrays.equals(
                                        a.data(),
                                        a.starts()[row],
                                        a.ends()[row],
                                        b.data(),
                                        b.starts()[row],
                                        b.ends()[row])
                        ? 1
                        : 0;
            }
        } else {
            for (int row = 0; row < size; row++) {
                result[row] = operator.test(Values.compare(left, row, right, row));
            }
        }
        return result;
    }

    private static long[] compareLongs(long[] left, long[] right, int size, ComparisonOperator operator) {
        long[] result = new long[size];
        for (int row = 0; row < size; row++) {
            result[row] = operator.test(Long.compare(left[row], right[row]));
        }
        return result;
    }

    private static Vector equalOrBothNull(Vector[] arguments, int size, EvalContext context) {
        long[] result = compare(arguments[0], arguments[1], size, ComparisonOperator.EQUAL);
        boolean[] anyNull = Nulls.ofAny(size, arguments);
        for (int row = 0; anyNull != null && row < size; row++) {
            if (anyNull[row]) {
                result[row] = arguments[0].isNull(row) == arguments[1].isNull(row) ? 1 : 0;
            }
        }
        return new LongVector(BOOLEAN, size, result, null);
    }

    private static BoundFunction bindIn(CallSite call) {
        boolean alike = call.types().stream().allMatch(type -> Coercion.sameShape(type, call.type(0)));
        Type type = call.orderable(alike ? call.type(0).asNullable() : call.commonType(call.types()));
        Binding binding = call.takes(type)
                .returns(BOOLEAN)
                .printedAs(texts ->
                        "(" + texts.get(0) + " IN (" + String.join(", ", texts.subList(1, texts.size())) + "))");
        boolean longConstantList =
                call.size() > LONG_LIST && call.arguments().stream().skip(1).allMatch(Argument::constant);
        return binding.byVector(longConstantList ? Comparisons::inConstants : Comparisons::inList);
    }

    private static Vector inList(Vector[] arguments, int size, EvalContext context) {
        long[] found = new long[size];
        for (int i = 1; i < arguments.length; i++) {
            long[] equal = compare(arguments[0], arguments[i], size, ComparisonOperator.EQUAL);
            boolean[] nulls = arguments[i].nulls();
            for (int row = 0; row < size; row++) {
                found[row] |= nulls != null && nulls[row] ? 0 : equal[row];
            }
        }
        return membership(arguments, size, found);
    }

    private static Vector inConstants(Vector[] arguments, int size, EvalContext context) {
        Set<Object> items = new HashSet<>();
        for (int i = 1; size > 0 && i < arguments.length; i++) {
            items.add(Values.key(arguments[i].get(0)));
        }
        long[] found = new long[size];
        for (int row = 0; row < size; row++) {
            found[row] = items.contains(Values.key(arguments[0].get(row))) ? 1 : 0;
        }
        return membership(arguments, size, found);
    }

    /** A value that is not found may still be the item that is null, so the answer is then unknown. */
    private static Vector membership(Vector[] arguments, int size, long[] found) {
        boolean[] anyNull = Nulls.ofAny(size, arguments);
        if (anyNull == null) {
            return new LongVector(BOOLEAN, size, found, null);
        }
        boolean[] unknown = new boolean[size];
        for (int row = 0; row < size; row++) {
            unknown[row] = arguments[0].isNull(row) || (anyNull[row] && found[row] == 0);
        }
        return new LongVector(BOOLEAN, size, found, unknown);
    }

    private static BoundFunction bindNullTest(CallSite call, boolean wantNull) {
        return call.takesAsGiven()
                .returns(BOOLEAN)
                .nullable(false)
                .printedAs(Notation.template(wantNull ? "(%s IS NULL)" : "(%s IS NOT NULL)"))
                .byVector((arguments, size, context) -> {
                    boolean[] nulls = arguments[0].nulls();
                    long[] result = new long[size];
                    for (int row = 0; row < size; row++) {
                        result[row] = (nulls != null && nulls[row]) == wantNull ? 1 : 0;
                    }
                    return new LongVector(BOOLEAN, size, result, null);
                });
    }
}
