package dev.streambook.checkpoint;

import dev.streambook.data.ArrayVector;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.CalendarInterval;
import dev.streambook.data.Chunk;
import dev.streambook.data.DecimalVector;
import dev.streambook.data.Decimals;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.MapVector;
import dev.streambook.data.StructVector;
import dev.streambook.data.Vector;
import dev.streambook.storage.JsonObject;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A count and a 64-bit digest of rows that is blind to their order and to how they were cut into chunks: the sum of a
 * hash of each row. Commits store it, so the hash is part of the file format and must never change.
 */
public final class RowDigest {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int DIGITS_IN_A_LONG = 18;
    private static final long NULL_WORD = 0x6E756C6C6E756C6CL;

    private long rows;
    private long sum;
    private long[] hashes = new long[0];

    /** A finished digest. */
    public record Value(long rows, long digest) {
        JsonObject toJson() {
            return new JsonObject()
                    .put("rows", rows)
                    .put("digest", HexFormat.of().toHexDigits(digest));
        }

        static Value fromJson(JsonObject json) {
            return new Value(json.number("rows"), HexFormat.fromHexDigitsToLong(json.text("digest")));
        }
    }

    public void add(Chunk chunk) {
        if (hashes.length < chunk.size()) {
            hashes = new long[chunk.size()];
        }
        hashRows(chunk, hashes);
        long total = sum;
        for (int row = 0; row < chunk.size(); row++) {
            total += hashes[row];
        }
        sum = total;
        rows += chunk.size();
    }

    /** Puts the hash of each row into {@code hashes}. */
    public static void hashRows(Chunk chunk, long[] hashes) {
        int size = chunk.size();
        Arrays.fill(hashes, 0, size, 1);
        for (Vector column : chunk.columns()) {
            mixColumn(column, hashes, size);
        }
        for (int row = 0; row < size; row++) {
            hashes[row] = mix(hashes[row], 0);
        }
    }

    public Value value() {
        return new Value(rows, sum);
    }

    private static void mixColumn(Vector column, long[] hashes, int size) {
        boolean[] nulls = column.nulls();
        if (column instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < size; row++) {
                hashes[row] = mix(hashes[row], nulls != null && nulls[row] ? NULL_WORD : values[row]);
            }
        } else if (column instanceof BytesVector bytes) {
            byte[] data = bytes.data();
            for (int row = 0; row < size; row++) {
                hashes[row] = mix(
                        hashes[row],
                        nulls != null && nulls[row]
                                ? NULL_WORD
                                : bytesWord(data, bytes.starts()[row], bytes.ends()[row]));
            }
        } else {
            for (int row = 0; row < size; row++) {
                hashes[row] = mix(hashes[row], word(column, row));
            }
        }
    }

    /** One value as 64 bits. */
    private static long word(Vector column, int row) {
        if (column.isNull(row)) {
            return NULL_WORD;
        }
        if (column instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (column instanceof DoubleVector doubles) {
            return Double.doubleToLongBits(doubles.values()[row]);
        }
        if (column instanceof DecimalVector decimals) {
            return digitsWord(decimals.digits()[row]);
        }
        if (column instanceof BytesVector bytes) {
            return bytesWord(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
        }
        if (column instanceof ArrayVector array) {
            return rangeWord(array.elements(), array.starts()[row], array.ends()[row]);
        }
        if (column instanceof MapVector map) {
            int start = map.starts()[row];
            return mix(
                    rangeWord(map.keys(), start, map.ends()[row]),
                    mix(1, rangeWord(map.values(), start, map.ends()[row])));
        }
        if (column instanceof StructVector struct) {
            long hash = 1;
            for (Vector field : struct.fields()) {
                hash = mix(hash, word(field, row));
            }
            return hash;
        }
        if (column.get(row) instanceof CalendarInterval interval) {
            return mix(mix(mix(1, interval.months()), interval.days()), interval.microseconds());
        }
        if (column.get(row) instanceof BigDecimal decimal) {
            return decimalWord(decimal);
        }
        throw new IllegalArgumentException("Unknown vector: " + column.getClass());
    }

    /** That of the unscaled value's fewest bytes, highest first. */
    private static long decimalWord(BigDecimal decimal) {
        if (decimal.precision() <= DIGITS_IN_A_LONG) {
            return digitsWord(decimal.scaleByPowerOfTen(decimal.scale()).longValue());
        }
        byte[] unscaled = decimal.unscaledValue().toByteArray();
        return bytesWord(unscaled, 0, unscaled.length);
    }

    /** The same, with no array. */
    private static long digitsWord(long unscaled) {
        int length = Decimals.fewestBytes(unscaled);
        long hash = mix(mix(1, length), Long.reverseBytes(unscaled) >>> (Long.SIZE - Byte.SIZE * length));
        return length == Long.BYTES ? mix(hash, 0) : hash;
    }

    private static long rangeWord(Vector elements, int start, int end) {
        long hash = mix(1, end - start);
        for (int i = start; i < end; i++) {
            hash = mix(hash, word(elements, i));
        }
        return hash;
    }

    /** The length, each full eight bytes, and then the rest padded with zeros. */
    private static long bytesWord(byte[] data, int start, int end) {
        long hash = mix(1, end - start);
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            hash = mix(hash, Bytes.wordAt(data, position));
        }
        return mix(hash, Bytes.wordAt(data, position) & Bytes.mask(end - position));
    }

    private static long mix(long hash, long word) {
        long product = (Long.rotateLeft(hash, 23) ^ word) * MULTIPLIER;
        return product ^ (product >>> 32);
    }
}
