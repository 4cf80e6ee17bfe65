package dev.streambook.data;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Fits numbers into decimal types. */
public final class Decimals {
    private Decimals() {}

    /** A number rounded half up to a type's scale, or null if it then has too many digits. */
    public static @Nullable BigDecimal fit(BigDecimal value, DecimalOf type) {
        if (value.scale() == type.scale() && value.precision() <= type.precision()) {
            return value;
        }
        // Rescaling 1e-999999999 or 1e999999999 would take minutes, and the magnitude alone settles both.
        long wholeDigits = value.precision() - (long) value.scale();
        if (value.signum() == 0 || wholeDigits < -type.scale()) {
            return BigDecimal.valueOf(0, type.scale());
        }
        if (wholeDigits > type.precision()) {
            return null;
        }
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        return rounded.precision() <= type.precision() ? rounded : null;
    }

    /** How many bytes a decimal's digits and their sign need. */
    public static int fewestBytes(long digits) {
        return (Long.SIZE - Long.numberOfLeadingZeros(digits < 0 ? ~digits : digits)) / Byte.SIZE + 1;
    }
}
