package dev.streambook.function.builtin.operator;

import static dev.streambook.data.Type.BYTE;
import static dev.streambook.data.Type.CALENDAR_INTERVAL;
import static dev.streambook.data.Type.DOUBLE;
import static dev.streambook.data.Type.LONG;
import static dev.streambook.data.Type.NULL;
import static dev.streambook.data.Type.STRING;

import dev.streambook.data.DecimalOf;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.IntervalOf;
import dev.streambook.data.LongVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.function.Argument;
import dev.streambook.function.Binding;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.CallSite;
import dev.streambook.function.Declarations;
import dev.streambook.function.FunctionErrors;
import dev.streambook.function.Notation;
import dev.streambook.function.VectorKernel;
import dev.streambook.function.cast.Casts;
import dev.streambook.function.cast.Coercion;
import dev.streambook.function.cast.Numbers;
import java.math.BigDecimal;
import java.util.Arrays;

/** {@code + - * / % div}, signs, and their {@code try_} forms. */
public final class ArithmeticOperators {
    private ArithmeticOperators() {}

    public static void declare(Declarations functions) {
        functions.add(
                "+(left, right)",
                "Adds numbers, or an interval or days to a date or time.",
                call -> bind(call, Arithmetic.ADD));
        functions.add(
                "-(left, right)",
                "Subtracts numbers, intervals, dates or times.",
                call -> bind(call, Arithmetic.SUBTRACT));
        functions.add(
                "*(left, right)",
                "Multiplies numbers, or an interval by a number.",
                call -> bind(call, Arithmetic.MULTIPLY));
        functions.add("/(left, right)", "Divides, keeping the fraction.", call -> bind(call, Arithmetic.DIVIDE));
        functions.add("div(left, right)", "Divides, dropping the fraction.", call -> bind(call, Arithmetic.QUOTIENT));
        functions.add(
                "%|mod(left, right)",
                "The remainder, with the sign of the left side.", call -> bind(call, Arithmetic.REMAINDER));
        functions.add(
                "pmod(left, right)",
                "The remainder, made positive.",
                call -> bind(call, Arithmetic.POSITIVE_REMAINDER));
        functions.add("try_add(left, right)", "Adds; NULL on overflow.", call -> bind(call, Arithmetic.ADD));
        functions.add(
                "try_subtract(left, right)", "Subtracts; NULL on overflow.", call -> bind(call, Arithmetic.SUBTRACT));
        functions.add(
                "try_multiply(left, right)", "Multiplies; NULL on overflow.", call -> bind(call, Arithmetic.MULTIPLY));
        functions.add(
                "try_divide(left, right)",
                "Divides; NULL for a divisor of zero.",
                call -> bind(call, Arithmetic.DIVIDE));
        functions.add(
                "try_mod(left, right)",
                "The remainder; NULL for a divisor of zero.",
                call -> bind(call, Arithmetic.REMAINDER));
        functions.add(
                "negative(number)",
                "The number or interval with its sign changed; also -number.",
                call -> bindSign(call, false));
        functions.add("abs(number)", "The number or interval without its sign.", call -> bindSign(call, true));
        functions.add(
                "positive(number)",
                "The number or interval itself; also +number.",
                call -> call.takes(signedType(call))
                        .returns(signedType(call))
                        .printedAs(Notation.template("(+ %s)"))
                        .byVector((arguments, size, context) -> arguments[0]));
    }

    /** Starts the binding of a binary operator or of its {@code try_} form. */
    static Binding binding(CallSite call, Type left, Type right, Type result) {
        return call.takes(left, right)
                .returns(result)
                .printedAs(Operands.infix(call))
                .nullOnFailureIfTry();
    }

