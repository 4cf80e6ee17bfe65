package dev.streambook.function.builtin.aggregate;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.ArrayOf;
import dev.streambook.data.ArrayVector;
import dev.streambook.data.Field;
import dev.streambook.data.Lists;
import dev.streambook.data.Schema;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.data.Vector;
import dev.streambook.function.Notation;
import dev.streambook.function.aggregate.AggregateCallSite;
import dev.streambook.function.aggregate.AggregateFunction;
import dev.streambook.function.aggregate.AggregateFunction.Ordering;
import dev.streambook.function.aggregate.BoundAggregate;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Aggregates that keep the values themselves: as an array, or joined into one text. */
public final class CollectAggregates {
    private CollectAggregates() {}

    public static List<AggregateFunction> functions() {
        return List.of(
                new AggregateFunction(
                        "collect_list(value)", "The values that are not null, as an array.", CollectAggregates::list),
                new AggregateFunction("array_agg(value)", "The same as collect_list.", CollectAggregates::list),
                new AggregateFunction(
                        "collect_set(value)",
                        "The distinct values that are not null, as an array in no promised order.",
                        CollectAggregates::set),
                new AggregateFunction(
                        "listagg(text[, separator])",
                        "The values joined into one text, in the order of WITHIN GROUP (ORDER BY ...).",
                        CollectAggregates::joined),
                new AggregateFunction(
                        "string_agg(text[, separator])", "The same as listagg.", CollectAggregates::joined));
    }

    /** A call of collect_list or collect_set that keeps the same state, and gives only the size of its array. */
    public static BoundAggregate sizeOf(BoundAggregate collect) {
        return new BoundAggregate(
                collect.name(),
                collect.argumentTypes(),
                Type.INT,
                false,
                collect.notation(),
                collect.state(),
                () -> ((CollectAccumulator) collect.newAccumulator()).givingSizes(),
                false);
    }

    private static BoundAggregate list(AggregateCallSite call) {
        return array(call, false).printedAs(Notation.call("collect_list"));
    }

    private static BoundAggregate set(AggregateCallSite call) {
        if (Values.holdsMap(call.type(0))) {
            throw new AnalysisException(
                    ErrorCondition.DATATYPE_MISMATCH__UNSUPPORTED_INPUT_TYPE,
                    "collect_set cannot tell whether two maps are equal. Use collect_list, or collect map_entries of the map.");
        }
        return array(call, true);
    }

    private static BoundAggregate array(AggregateCallSite call, boolean distinct) {
        ArrayOf type = new ArrayOf(call.type(0), false);
        return call.bound(
                        call.types(),
                        type,
                        List.of(new Field("values", type)),
                        () -> new CollectAccumulator(
                                type, distinct, arguments -> arguments[0], Optional.of(values -> values)))
                .neverNull();
    }

    private static BoundAggregate joined(AggregateCallSite call) {
        if (call.type(0).isNested()) {
            throw call.wrongType(0, "text or bytes");
        }
        Type type = call.type(0) == Type.BINARY ? Type.BINARY : Type.STRING;
        List<Type> types = new ArrayList<>(List.of(type));
        if (call.size() > 1) {
            if (call.type(1) != Type.NULL && (call.type(1) == Type.BINARY) != (type == Type.BINARY)) {
                throw new AnalysisException(
                        ErrorCondition.DATATYPE_MISMATCH__DATA_DIFF_TYPES,
                        call.name() + " joins text with text, and bytes with bytes. Cast the separator to " + type.sql()
                                + ".");
            }
            types.add(call.convertible(1, type, "text"));
        }
        Object separator = call.size() > 1 ? call.constantOrNull(1, "separator") : null;
        List<Field> kept = new ArrayList<>(List.of(new Field("value", type)));
        for (Ordering ordering : call.order()) {
            types.add(call.orderable(ordering.key().type()));
            kept.add(new Field("key" + kept.size(), ordering.key().type()));
        }
        Schema item = new Schema(kept);
        ArrayOf items = new ArrayOf(item, false);
        Function<Vector[], Vector> withoutSeparator = arguments -> {
            List<Vector> fields = new ArrayList<>(List.of(arguments));
            fields.subList(1, call.size()).clear();
            return new StructVector(item, arguments[0].size(), fields, arguments[0].nulls());
        };
        Function<ArrayVector, Vector> texts = groups -> Vector.of(
                type,
                Lists.map(
                        Values.list(groups, 0, groups.size()),
                        rows -> join((List<?>) Objects.requireNonNull(rows), call.order(), separator)));
        Notation notation =
                arguments -> AggregateCallSite.printed(call.order().isEmpty() ? call.name() : "listagg", 2, "NULL")
                                .print(arguments.subList(0, call.size()))
                        + describe(call.order(), arguments.subList(call.size(), arguments.size()));
        return call.bound(
                        types,
                        type,
                        List.of(new Field("values", items)),
                        () -> new CollectAccumulator(items, false, withoutSeparator, Optional.of(texts)))
                .printedAs(notation)
                .named(call.name()
                        + describe(
                                call.order(), Collections.nCopies(call.order().size(), "key")));
    }

    private static String describe(List<Ordering> order, List<String> keys) {
        StringJoiner text = new StringJoiner(", ", " WITHIN GROUP (ORDER BY ", ")").setEmptyValue("");
        for (int i = 0; i < order.size(); i++) {
            text.add(keys.get(i)
                    + (order.get(i).ascending() ? " ASC" : " DESC")
                    + (order.get(i).nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
        }
        return text.toString();
    }

    /** Each row is the text, then its keys. */
    private static @Nullable Object join(List<?> rows, List<Ordering> order, @Nullable Object separator) {
        List<List<?>> sorted = new ArrayList<>();
        rows.forEach(row -> sorted.add((List<?>) row));
        sorted.sort((left, right) -> compare(left, right, order));
        if (sorted.isEmpty()) {
            return null;
        }
        if (sorted.get(0).get(0) instanceof String) {
            return String.join(
                    separator instanceof String text ? text : "", Lists.map(sorted, row -> (String) row.get(0)));
        }
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (int i = 0; i < sorted.size(); i++) {
            if (i > 0 && separator instanceof byte[] bytes) {
                joined.writeBytes(bytes);
            }
            joined.writeBytes((byte[]) sorted.get(i).get(0));
        }
        return joined.toByteArray();
    }

    private static int compare(List<?> left, List<?> right, List<Ordering> order) {
        for (int i = 0; i < order.size(); i++) {
            int comparison = Values.compare(left.get(i + 1), right.get(i + 1));
            if (comparison != 0) {
                boolean eitherNull = left.get(i + 1) == null || right.get(i + 1) == null;
                return (eitherNull ? order.get(i).nullsFirst() : order.get(i).ascending()) ? comparison : -comparison;
            }
        }
        return 0;
    }
}
