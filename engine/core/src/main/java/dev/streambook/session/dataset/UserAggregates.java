package dev.streambook.session.dataset;

import dev.streambook.api.Aggregator;
import dev.streambook.api.UserDefinedFunction;
import dev.streambook.data.Field;
import dev.streambook.data.Type;
import dev.streambook.function.Notation;
import dev.streambook.function.aggregate.AggregateFunction;
import dev.streambook.function.aggregate.BoundAggregate;
import dev.streambook.function.aggregate.CustomAggregates;
import dev.streambook.function.aggregate.Fold;
import dev.streambook.function.aggregate.FoldAccumulator;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.session.encoder.DecoderSettings;
import dev.streambook.session.encoder.ObjectEncoder;
import dev.streambook.session.encoder.ObjectReader;
import dev.streambook.sql.syntax.Term;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the user's {@link Aggregator} one of the engine's aggregates. */
final class UserAggregates {
    private UserAggregates() {}

    /** An aggregate that is called with columns, which are cast to those of its input encoder. */
    static <I> AggregateFunction overColumns(
            String usage,
            String name,
            String suffix,
            UserDefinedFunction.Body.Aggregate<I> body,
            DecoderSettings reading) {
        ObjectEncoder<I> input = ObjectEncoder.from(body.input());
        BoundAggregate bound = bind(
                name + suffix,
                body.aggregator(),
                input.columns().types(),
                input.reader(reading),
                Notation.call(name),
                reading);
        return CustomAggregates.declare(
                usage, "Your own aggregate, which returns " + bound.type().sql() + ".", bound);
    }

    /** A call of the aggregator on the objects of a dataset. */
    @SuppressWarnings("unchecked") // TypedColumn's first parameter has tied the aggregator's input to the dataset.
    static Term overObjects(
            Aggregator<?, ?, ?> aggregator, String suffix, ColumnTerms.Input input, DecoderSettings reading) {
        ObjectColumns<?> objects = ObjectColumns.of(input.columns(), input.encoder(), reading);
        String name = aggregator.getClass().getSimpleName();
        BoundAggregate bound = bind(
                name + suffix,
                (Aggregator<Object, ?, ?>) aggregator,
                Attribute.schemaOf(objects.columns()).types(),
                objects.reader(),
                arguments -> name + "(" + input.encoder().type().getName() + ")",
                reading);
        return new Term.Invoke(
                CustomAggregates.declare("aggregator(...)", "Your own aggregate.", bound),
                objects.columns().stream().map(input.relation()::column).toList());
    }

    private static <I, B, O> BoundAggregate bind(
            String name,
            Aggregator<I, B, O> aggregator,
            List<Type> arguments,
            ObjectReader<? extends I> inputs,
            Notation notation,
            DecoderSettings reading) {
        ObjectEncoder<B> buffers = ObjectEncoder.from(aggregator.bufferEncoder());
        ObjectEncoder<O> results = ObjectEncoder.from(aggregator.outputEncoder());
        Coding<I, B, O> coding = new Coding<>(aggregator, inputs, buffers, buffers.reader(reading), results);
        List<Field> state = buffers.columns().fields();
        return new BoundAggregate(
                name,
                arguments,
                results.valueType(),
                true,
                notation,
                state,
                () -> new FoldAccumulator(results.valueType(), state, () -> new Group<>(coding)),
                true);
    }

    private record Coding<I, B, O>(
            Aggregator<I, B, O> aggregator,
            ObjectReader<? extends I> inputs,
            ObjectEncoder<B> buffers,
            ObjectReader<B> storedBuffers,
            ObjectEncoder<O> results) {}

    private static final class Group<I, B, O> implements Fold {
        private final Coding<I, B, O> coding;
        private B buffer;

        Group(Coding<I, B, O> coding) {
            this.coding = coding;
            this.buffer = coding.aggregator().zero();
        }

        @Override
        public void add(List<@Nullable Object> arguments) {
            buffer = coding.aggregator().reduce(buffer, coding.inputs().read(arguments.toArray()));
        }

        /** The user finishes a copy, because the group goes on growing after {@code finish} has perhaps changed it. */
        @Override
        public @Nullable Object result() {
            return coding.results()
                    .writeValue(coding.aggregator()
                            .finish(coding.storedBuffers().read(coding.buffers().write(buffer))));
        }

        @Override
        public List<@Nullable Object> state() {
            return Arrays.asList(coding.buffers().write(buffer));
        }

        @Override
        public void merge(List<@Nullable Object> state) {
            buffer = coding.aggregator().merge(buffer, coding.storedBuffers().read(state.toArray()));
        }
    }
}
