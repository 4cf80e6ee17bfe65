package dev.streambook.format.value;

import dev.streambook.data.Bytes;
import dev.streambook.data.DecimalOf;
import dev.streambook.data.Type;
import java.math.BigDecimal;
import java.math.MathContext;

/** What JSON and CSV inference agree on. */
public final class InferredTypes {
    private static final int SAFE_DIGITS = 15;

    private InferredTypes() {}

    /** The narrowest decimal type that holds a number, or DOUBLE if none does. */
    public static Type decimalFor(BigDecimal value) {
        long scale = Math.max(0, value.scale());
        return decimalOrDouble(Math.max(0, value.precision() - (long) value.scale()), scale);
    }

    /** Whether a DOUBLE keeps all the digits of a number, so that inferring one changes no value. */
    public static boolean fitsDouble(byte[] bytes, int start, int end) {
        if (end - start <= SAFE_DIGITS && Bytes.indexOf(bytes, start, end, (byte) 'e', (byte) 'E') == end) {
            return true;
        }
        BigDecimal exact = NumberParser.parseExact(Bytes.text(bytes, start, end));
        if (exact == null || exact.signum() == 0) {
            return true;
        }
        double nearest = exact.doubleValue();
        MathContext digits = new MathContext(exact.stripTrailingZeros().precision());
        return Double.isFinite(nearest)
                && (new BigDecimal(nearest).round(digits).compareTo(exact) == 0
                        || BigDecimal.valueOf(nearest).compareTo(exact) == 0);
    }

    /** The type that holds the values of both, if they are numbers; STRING if they have nothing in common. */
    public static Type wider(Type left, Type right) {
        if (left == Type.NULL || right == Type.NULL || left.equals(right)) {
            return left == Type.NULL ? right : left;
        }
        if (!left.isNumeric() || !right.isNumeric()) {
            return Type.STRING;
        }
        if (left.isFloating() || right.isFloating()) {
            return Type.DOUBLE;
        }
        if (left.isIntegral() && right.isIntegral()) {
            return Type.LONG;
        }
        DecimalOf first = asDecimal(left);
        DecimalOf second = asDecimal(right);
        return decimalOrDouble(
                Math.max(first.precision() - first.scale(), second.precision() - second.scale()),
                Math.max(first.scale(), second.scale()));
    }

    private static DecimalOf asDecimal(Type type) {
        return type instanceof DecimalOf decimal ? decimal : new DecimalOf(type == Type.INT ? 10 : 20, 0);
    }

    private static Type decimalOrDouble(long wholeDigits, long scale) {
        return wholeDigits + scale > DecimalOf.MAX_PRECISION
                ? Type.DOUBLE
                : new DecimalOf((int) (wholeDigits + scale), (int) scale);
    }
}