    private static BoundFunction bind(CallSite call, Arithmetic operation) {
        BoundFunction temporal = TimeArithmetic.bind(call, operation);
        if (temporal != null) {
            return temporal;
        }
        Type common = Operands.commonType(call);
        if (common instanceof DecimalOf) {
            return bindDecimals(call, operation);
        }
        boolean intervals = common instanceof IntervalOf && (!operation.divides() || operation == Arithmetic.QUOTIENT);
        if (operation == Arithmetic.QUOTIENT && common.isFloating()) {
            throw Operands.wrongType(call, common, "whole numbers and decimals");
        }
        if (!common.isNumeric() && common != NULL && !intervals) {
            throw Operands.wrongType(call, common, "numbers");
        }
        Type operands = common;
        if (operation == Arithmetic.QUOTIENT) {
            operands = intervals ? common : LONG;
        } else if (operation == Arithmetic.DIVIDE || common == NULL) {
            operands = DOUBLE;
        }
        Type result = operation == Arithmetic.QUOTIENT ? LONG : operands;
        VectorKernel kernel = result.isFloating() ? operation.onDoubles(result) : operation.onLongs(result);
        if (call.isTry() && operation.divides()) {
            kernel = skippingZeroDivisors(kernel);
        }
        Binding binding = binding(call, operands, operands, result);
        if (call.types().contains(STRING)) {
            binding = binding(call, call.type(0), call.type(1), result).nullable();
            kernel = castingFirst(kernel, common, operands, call.isTry());
        }
        return (operation.divides() ? binding.nullable() : binding).byVector(kernel);
    }

    /** Text takes the other side's type before the operator's, so {@code '1.5' / 2} fails; in a try_ form it is NULL. */
    private static VectorKernel castingFirst(VectorKernel kernel, Type common, Type operands, boolean lenient) {
        return (arguments, size, context) -> {
            Vector[] numbers = new Vector[arguments.length];
            Arrays.setAll(
                    numbers,
                    i -> Casts.cast(
                            Casts.cast(arguments[i], common, lenient, context.zone()),
                            operands,
                            false,
                            context.zone()));
            return kernel.apply(numbers, size, context);
        };
    }

    /** Zero divisors are what {@code try_divide} is for, so they must not cost an exception each. */
    private static VectorKernel skippingZeroDivisors(VectorKernel kernel) {
        return (arguments, size, context) -> {
            Vector divisor = arguments[1];
            boolean[] skipped = new boolean[size];
            for (int row = 0; row < size; row++) {
                boolean zero = divisor instanceof LongVector longs
                        ? longs.values()[row] == 0
                        : ((DoubleVector) divisor).values()[row] == 0;
                skipped[row] = zero || divisor.isNull(row);
            }
            return kernel.apply(new Vector[] {arguments[0], divisor.withNulls(skipped)}, size, context);
        };
    }

    private static BoundFunction bindDecimals(CallSite call, Arithmetic operation) {
        DecimalOf left = decimalOperand(call, 0);
        DecimalOf right = decimalOperand(call, 1);
        if (operation == Arithmetic.QUOTIENT) {
            return binding(call, left, right, LONG)
                    .nullable()
                    .longByRow(row ->
                            operation.apply(row.decimal(0), row.decimal(1), 0).longValue());
        }
        DecimalOf result = operation.resultType(left, right);
        Binding binding = binding(call, left, right, result);
        return (operation.divides() ? binding.nullable() : binding).byVector(operation.onDecimals(result));
    }

    /** An integer literal counts only the digits that it has, so that {@code price * 100} keeps its places. */
    private static DecimalOf decimalOperand(CallSite call, int index) {
        Argument argument = call.argument(index);
        if (argument.value() instanceof Long literal && !argument.computed() && argument.type() != BYTE) {
            return new DecimalOf(BigDecimal.valueOf(literal).precision(), 0);
        }
        return Coercion.asDecimal(argument.type() == NULL ? call.type(1 - index) : argument.type());
    }

    private static Type signedType(CallSite call) {
        Type type = call.type(0);
        return type instanceof IntervalOf
                        || (type == CALENDAR_INTERVAL && !call.name().equals("abs"))
                ? type
                : call.numeric(0);
    }

    private static BoundFunction bindSign(CallSite call, boolean absolute) {
        Type type = signedType(call);
        Binding binding = call.takes(type).returns(type).printedAs(Notation.template(absolute ? "abs(%s)" : "(- %s)"));
        if (type.isFloating()) {
            return binding.doubleByRow(row -> absolute ? Math.abs(row.doubleValue(0)) : -row.doubleValue(0));
        }
        if (type instanceof DecimalOf) {
            return binding.byRow(
                    row -> absolute ? row.decimal(0).abs() : row.decimal(0).negate());
        }
        if (type == CALENDAR_INTERVAL) {
            return binding.byRow(row -> TimeArithmetic.scale(TimeArithmetic.calendarInterval(row, 0), -1));
        }
        long min = ~Numbers.max(type);
        return binding.longByRow(row -> {
            if (row.longValue(0) == min) {
                throw FunctionErrors.overflow(type, null);
            }
            return absolute ? Math.abs(row.longValue(0)) : -row.longValue(0);
        });
    }
}
