package dev.streambook.function.builtin.collection;

import static dev.streambook.data.Type.BOOLEAN;
import static dev.streambook.data.Type.BYTE;
import static dev.streambook.data.Type.INT;
import static dev.streambook.data.Type.LONG;
import static dev.streambook.data.Type.NULL;
import static dev.streambook.data.Type.SHORT;
import static dev.streambook.data.Type.STRING;
import static java.util.Objects.requireNonNull;

import dev.streambook.api.ErrorCondition;
import dev.streambook.data.ArrayOf;
import dev.streambook.data.Field;
import dev.streambook.data.MapOf;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.Values;
import dev.streambook.function.Binding;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.CallSite;
import dev.streambook.function.Declarations;
import dev.streambook.function.FunctionErrors;
import dev.streambook.function.Notation;
import dev.streambook.function.RowArguments;
import dev.streambook.function.cast.Coercion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that search, order, combine and reshape arrays. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    public static void declare(Declarations functions) {
        declareSearches(functions);
        declareSets(functions);
        functions.add(
                "sort_array(array[, ascending])",
                "The array sorted, with nulls first when ascending.",
                ArrayFunctions::bindSort);
        functions.add(
                "array_join(array, separator[, forNull])",
                "Joins an array of text; nulls are skipped unless given a text.",
                call -> call.takes(call.textArray(0), STRING)
                        .returns(STRING)
                        .byRow(row -> row.list(0).stream()
                                .filter(element -> element != null || row.size() > 2)
                                .map(element -> element == null ? row.string(2) : element.toString())
                                .collect(Collectors.joining(row.string(1)))));
        functions.add(
                "slice(array, start, length)",
                "Part of an array, from a position counted from 1, or from the end if negative.",
                call -> call.takes(call.array(0), INT).returns(call.array(0)).byVector(ArrayViews::slice));
        functions.add(
                "flatten(arrays)", "One array of the elements of an array of arrays.", ArrayFunctions::bindFlatten);
        functions.add(
                "array_append(array, value)",
                "The array with a value added at the end.",
                call -> bindInsert(call, row -> -1));
        functions.add(
                "array_prepend(array, value)",
                "The array with a value added at the start.",
                call -> bindInsert(call, row -> 1));
        functions.add(
                "array_insert(array, position, value)",
                "The array with a value added at a position, counted from 1 or from the end.",
                call -> bindInsert(call, row -> row.integer(1)));
        functions.add(
                "array_remove(array, value)",
                "The array without the elements equal to a value.",
                call -> withElement(call, true)
                        .returns(widened(call, 1))
                        .byRow(row -> keep(row.list(0), element -> !Values.equal(element, row.get(1)))));
        functions.add(
                "array_compact(array)",
                "The array without its nulls.",
                call -> same(call)
                        .returns(new ArrayOf(call.array(0).element(), false))
                        .byRow(row -> keep(row.list(0), Objects::nonNull)));
        functions.add(
                "array_repeat(value, times)",
                "An array of one value, several times.",
                call -> call.takes(call.type(0), INT)
                        .returns(new ArrayOf(call.type(0), call.argument(0).nullable()))
                        .nullable(call.argument(1).nullable())
                        .byRowWithNulls(row -> row.isNull(1)
                                ? null
                                : Collections.nCopies(
                                        FunctionErrors.checkLength(Math.max(0, row.integer(1))), row.get(0))));
        functions.add(
                "arrays_zip([array, ...])",
                "An array of structs of the first elements, the second elements, and so on.",
                ArrayFunctions::bindZip);
    }

    private static void declareSearches(Declarations functions) {
        functions.add(
                "array_contains(array, value)",
                "Whether the value is an element; NULL if it is not but a null is.",
                call -> withElement(call, false)
                        .returns(BOOLEAN)
                        .nullable(call.argument(0).nullable()
                                || call.argument(1).nullable()
                                || call.array(0).containsNull())
                        .byRow(row -> foundOrUnknown(
                                indexOf(row.list(0), row.get(1)) >= 0,
                                () -> row.list(0).contains(null))));
        functions.add(
                "array_position(array, value)",
                "The position of the first equal element, from 1; 0 if there is none.",
                call -> withElement(call, false).returns(LONG).longByRow(row -> indexOf(row.list(0), row.get(1)) + 1));
        functions.add(
                "array_min(array)", "The smallest element, nulls aside.", call -> bindExtreme(call, Values::compare));
        functions.add(
                "array_max(array)",
                "The greatest element, nulls aside.",
                call -> bindExtreme(call, (first, second) -> Values.compare(second, first)));
    }

    private static void declareSets(Declarations functions) {
        functions.add("array_distinct(array)", "The array without repeats, in order of first appearance.", call -> {
            call.orderable(call.array(0));
            return same(call).byRow(row -> distinct(row.list(0)));
        });
        functions.add(
                "array_union(left, right)",
                "The elements of either array, without repeats.",
                call -> pair(call, Boolean::logicalOr).byRow(row -> distinct(concat(row.all()))));
        functions.add(
                "array_intersect(left, right)",
                "The elements of both arrays, without repeats.",
                call -> pair(call, Boolean::logicalAnd)
                        .byRow(row -> distinct(keep(row.list(0), memberOf(row.list(1))))));
        functions.add(
                "array_except(left, right)",
                "The elements of the first array only, without repeats.",
                call -> pair(call, (left, right) -> left)
                        .byRow(row ->
                                distinct(keep(row.list(0), memberOf(row.list(1)).negate()))));
        functions.add(
                "arrays_overlap(left, right)",
                "Whether the arrays share an element; NULL if only a null might be shared.",
                call -> pair(call, Boolean::logicalOr)
                        .returns(BOOLEAN)
                        .nullable(IntStream.of(0, 1)
                                .anyMatch(i -> call.argument(i).nullable()
                                        || call.array(i).containsNull()))
                        .byRow(row -> foundOrUnknown(
                                row.list(0).stream().filter(Objects::nonNull).anyMatch(memberOf(row.list(1))),
                                () -> !row.list(0).isEmpty()
                                        && !row.list(1).isEmpty()
                                        && concat(row.all()).contains(null))));
    }

    /** {@code concat}, when its arguments are arrays. */
    public static BoundFunction bindConcat(CallSite call) {
        for (int i = 0; i < call.size(); i++) {
            if (call.type(i) instanceof Schema || call.type(i) instanceof MapOf) {
                throw call.wrongType(i, "an array");
            }
        }
        Type type = call.commonType(call.types());
        return call.takes(type).returns(type).printedAs(Notation.call("concat")).byRow(row -> concat(row.all()));
    }

    static int indexOf(List<@Nullable Object> elements, @Nullable Object value) {
        for (int i = 0; i < elements.size(); i++) {
            if (Values.equal(elements.get(i), value)) {
                return i;
            }
        }
        return -1;
    }

    private static List<@Nullable Object> distinct(List<@Nullable Object> elements) {
        Set<Object> seen = new HashSet<>();
        return keep(elements, element -> seen.add(Values.key(element)));
    }

    private static List<@Nullable Object> keep(List<@Nullable Object> elements, Predicate<@Nullable Object> wanted) {
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object element : elements) {
            if (wanted.test(element)) {
                kept.add(element);
            }
        }
        return kept;
    }

    private static List<@Nullable Object> concat(List<@Nullable Object> arrays) {
        List<@Nullable Object> all = new ArrayList<>();
        arrays.forEach(array -> all.addAll((List<?>) requireNonNull(array)));
        return all;
    }

    private static Predicate<@Nullable Object> memberOf(List<@Nullable Object> elements) {
        Set<Object> keys = new HashSet<>();
        elements.forEach(element -> keys.add(Values.key(element)));
        return element -> keys.contains(Values.key(element));
    }

    private static @Nullable Boolean foundOrUnknown(boolean found, BooleanSupplier unknown) {
        return (!found && unknown.getAsBoolean()) ? null : found;
    }

    private static Binding same(CallSite call) {
        return call.takes(call.array(0)).returns(call.array(0));
    }

    /** {@code containsNull} says whether the result may hold a null, given whether each argument may. */
    private static Binding pair(CallSite call, BiPredicate<Boolean, Boolean> containsNull) {
        if (call.type(0) instanceof ArrayOf
                && call.type(1) instanceof ArrayOf
                && Coercion.tightestType(call.type(0), call.type(1)).orElse(NULL) instanceof ArrayOf common) {
            return call.takes(call.orderable(common))
                    .returns(new ArrayOf(
                            common.element(),
                            containsNull.test(
                                    call.array(0).containsNull(), call.array(1).containsNull())));
        }
        throw call.refusal(
                ErrorCondition.DATATYPE_MISMATCH__BINARY_ARRAY_DIFF_TYPES,
                "it needs two arrays of one type, not " + call.type(0) + " and " + call.type(1));
    }

    /** The first argument's type, with its elements widened to meet the argument at {@code valueIndex}. */
    private static ArrayOf widened(CallSite call, int valueIndex) {
        boolean contains = call.name().equals("array_contains");
        if (call.type(0) instanceof ArrayOf array) {
            Type value = call.type(valueIndex);
            Optional<Type> element = contains
                    ? Coercion.widerTypeKeepingText(array.element(), value)
                    : Coercion.tightestType(array.element(), value);
            if (element.isPresent()) {
                return new ArrayOf(element.get(), array.containsNull());
            }
        }
        if (!(call.type(0) instanceof ArrayOf) && !call.name().equals("array_remove")) {
            throw call.wrongType(0, "an array");
        }
        throw call.refusal(
                ErrorCondition.DATATYPE_MISMATCH__ARRAY_FUNCTION_DIFF_TYPES,
                "a value of type " + call.type(valueIndex) + " does not go with " + call.type(0) + "; cast it");
    }

    private static Binding withElement(CallSite call, boolean allowsUntypedNull) {
        if (!allowsUntypedNull && call.types().contains(NULL)) {
            throw call.refusal(ErrorCondition.DATATYPE_MISMATCH__NULL_TYPE, "an argument is an untyped NULL; cast it");
        }
        ArrayOf array = widened(call, 1);
        return call.takes(call.orderable(array), array.element());
    }

    private static BoundFunction bindExtreme(CallSite call, Comparator<Object> order) {
        return same(call)
                .returns(call.orderable(call.array(0).element()))
                .nullable()
                .byRow(row ->
                        row.list(0).stream().filter(Objects::nonNull).min(order).orElse(null));
    }

    private static BoundFunction bindSort(CallSite call) {
        return call.takes(call.orderable(call.array(0)), BOOLEAN)
                .defaults(true)
                .returns(call.array(0))
                .costlyByVector(ArrayViews::sort);
    }

    private static BoundFunction bindFlatten(CallSite call) {
        if (!(call.array(0).element() instanceof ArrayOf inner)) {
            throw call.wrongType(0, "an array of arrays");
        }
        return same(call)
                .returns(inner)
                .nullable(call.argument(0).nullable() || call.array(0).containsNull())
                .byRow(row -> row.list(0).contains(null) ? null : concat(row.list(0)));
    }

    private static BoundFunction bindInsert(CallSite call, ToIntFunction<RowArguments> position) {
        int value = call.size() - 1;
        ArrayOf array = widened(call, value);
        if (value == 2) {
            call.exactly(1, INT, SHORT, BYTE);
        }
        return call.takes(value == 1 ? List.of(array, array.element()) : List.of(array, INT, array.element()))
                .returns(new ArrayOf(array.element()))
                .nullable(
                        call.argument(0).nullable() || call.argument(value - 1).nullable())
                .byRowWithNulls(row -> row.isNull(0) || row.isNull(value - 1)
                        ? null
                        : insert(row.list(0), position.applyAsInt(row), row.get(value)));
    }

    /** A position beyond either end is reached by padding with nulls. */
    private static List<@Nullable Object> insert(
            List<@Nullable Object> elements, int position, @Nullable Object value) {
        long index = ElementFunctions.zeroBased(position, elements.size() + 1);
        int padding = FunctionErrors.checkLength(Math.max(-index, Math.max(0, index - elements.size())));
        elements.addAll(index < 0 ? 0 : elements.size(), Collections.nCopies(padding, null));
        elements.add((int) Math.max(index, 0), value);
        return elements;
    }

    private static BoundFunction bindZip(CallSite call) {
        List<Type> arrays = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            arrays.add(call.array(i));
            fields.add(new Field(
                    Objects.requireNonNullElse(call.argument(i).name(), String.valueOf(i)),
                    call.array(i).element()));
        }
        return call.takes(arrays)
                .returns(new ArrayOf(new Schema(fields), false))
                .byRow(row ->
                        zip(IntStream.range(0, row.size()).mapToObj(row::list).toList()));
    }

    /** The first elements, then the second elements, and so on, with nulls where an array has ended. */
    static List<List<@Nullable Object>> zip(List<List<@Nullable Object>> arrays) {
        List<List<@Nullable Object>> structs = new ArrayList<>();
        int longest = arrays.stream().mapToInt(List::size).max().orElse(0);
        for (int i = 0; i < longest; i++) {
            List<@Nullable Object> struct = new ArrayList<>();
            for (List<@Nullable Object> array : arrays) {
                struct.add(i < array.size() ? array.get(i) : null);
            }
            structs.add(struct);
        }
        return structs;
    }
}
