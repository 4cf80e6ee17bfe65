package dev.streambook.data;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spark's order and equality: null first, text by code point, -0.0 equal to 0.0, and NaN equal to NaN and last. */
public final class Values {
    /** Stands for null in a {@link #key}. */
    private static final Object NULL_KEY = new Object();

    private static final long BOX_BYTES = 48;

    private Values() {}

    /** Whether values of a type can be sorted, which maps, variants and calendar intervals cannot. */
    public static boolean isOrderable(Type type) {
        if (type instanceof ArrayOf array) {
            return isOrderable(array.element());
        }
        if (type instanceof Schema struct) {
            return struct.types().stream().allMatch(Values::isOrderable);
        }
        return !(type instanceof MapOf) && type != Type.CALENDAR_INTERVAL && type != Type.VARIANT;
    }

    /** Whether a type is a map, or has one at any depth. */
    public static boolean holdsMap(Type type) {
        return type instanceof MapOf
                || (type instanceof ArrayOf array && holdsMap(array.element()))
                || (type instanceof Schema struct && struct.types().stream().anyMatch(Values::holdsMap));
    }

    /** Whether a type is VARIANT, or has one at any depth. */
    public static boolean holdsVariant(Type type) {
        return type == Type.VARIANT
                || (type instanceof ArrayOf array && holdsVariant(array.element()))
                || (type instanceof MapOf map && holdsVariant(map.value()))
                || (type instanceof Schema struct && struct.types().stream().anyMatch(Values::holdsVariant));
    }

    /** Compares two boxed values of one orderable type. */
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof Long number) {
            return number.compareTo((Long) right);
        }
        if (left instanceof String text) {
            return compareText(text, (String) right);
        }
        if (left instanceof Double number) {
            return compareDoubles(number, (Double) right);
        }
        if (left instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) right);
        }
        if (left instanceof Boolean flag) {
            return flag.compareTo((Boolean) right);
        }
        if (left instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) right);
        }
        if (left instanceof Variant variant) {
            return Arrays.compareUnsigned(variant.bytes(), ((Variant) right).bytes());
        }
        if (left instanceof MapValue map) {
            return compareLists(sortedEntries(map), sortedEntries((MapValue) right));
        }
        return compareLists((List<?>) left, (List<?>) right);
    }

    /** SQL gives maps no order. This one serves to tell them apart in a sorted collection. */
    private static List<?> sortedEntries(MapValue map) {
        return IntStream.range(0, map.size())
                .mapToObj(i -> Arrays.asList(map.keys().get(i), map.values().get(i)))
                .sorted(Values::compareLists)
                .toList();
    }

    /** Whether a boxed value may have lost bytes: boxing a text puts U+FFFD for those that are not UTF-8. */
    public static boolean mayHaveLostBytes(@Nullable Object value) {
        if (value instanceof MapValue map) {
            return mayHaveLostBytes(map.keys()) || mayHaveLostBytes(map.values());
        }
        return value instanceof List<?> parts
                ? parts.stream().anyMatch(Values::mayHaveLostBytes)
                : value instanceof String text && text.indexOf('\uFFFD') >= 0;
    }

    /** Compares two rows of vectors of one orderable type, boxing only decimals, arrays and maps. */
    public static int compare(Vector left, int leftRow, Vector right, int rightRow) {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        if (leftNull || rightNull) {
            return Boolean.compare(rightNull, leftNull);
        }
        if (left instanceof LongVector longs) {
            return Long.compare(longs.values()[leftRow], ((LongVector) right).values()[rightRow]);
        }
        if (left instanceof DoubleVector doubles) {
            return compareDoubles(doubles.values()[leftRow], ((DoubleVector) right).values()[rightRow]);
        }
        if (left instanceof BytesVector first && right instanceof BytesVector second) {
            return Arrays.compareUnsigned(
                    first.data(),
                    first.starts()[leftRow],
                    first.ends()[leftRow],
                    second.data(),
                    second.starts()[rightRow],
                    second.ends()[rightRow]);
        }
        if (left instanceof StructVector first && right instanceof StructVector second) {
            // The first field mostly decides, and boxing would copy them all.
            int order = 0;
            for (int field = 0; order == 0 && field < first.fields().size(); field++) {
                order = compare(
                        first.fields().get(field), leftRow, second.fields().get(field), rightRow);
            }
            return order;
        }
        return compare(left.get(leftRow), right.get(rightRow));
    }

    public static int compareDoubles(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    /** Whether two boxed values would fall into one group; two nulls do. */
    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        return key(left).equals(key(right));
    }

    /** A stand-in for a boxed value whose {@code equals} and {@code hashCode} are SQL's, for sets and maps. */
    public static Object key(@Nullable Object value) {
        if (value == null) {
            return NULL_KEY;
        }
        if (value instanceof Double number) {
            return number + 0.0; // Turns -0.0 into 0.0.
        }
        if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Values::key).toList();
        }
        if (value instanceof MapValue map) {
            Map<Object, Object> entries = new HashMap<>();
            for (int i = 0; i < map.size(); i++) {
                entries.put(key(map.keys().get(i)), key(map.values().get(i)));
            }
            return entries;
        }
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }

    /** About how much heap a boxed value takes, with its place in a collection. */
    public static long sizeInBytes(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return BOX_BYTES + list.stream().mapToLong(Values::sizeInBytes).sum();
        }
        if (value instanceof MapValue map) {
            return sizeInBytes(map.keys()) + sizeInBytes(map.values());
        }
        if (value instanceof String text) {
            return BOX_BYTES + 2L * text.length();
        }
        if (value instanceof Variant variant) {
            return BOX_BYTES + variant.size();
        }
        return value instanceof byte[] bytes ? BOX_BYTES + bytes.length : BOX_BYTES;
    }

    /** The boxed values from {@code start} up to {@code end}. */
    public static List<@Nullable Object> list(Vector vector, int start, int end) {
        List<@Nullable Object> values = new ArrayList<>(end - start);
        for (int row = start; row < end; row++) {
            values.add(vector.get(row));
        }
        return values;
    }

    private static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static int compareLists(List<?> left, List<?> right) {
        int shared = Math.min(left.size(), right.size());
        for (int i = 0; i < shared; i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }
}
