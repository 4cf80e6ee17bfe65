package dev.streambook.function.aggregate;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Field;
import dev.streambook.data.IntervalOf;
import dev.streambook.data.Lists;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.function.Argument;
import dev.streambook.function.Notation;
import dev.streambook.function.aggregate.AggregateFunction.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of an aggregate function while it is being bound: what its arguments must become, or why they cannot. */
public record AggregateCallSite(String name, List<Argument> arguments, List<Ordering> order) {
    public int size() {
        return arguments.size();
    }

    public Type type(int index) {
        return arguments.get(index).type();
    }

    public List<Type> types() {
        return Lists.map(arguments, Argument::type);
    }

    /** The argument's type if it is a number; DOUBLE if it is text or NULL. */
    public Type numeric(int index) {
        Type type = type(index);
        return type.isNumeric() ? type : convertible(index, Type.DOUBLE, "a number");
    }

    public Type numericOrInterval(int index) {
        return type(index) instanceof IntervalOf ? type(index) : numeric(index);
    }

    /** DOUBLE, if the argument can become one. */
    public Type asDouble(int index) {
        return type(index).isNumeric() ? Type.DOUBLE : numeric(index);
    }

    public Type integral(int index) {
        if (type(index) == Type.NULL) {
            return Type.INT;
        }
        if (!type(index).isIntegral()) {
            throw wrongType(index, "a whole number");
        }
        return type(index);
    }

    /** The wanted type, if the argument has it, or is text or NULL, which convert to anything. */
    public Type convertible(int index, Type wanted, String description) {
        Type type = type(index);
        if (!type.equals(wanted) && type != Type.STRING && type != Type.NULL) {
            throw wrongType(index, description);
        }
        return wanted;
    }

    public Type orderable(Type type) {
        if (!Values.isOrderable(type)) {
            throw new AnalysisException(
                    ErrorCondition.DATATYPE_MISMATCH__INVALID_ORDERING_TYPE,
                    "%s must compare values, and %s has no order. Pick a value out of it first."
                            .formatted(name, type.sql()));
        }
        return type;
    }

    /** The value of an argument that must be the same for every row, and not null. */
    public Object constant(int index, String role) {
        Object value = constantOrNull(index, role);
        if (value == null) {
            throw new AnalysisException(
                    ErrorCondition.DATATYPE_MISMATCH__UNEXPECTED_NULL,
                    "The %s of %s is NULL. Give it a value.".formatted(role, name));
        }
        return value;
    }

    @Nullable
    public Object constantOrNull(int index, String role) {
        if (!arguments.get(index).constant()) {
            throw new AnalysisException(
                    ErrorCondition.DATATYPE_MISMATCH__NON_FOLDABLE_INPUT,
                    "The %s of %s differs from row to row. Write it as a literal.".formatted(role, name));
        }
        return arguments.get(index).value();
    }

    /** A constant TRUE or FALSE; false if it was left out. */
    public boolean flag(int index, String role) {
        if (index >= size()) {
            return false;
        }
        if (constant(index, role) instanceof Boolean flag) {
            return flag;
        }
        throw wrongType(index, "TRUE or FALSE");
    }

    /** A constant whole number from 1 to {@code highest}. */
    public int positive(int index, String role, int highest) {
        integral(index);
        long value = (Long) constant(index, role);
        if (value < 1 || value > highest) {
            throw outOfRange(role, value, "from 1 to " + highest);
        }
        return (int) value;
    }

    public AnalysisException outOfRange(String role, Object value, String range) {
        return new AnalysisException(
                ErrorCondition.DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE,
                "The %s of %s is %s. Choose one %s.".formatted(role, name, value, range));
    }

    public AnalysisException wrongType(int index, String wanted) {
        return new AnalysisException(
                ErrorCondition.DATATYPE_MISMATCH__UNEXPECTED_INPUT_TYPE,
                "Argument %d of %s must be %s, but it is %s. Cast it, or use another column."
                        .formatted(index + 1, name, wanted, type(index).sql()));
    }

    /** A call that may give null and prints as it was written. */
    public BoundAggregate bound(
            List<Type> argumentTypes, Type type, List<Field> state, Supplier<Accumulator> accumulators) {
        return new BoundAggregate(name, argumentTypes, type, true, Notation.call(name), state, accumulators, false);
    }

    public BoundAggregate folded(List<Type> argumentTypes, Type type, List<Field> state, Supplier<Fold> empty) {
        return bound(argumentTypes, type, state, () -> new FoldAccumulator(type, state, empty));
    }

    /** Prints exactly {@code shown} arguments, filling up with the last of the defaults, as Spark does. */
    public static Notation printed(String name, int shown, String lastDefault) {
        return given -> {
            List<String> arguments = new ArrayList<>(given.subList(0, Math.min(shown, given.size())));
            if (arguments.size() < shown) {
                arguments.add(lastDefault);
            }
            return Notation.call(name).print(arguments);
        };
    }
}
