package dev.streambook.function.builtin.misc;

import dev.streambook.data.ArrayVector;
import dev.streambook.data.BytesVector;
import dev.streambook.data.CalendarInterval;
import dev.streambook.data.DecimalOf;
import dev.streambook.data.DecimalVector;
import dev.streambook.data.Decimals;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.function.EvalContext;
import dev.streambook.function.VectorKernel;
import dev.streambook.function.cast.Numbers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Spark's hash of a row. Each value's hash is the seed of the next, and nulls are skipped. */
record HashKernel(Type result, Algorithm algorithm) implements VectorKernel {
    private static final long SEED = 42;

    /** A decimal of at most this many digits is hashed as a long. */
    private static final int LONG_DIGITS = 18;

    /** Hashes bytes from a seed. */
    interface Algorithm {
        long ofBytes(byte[] bytes, int start, int end, long seed);

        /** The hash of a number's lowest four or eight bytes, lowest first. */
        default long ofNumber(long value, int width, long seed) {
            byte[] bytes = ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(value)
                    .array();
            return ofBytes(bytes, 0, width, seed);
        }
    }

    @Override
    public Vector apply(Vector[] arguments, int size, EvalContext context) {
        long[] hashes = new long[size];
        Arrays.fill(hashes, SEED);
        for (Vector argument : arguments) {
            if (argument instanceof LongVector longs) {
                addLongs(longs, hashes);
            } else if (argument instanceof BytesVector bytes) {
                addBytes(bytes, hashes);
            } else {
                for (int row = 0; row < size; row++) {
                    hashes[row] = hash(argument, row, hashes[row]);
                }
            }
        }
        return new LongVector(result, size, hashes, null);
    }

    private void addLongs(LongVector longs, long[] hashes) {
        int width = widthOf(longs.type());
        for (int row = 0; row < hashes.length; row++) {
            if (!longs.isNull(row)) {
                hashes[row] = algorithm.ofNumber(longs.values()[row], width, hashes[row]);
            }
        }
    }

    private void addBytes(BytesVector bytes, long[] hashes) {
        for (int row = 0; row < hashes.length; row++) {
            if (!bytes.isNull(row)) {
                hashes[row] = algorithm.ofBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row], hashes[row]);
            }
        }
    }

    private long hash(Vector vector, int row, long seed) {
        if (vector.isNull(row)) {
            return seed;
        } else if (vector instanceof LongVector longs) {
            return algorithm.ofNumber(longs.values()[row], widthOf(longs.type()), seed);
        } else if (vector instanceof BytesVector bytes) {
            return algorithm.ofBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row], seed);
        } else if (vector instanceof DoubleVector doubles) {
            // Adding zero makes -0.0 hash as 0.0 does.
            double value = doubles.values()[row] + 0.0;
            return doubles.type() == Type.FLOAT
                    ? algorithm.ofNumber(Float.floatToIntBits((float) value), Integer.BYTES, seed)
                    : algorithm.ofNumber(Double.doubleToLongBits(value), Long.BYTES, seed);
        } else if (vector instanceof StructVector struct) {
            long hash = seed;
            for (Vector field : struct.fields()) {
                hash = hash(field, row, hash);
            }
            return hash;
        } else if (vector instanceof ArrayVector array) {
            long hash = seed;
            for (int element = array.starts()[row]; element < array.ends()[row]; element++) {
                hash = hash(array.elements(), element, hash);
            }
            return hash;
        } else if (vector instanceof DecimalVector decimals) {
            return hash(decimals.digits()[row], (DecimalOf) vector.type(), seed);
        } else if (vector.get(row) instanceof BigDecimal decimal) {
            return hash(decimal, (DecimalOf) vector.type(), seed);
        } else if (vector.get(row) instanceof CalendarInterval interval) {
            return algorithm.ofNumber(
                    interval.months(), Integer.BYTES, algorithm.ofNumber(interval.microseconds(), Long.BYTES, seed));
        }
        throw new IllegalArgumentException("Cannot hash " + vector.type());
    }

    private long hash(BigDecimal value, DecimalOf type, long seed) {
        if (type.precision() <= LONG_DIGITS) {
            return algorithm.ofNumber(value.scaleByPowerOfTen(value.scale()).longValue(), Long.BYTES, seed);
        }
        byte[] unscaled = value.unscaledValue().toByteArray();
        return algorithm.ofBytes(unscaled, 0, unscaled.length, seed);
    }

    /** The same for a decimal's digits. Those of a long type count as their fewest bytes, highest first. */
    private long hash(long digits, DecimalOf type, long seed) {
        if (type.precision() <= LONG_DIGITS) {
            return algorithm.ofNumber(digits, Long.BYTES, seed);
        }
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(digits).array();
        return algorithm.ofBytes(bytes, Long.BYTES - Decimals.fewestBytes(digits), Long.BYTES, seed);
    }

    private static int widthOf(Type type) {
        return type != Type.BOOLEAN && Numbers.max(type) == Long.MAX_VALUE ? Long.BYTES : Integer.BYTES;
    }
}
