package dev.streambook.function.cast;

import static dev.streambook.data.Type.BOOLEAN;
import static dev.streambook.data.Type.DATE;
import static dev.streambook.data.Type.FLOAT;
import static dev.streambook.data.Type.TIMESTAMP;
import static java.util.Objects.requireNonNull;

import dev.streambook.data.DecimalOf;
import dev.streambook.data.DecimalVector;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.IntervalOf;
import dev.streambook.data.IntervalOf.Unit;
import dev.streambook.data.LongVector;
import dev.streambook.data.ObjectVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.time.Micros;
import dev.streambook.function.cast.CastAttempt.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Casts among numbers, booleans, dates, timestamps and intervals. A timestamp counts as seconds since 1970. */
final class NumberCasts {
    private static final int MICROS_SCALE = 6;

    private NumberCasts() {}

    static Vector cast(Vector input, CastAttempt attempt) {
        Type to = attempt.target();
        if (input.type().isIntegral() && to.isIntegral() && Numbers.max(to) >= Numbers.max(input.type())) {
            return input.withType(to);
        }
        if (to.isFloating()) {
            return toFloating(input, to);
        }
        if (to instanceof DecimalOf) {
            return toDecimal(input, attempt);
        }
        long[] result = new long[input.size()];
        long max = Numbers.max(to);
        for (int row = 0; row < result.length; row++) {
            try {
                result[row] = input.isNull(row) ? 0 : toLong(input, row, attempt);
                if (!Numbers.fits(result[row], max)) {
                    attempt.reject(row, Failure.OVERFLOW);
                }
            } catch (ArithmeticException overflow) {
                attempt.reject(row, Failure.OVERFLOW);
            }
        }
        return new LongVector(to, result.length, result, null);
    }

    private static Vector toFloating(Vector input, Type to) {
        double[] result = new double[input.size()];
        boolean narrow = to == FLOAT;
        if (input instanceof LongVector longs) {
            boolean time = input.type() == TIMESTAMP;
            for (int row = 0; row < result.length; row++) {
                long value = longs.values()[row];
                result[row] = time ? value / 1e6 : narrow ? (double) (float) value : (double) value;
            }
        } else if (input instanceof DoubleVector doubles) {
            System.arraycopy(doubles.values(), 0, result, 0, result.length);
        } else {
            for (int row = 0; row < result.length; row++) {
                if (input.get(row) instanceof BigDecimal value) {
                    result[row] = narrow ? value.floatValue() : value.doubleValue();
                }
            }
        }
        for (int row = 0; narrow && row < result.length; row++) {
            result[row] = (float) result[row];
        }
        return new DoubleVector(to, result.length, result, null);
    }

    private static Vector toDecimal(Vector input, CastAttempt attempt) {
        DecimalOf to = (DecimalOf) attempt.target();
        if (input.type() instanceof DecimalOf from
                && from.scale() == to.scale()
                && from.precision() <= to.precision()) {
            return input.withType(to);
        }
        Optional<DecimalVector> inLongs = DecimalVector.of(input).flatMap(numbers -> numbers.fit(to));
        if (inLongs.isPresent()) {
            return inLongs.get();
        }
        @Nullable Object[] result = new Object[input.size()];
        for (int row = 0; row < result.length; row++) {
            BigDecimal exact = input.isNull(row) ? null : exactValue(input, row);
            if (exact == null) {
                attempt.giveNull(row);
            } else {
                result[row] = attempt.fitDecimal(exact, row);
            }
        }
        return new ObjectVector(attempt.target(), result.length, result, null);
    }

    /** Null for NaN and the infinities. */
    private static @Nullable BigDecimal exactValue(Vector input, int row) {
        if (input instanceof DoubleVector doubles) {
            return Double.isFinite(doubles.values()[row]) ? BigDecimal.valueOf(doubles.values()[row]) : null;
        }
        if (!(input instanceof LongVector longs)) {
            return (BigDecimal) input.get(row);
        }
        long value = longs.values()[row];
        if (input.type() instanceof IntervalOf interval) {
            return interval.end() == Unit.SECOND
                    ? BigDecimal.valueOf(value, MICROS_SCALE)
                    : BigDecimal.valueOf(value / interval.end().size());
        }
        return input.type() == TIMESTAMP ? BigDecimal.valueOf(value / 1e6) : BigDecimal.valueOf(value);
    }

    private static long toLong(Vector input, int row, CastAttempt attempt) {
        Type to = attempt.target();
        if (input instanceof LongVector longs) {
            return fromLong(longs.values()[row], input.type(), to, attempt.zone());
        }
        if (input instanceof DoubleVector doubles) {
            double value = doubles.values()[row];
            if (to == BOOLEAN) {
                return value == 0 ? 0 : 1;
            }
            double scaled = to == TIMESTAMP ? value * 1e6 : value;
            if (!(Math.abs(scaled) <= 0x1p63)) {
                attempt.reject(row, to == TIMESTAMP && !Double.isFinite(value) ? Failure.MALFORMED : Failure.OVERFLOW);
                return 0;
            }
            return (long) scaled;
        }
        return fromDecimal((BigDecimal) requireNonNull(input.get(row)), to);
    }

    private static long fromDecimal(BigDecimal value, Type to) {
        if (to instanceof IntervalOf interval) {
            return value.multiply(BigDecimal.valueOf(interval.end().size()))
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact();
        }
        if (to == BOOLEAN) {
            return Math.abs(value.signum());
        }
        return to == TIMESTAMP
                ? value.movePointRight(MICROS_SCALE).longValue()
                : value.toBigInteger().longValueExact();
    }

    private static long fromLong(long value, Type from, Type to, ZoneId zone) {
        if (to == BOOLEAN) {
            return value == 0 ? 0 : 1;
        }
        if (to instanceof IntervalOf interval) {
            long unit = interval.end().size();
            if (!(from instanceof IntervalOf)) {
                return Math.multiplyExact(value, unit);
            }
            // Seconds have a fraction, so only a coarser last field cuts anything off.
            return interval.end() == Unit.SECOND ? value : value - value % unit;
        }
        if (from instanceof IntervalOf interval) {
            return value / interval.end().size();
        }
        if (Coercion.isDateTime(from) && Coercion.isDateTime(to)) {
            ZoneId fromZone = from == TIMESTAMP ? zone : ZoneOffset.UTC;
            ZoneId toZone = to == TIMESTAMP ? zone : ZoneOffset.UTC;
            if (from == DATE) {
                return Micros.ofDays(value, toZone);
            }
            return to == DATE ? Micros.toDays(value, fromZone) : Micros.of(Micros.toLocal(value, fromZone), toZone);
        }
        if (to == TIMESTAMP) {
            return TimeUnit.SECONDS.toMicros(value);
        }
        return from == TIMESTAMP ? Math.floorDiv(value, Micros.PER_SECOND) : value;
    }
}
