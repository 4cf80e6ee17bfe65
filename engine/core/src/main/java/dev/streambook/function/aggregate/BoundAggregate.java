package dev.streambook.function.aggregate;

import dev.streambook.data.Field;
import dev.streambook.data.Type;
import dev.streambook.function.Notation;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function fitted to one call.
 *
 * @param argumentTypes one for each argument given; the analyser casts each argument that has another type
 * @param state the columns that a checkpoint holds for this call
 * @param accumulators makes an accumulator with no groups
 * @param callsUserCode if so, only the query's own thread may use an accumulator
 */
public record BoundAggregate(
        String name,
        List<Type> argumentTypes,
        Type type,
        boolean nullable,
        Notation notation,
        List<Field> state,
        Supplier<Accumulator> accumulators,
        boolean callsUserCode) {
    public BoundAggregate {
        argumentTypes = List.copyOf(argumentTypes);
        state = List.copyOf(state);
    }

    public Accumulator newAccumulator() {
        return accumulators.get();
    }

    /** The same call with DISTINCT: each combination of arguments counts once in a group. It prints the same. */
    public BoundAggregate distinct() {
        return new BoundAggregate(
                name + " distinct",
                argumentTypes,
                type,
                nullable,
                notation,
                DistinctAccumulator.state(this),
                () -> new DistinctAccumulator(this),
                callsUserCode);
    }

    public BoundAggregate neverNull() {
        return new BoundAggregate(name, argumentTypes, type, false, notation, state, accumulators, callsUserCode);
    }

    public BoundAggregate printedAs(Notation other) {
        return new BoundAggregate(name, argumentTypes, type, nullable, other, state, accumulators, callsUserCode);
    }

    /** Tells apart two calls that differ in something other than their arguments. */
    public BoundAggregate named(String other) {
        return new BoundAggregate(other, argumentTypes, type, nullable, notation, state, accumulators, callsUserCode);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundAggregate that
                && name.equals(that.name)
                && argumentTypes.equals(that.argumentTypes);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
