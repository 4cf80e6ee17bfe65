package dev.streambook.data;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decimals of up to 18 digits, each as the long that its digits spell: at a scale of 2, 1.50 is 150. Casts and arithmetic
 * make one when every value fits, which spares them an object for each row. It reads like an {@link ObjectVector}.
 */
public record DecimalVector(Type type, int size, long[] digits, int scale, boolean @Nullable [] nulls)
        implements Vector {
    private static final int MAX_DIGITS = 18;
    private static final long[] POWERS_OF_TEN = powersOfTen();

    /** Whole numbers or decimals in this form, unless one has too many digits. */
    public static Optional<DecimalVector> of(Vector numbers) {
        if (numbers instanceof DecimalVector decimals) {
            return Optional.of(decimals);
        }
        if (numbers instanceof LongVector longs && longs.type().isIntegral()) {
            return new DecimalVector(longs.type(), longs.size(), longs.values(), 0, longs.nulls()).ifWithin(MAX_DIGITS);
        }
        if (!(numbers.type() instanceof DecimalOf decimal)) {
            return Optional.empty();
        }
        long[] digits = new long[numbers.size()];
        BigDecimal last = null;
        long lastDigits = 0;
        for (int row = 0; row < digits.length; row++) {
            if (numbers.get(row) instanceof BigDecimal value && (last == null || value.compareTo(last) != 0)) {
                if (value.precision() > MAX_DIGITS || value.scale() != decimal.scale()) {
                    return Optional.empty();
                }
                last = value;
                lastDigits = value.scaleByPowerOfTen(value.scale()).longValue();
            }
            digits[row] = lastDigits;
        }
        return Optional.of(new DecimalVector(decimal, digits.length, digits, decimal.scale(), numbers.nulls()));
    }

    /** The values rounded half up to a type, unless one then has too many digits for that or for this form. */
    public Optional<DecimalVector> fit(DecimalOf target) {
        return withScale(target.scale())
                .flatMap(scaled -> scaled.withType(target).ifWithin(Math.min(target.precision(), MAX_DIGITS)));
    }

    /** The exact sums or, for a sign of -1, differences. */
    public Optional<DecimalVector> plus(DecimalVector other, int sign) {
        int common = Math.max(scale, other.scale);
        return withScale(common)
                .flatMap(left -> other.withScale(common).flatMap(right -> {
                    long[] sums = new long[size];
                    for (int row = 0; row < size; row++) {
                        sums[row] = left.digits[row] + sign * right.digits[row];
                    }
                    return new DecimalVector(type, size, sums, common, Nulls.ofAny(size, this, other))
                            .ifWithin(MAX_DIGITS);
                }));
    }

    /** The exact products. */
    public Optional<DecimalVector> times(DecimalVector other) {
        long[] products = new long[size];
        for (int row = 0; row < size; row++) {
            products[row] = digits[row] * other.digits[row];
            if (Math.multiplyHigh(digits[row], other.digits[row]) != products[row] >> (Long.SIZE - 1)) {
                return Optional.empty();
            }
        }
        return new DecimalVector(type, size, products, scale + other.scale, Nulls.ofAny(size, this, other))
                .ifWithin(MAX_DIGITS);
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : BigDecimal.valueOf(digits[row], scale);
    }

    @Override
    public DecimalVector gather(int[] rows, int count) {
        LongVector gathered = new LongVector(type, size, digits, nulls).gather(rows, count);
        return new DecimalVector(type, count, gathered.values(), scale, gathered.nulls());
    }

    @Override
    public DecimalVector withNulls(boolean @Nullable [] mask) {
        return new DecimalVector(type, size, digits, scale, mask);
    }

    @Override
    public DecimalVector withType(Type other) {
        return new DecimalVector(other, size, digits, scale, nulls);
    }

    @Override
    public DecimalVector copy() {
        return new DecimalVector(type, size, Arrays.copyOf(digits, size), scale, Nulls.copy(nulls, size));
    }

    private Optional<DecimalVector> withScale(int wanted) {
        int shift = Math.abs(wanted - scale);
        if (shift == 0) {
            return Optional.of(this);
        }
        if (shift > MAX_DIGITS
                || (wanted > scale && ifWithin(MAX_DIGITS - shift).isEmpty())) {
            return Optional.empty();
        }
        long factor = POWERS_OF_TEN[shift];
        long[] scaled = new long[size];
        for (int row = 0; row < size; row++) {
            long value = digits[row];
            scaled[row] = wanted > scale ? value * factor : (value + Long.signum(value) * (factor / 2)) / factor;
        }
        return Optional.of(new DecimalVector(type, size, scaled, wanted, nulls));
    }

    private Optional<DecimalVector> ifWithin(int precision) {
        long limit = POWERS_OF_TEN[precision];
        for (int row = 0; row < size; row++) {
            if (digits[row] >= limit || digits[row] <= -limit) {
                return Optional.empty();
            }
        }
        return Optional.of(this);
    }

    private static long[] powersOfTen() {
        long[] powers = new long[MAX_DIGITS + 1];
        powers[0] = 1;
        for (int i = 1; i < powers.length; i++) {
            powers[i] = 10 * powers[i - 1];
        }
        return powers;
    }
}
