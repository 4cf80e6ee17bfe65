package dev.streambook.function;

import static dev.streambook.data.Type.TIMESTAMP;
import static java.util.Objects.requireNonNull;

import dev.streambook.data.BytesVector;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.MapValue;
import dev.streambook.data.Nulls;
import dev.streambook.data.Type;
import dev.streambook.data.Variant;
import dev.streambook.data.Vector;
import dev.streambook.data.VectorBuilder;
import dev.streambook.data.time.Micros;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The arguments of the row that a {@link RowFunction} is computing. The typed getters are for non-null values. */
public final class RowArguments {
    private final Vector[] vectors;
    private final EvalContext context;
    private int row;

    private RowArguments(Vector[] vectors, EvalContext context) {
        this.vectors = vectors;
        this.context = context;
    }

    /** A kernel that calls {@code write} for each row, which must append one value to the builder. */
    public static VectorKernel kernel(Type type, boolean skipNulls, BiConsumer<RowArguments, VectorBuilder> write) {
        return (arguments, size, context) -> {
            RowArguments cursor = new RowArguments(arguments, context);
            boolean[] skipped = skipNulls ? Nulls.ofAny(size, arguments) : null;
            VectorBuilder result = VectorBuilder.of(type, size);
            try {
                for (; cursor.row < size; cursor.row++) {
                    if (skipped != null && skipped[cursor.row]) {
                        result.appendNull();
                    } else {
                        write.accept(cursor, result);
                    }
                }
            } catch (ArithmeticException overflow) {
                throw FunctionErrors.overflow(type, overflow);
            } catch (DateTimeException outOfRange) {
                throw FunctionErrors.dateTimeOutOfRange(outOfRange);
            }
            return result.build();
        };
    }

    /** The number of arguments, defaults included. */
    public int size() {
        return vectors.length;
    }

    public EvalContext context() {
        return context;
    }

    /** The session time zone. */
    public ZoneId zone() {
        return context.zone();
    }

    /** The zone in which a date or time argument reads as its wall clock: the session's for a TIMESTAMP, else UTC. */
    public ZoneId zoneOf(int index) {
        return vectors[index].type() == TIMESTAMP ? zone() : ZoneOffset.UTC;
    }

    /** A timestamp, with or without a zone, as a wall-clock time. */
    public LocalDateTime localTime(int index) {
        return Micros.toLocal(longValue(index), zoneOf(index));
    }

    /** A text argument in its compiled form, such as a pattern. */
    public <T> T compiled(int index, CompilationCache<T> cache) {
        return cache.get((BytesVector) vectors[index], row);
    }

    public boolean isNull(int index) {
        return vectors[index].isNull(row);
    }

    public @Nullable Object get(int index) {
        return vectors[index].get(row);
    }

    /** Every argument, boxed, in a list that the caller may change. */
    public List<@Nullable Object> all() {
        List<@Nullable Object> values = new ArrayList<>(vectors.length);
        for (Vector vector : vectors) {
            values.add(vector.get(row));
        }
        return values;
    }

    public boolean flag(int index) {
        return longValue(index) != 0;
    }

    public int integer(int index) {
        return (int) longValue(index);
    }

    public long longValue(int index) {
        return ((LongVector) vectors[index]).values()[row];
    }

    public double doubleValue(int index) {
        return ((DoubleVector) vectors[index]).values()[row];
    }

    public BigDecimal decimal(int index) {
        return (BigDecimal) requireNonNull(get(index));
    }

    public String string(int index) {
        return ((BytesVector) vectors[index]).string(row);
    }

    public byte[] bytes(int index) {
        return ((BytesVector) vectors[index]).bytes(row);
    }

    public Variant variant(int index) {
        return Variant.ofBytes(bytes(index));
    }

    public LocalDate date(int index) {
        return LocalDate.ofEpochDay(longValue(index));
    }

    /** An array's elements, in a list that the caller may change. */
    public List<@Nullable Object> list(int index) {
        return new ArrayList<>((List<?>) requireNonNull(get(index)));
    }

    public MapValue map(int index) {
        return (MapValue) requireNonNull(get(index));
    }
}
