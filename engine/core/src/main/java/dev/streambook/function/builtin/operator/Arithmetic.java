package dev.streambook.function.builtin.operator;

import static dev.streambook.data.Type.FLOAT;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.DecimalOf;
import dev.streambook.data.DecimalVector;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.Nulls;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.function.FunctionErrors;
import dev.streambook.function.RowArguments;
import dev.streambook.function.VectorKernel;
import dev.streambook.function.cast.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The arithmetic of two numbers of one type. Overflow and division by zero are errors, as in ANSI mode. */
enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** Division that drops the fraction. */
    QUOTIENT,
    REMAINDER,
    POSITIVE_REMAINDER;

    /** Division keeps at least this many decimal places, and so does any result that must be cut to 38 digits. */
    private static final int MIN_DECIMAL_SCALE = 6;

    boolean divides() {
        return this != ADD && this != SUBTRACT && this != MULTIPLY;
    }

    /** The kernel for operands held in longs: integers, and intervals. */
    VectorKernel onLongs(Type type) {
        long max = Numbers.max(type);
        return (arguments, size, context) -> {
            long[] left = ((LongVector) arguments[0]).values();
            long[] right = ((LongVector) arguments[1]).values();
            boolean[] nulls = Nulls.ofAny(size, arguments);
            long[] result = new long[size];
            try {
                for (int row = 0; row < size; row++) {
                    if (nulls == null || !nulls[row]) {
                        result[row] = apply(left[row], right[row]);
                        if (!Numbers.fits(result[row], max)) {
                            throw overflow(type, null);
                        }
                    }
                }
            } catch (ArithmeticException cause) {
                throw overflow(type, cause);
            }
            return new LongVector(type, size, result, nulls);
        };
    }

    VectorKernel onDoubles(Type type) {
        boolean narrow = type == FLOAT;
        return (arguments, size, context) -> {
            double[] left = ((DoubleVector) arguments[0]).values();
            double[] right = ((DoubleVector) arguments[1]).values();
            boolean[] nulls = Nulls.ofAny(size, arguments);
            double[] result = new double[size];
            for (int row = 0; row < size; row++) {
                if (nulls == null || !nulls[row]) {
                    double value = apply(left[row], right[row], narrow);
                    result[row] = narrow ? (float) value : value;
                }
            }
            return new DoubleVector(type, size, result, nulls);
        };
    }

    /** The kernel for decimals. It adds, subtracts and multiplies their digits as longs, while those fit. */
    VectorKernel onDecimals(DecimalOf type) {
        VectorKernel byRow = RowArguments.kernel(
                type,
                true,
                (row, result) ->
                        result.append(Numbers.fitOrFail(apply(row.decimal(0), row.decimal(1), type.scale()), type)));
        return divides()
                ? byRow
                : (arguments, size, context) -> DecimalVector.of(arguments[0])
                        .flatMap(left -> DecimalVector.of(arguments[1])
                                .flatMap(right ->
                                        this == MULTIPLY ? left.times(right) : left.plus(right, this == ADD ? 1 : -1)))
                        .<Vector>flatMap(exact -> exact.fit(type))
                        .orElseGet(() -> byRow.apply(arguments, size, context));
    }

    /** The result at {@code scale} places if it is a division's, and otherwise exact. */
    BigDecimal apply(BigDecimal left, BigDecimal right, int scale) {
        if (right.signum() == 0 && divides()) {
            throw divisionByZero();
        }
        return switch (this) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> left.divide(right, scale, RoundingMode.HALF_UP);
            case QUOTIENT -> left.divide(right, 0, RoundingMode.DOWN);
            case REMAINDER -> left.remainder(right);
            case POSITIVE_REMAINDER ->
                left.signum() < 0 ? left.remainder(right).add(right).remainder(right) : left.remainder(right);
        };
    }

    /** A type that holds any result; past 38 digits it gives up decimal places first. */
    DecimalOf resultType(DecimalOf left, DecimalOf right) {
        int leftWhole = left.precision() - left.scale();
        int rightWhole = right.precision() - right.scale();
        int longerScale = Math.max(left.scale(), right.scale());
        return switch (this) {
            case ADD, SUBTRACT -> decimal(Math.max(leftWhole, rightWhole) + 1, longerScale);
            case MULTIPLY -> decimal(leftWhole + rightWhole + 1, left.scale() + right.scale());
            case DIVIDE, QUOTIENT ->
                decimal(leftWhole + right.scale(), Math.max(MIN_DECIMAL_SCALE, left.scale() + right.precision() + 1));
            case REMAINDER, POSITIVE_REMAINDER -> decimal(Math.min(leftWhole, rightWhole), longerScale);
        };
    }

    private static DecimalOf decimal(int whole, int scale) {
        int kept = Math.min(scale, Math.max(DecimalOf.MAX_PRECISION - whole, MIN_DECIMAL_SCALE));
        return DecimalOf.bounded(whole + kept, kept);
    }

    private long apply(long left, long right) {
        // Comparing constants, unlike a switch on an enum, lets the compiler move the choice out of the loop.
        if (this == ADD) {
            return Math.addExact(left, right);
        }
        if (this == SUBTRACT) {
            return Math.subtractExact(left, right);
        }
        if (this == MULTIPLY) {
            return Math.multiplyExact(left, right);
        }
        if (right == 0) {
            throw divisionByZero();
        }
        if (this == QUOTIENT) {
            return right == -1 ? Math.negateExact(left) : left / right;
        }
        long remainder = left % right;
        return this == POSITIVE_REMAINDER && remainder < 0 ? (remainder + right) % right : remainder;
    }

    private double apply(double left, double right, boolean narrow) {
        if (this == ADD) {
            return left + right;
        }
        if (this == SUBTRACT) {
            return left - right;
        }
        if (this == MULTIPLY) {
            return left * right;
        }
        if (right == 0) {
            throw divisionByZero();
        }
        if (this == DIVIDE) {
            return left / right;
        }
        double remainder = left % right;
        if (this == REMAINDER || !(remainder < 0)) {
            return remainder;
        }
        return (narrow ? (float) (remainder + right) : remainder + right) % right;
    }

    private StreamException divisionByZero() {
        return this == DIVIDE || this == QUOTIENT
                ? new StreamException(
                        ErrorCondition.DIVIDE_BY_ZERO,
                        "Division by zero. Use try_divide to get NULL, or filter out such rows.")
                : new StreamException(
                        ErrorCondition.REMAINDER_BY_ZERO,
                        "Remainder by zero. Use try_mod to get NULL, or filter out such rows.");
    }

    private static StreamException overflow(Type type, @Nullable Throwable cause) {
        String message = FunctionErrors.overflow(type, cause).getMessage();
        return switch (type.kind()) {
            case BYTE, SHORT -> new StreamException(ErrorCondition.BINARY_ARITHMETIC_OVERFLOW, message, cause);
            case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
                new StreamException(ErrorCondition.INTERVAL_ARITHMETIC_OVERFLOW__WITH_SUGGESTION, message, cause);
            default -> FunctionErrors.overflow(type, cause);
        };
    }
}
