package dev.streambook.function.builtin.variant;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Bytes;
import dev.streambook.data.ChunkBuilder;
import dev.streambook.data.Field;
import dev.streambook.data.Kind;
import dev.streambook.data.Lists;
import dev.streambook.data.Type;
import dev.streambook.data.Variant;
import dev.streambook.format.json.JsonVariants;
import dev.streambook.format.json.MalformedJson;
import dev.streambook.function.Binding;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.CallSite;
import dev.streambook.function.CompilationCache;
import dev.streambook.function.Declarations;
import dev.streambook.function.GeneratorFunction;
import dev.streambook.function.Notation;
import dev.streambook.function.aggregate.AggregateFunction;
import dev.streambook.function.cast.Casts;
import dev.streambook.function.cast.VariantCasts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares the functions that make and read variants. */
public final class VariantFunctions {
    private static final List<Field> MEMBER_COLUMNS = List.of(
            new Field("pos", Type.INT, false), new Field("key", Type.STRING), new Field("value", Type.VARIANT, false));

    private VariantFunctions() {}

    /** Adds them all. */
    public static void declare(Declarations functions) {
        functions.add("parse_json(json)", "Parses JSON of any shape into a variant.", VariantFunctions::bindParse);
        functions.add(
                "try_parse_json(json)",
                "Like parse_json, but null for text that is not JSON.",
                VariantFunctions::bindParse);
        functions.add(
                "variant_get(variant, path[, type])",
                "The part of a variant at a path such as '$.a[0]', cast to a type such as 'int'; null if it is missing.",
                VariantFunctions::bindGet);
        functions.add(
                "try_variant_get(variant, path[, type])",
                "Like variant_get, but null for a part that cannot be cast.",
                VariantFunctions::bindGet);
        functions.add(
                "is_variant_null(variant)",
                "Whether a variant holds JSON's null, as opposed to being NULL itself.",
                call -> call.takes(Type.VARIANT)
                        .returns(Type.BOOLEAN)
                        .nullable(false)
                        .byRowWithNulls(row -> Variant.NULL.equals(row.get(0))));
        functions.add(
                "is_valid_variant(variant)",
                "Whether a variant is well formed, as every one here is.",
                call -> call.takes(Type.VARIANT).returns(Type.BOOLEAN).byRow(row -> true));
        functions.add(
                "to_variant_object(value)", "An array, a map or a struct as a variant.", VariantFunctions::bindWrap);
        functions.add(
                "schema_of_variant(variant)",
                "The type of what a variant holds, as text.",
                call -> call.takes(Type.VARIANT)
                        .returns(Type.STRING)
                        .byRow(row -> VariantSchemas.print(VariantSchemas.typeOf(row.variant(0)))));
        functions.add(new AggregateFunction(
                "schema_of_variant_agg(variant)",
                "The type that fits all the variants of a group, as text.",
                VariantSchemas::bindAggregate));
        functions.add(new GeneratorFunction(
                "variant_explode(variant)",
                "In FROM: a row for each field of an object or element of an array.",
                false,
                VariantFunctions::bindExplode));
        functions.add(new GeneratorFunction(
                "variant_explode_outer(variant)",
                "Like variant_explode, with a row of nulls if there is none.",
                true,
                VariantFunctions::bindExplode));
        VariantEdits.declare(functions);
    }

    private static BoundFunction bindParse(CallSite call) {
        Binding binding = call.takesOnlyText(1).returns(Type.VARIANT);
        return (call.isTry() ? binding.nullable() : binding).byRow(row -> parse(row.bytes(0), call.isTry()));
    }

    private static @Nullable Variant parse(byte[] json, boolean lenient) {
        try {
            return JsonVariants.parse(json);
        } catch (MalformedJson malformed) {
            if (lenient) {
                return null;
            }
            throw new StreamException(
                    ErrorCondition.MALFORMED_RECORD_IN_PARSING__WITHOUT_SUGGESTION,
                    "parse_json cannot read '" + Bytes.excerpt(json, 0, json.length, 200) + "', because "
                            + malformed.reason().replaceFirst("; allow\\w+=true .*", "")
                            + ". Use try_parse_json to get NULL for such text.");
        } catch (StreamException unfit) {
            if (lenient) {
                return null;
            }
            throw unfit;
        }
    }

    /** The analyser has parsed the type, and passes a NULL of it. */
    private static BoundFunction bindGet(CallSite call) {
        if (call.size() > 2 && (!call.argument(2).constant() || call.argument(2).value() != null)) {
            throw call.refusal(
                    ErrorCondition.INVALID_SCHEMA__NON_STRING_LITERAL,
                    "the type must be a constant string, such as 'int'");
        }
        Type type = call.size() > 2 ? call.type(2).asNullable() : Type.VARIANT;
        Casts.check(Type.VARIANT, type);
        CompilationCache<VariantPath> paths =
                new CompilationCache<>(text -> VariantPath.parse(text, ErrorCondition.INVALID_VARIANT_GET_PATH));
        return call.takes(Type.VARIANT, Type.STRING, type)
                .returns(type)
                .nullable()
                .printedAs(arguments -> Notation.call(call.name()).print(arguments.subList(0, 2)))
                .byRowWithNulls(row -> row.isNull(0) || row.isNull(1)
                        ? null
                        : new VariantCasts(call.isTry(), row.zone(), row.context()::batchTimeMicros)
                                .read(row.compiled(1, paths).find(row.variant(0)), type));
    }

    private static BoundFunction bindWrap(CallSite call) {
        Type type = call.type(0);
        if (!type.isNested() || !VariantCasts.canHold(type, true)) {
            throw call.refusal(
                    ErrorCondition.DATATYPE_MISMATCH__CAST_WITHOUT_SUGGESTION,
                    "it takes an array, a struct or a map with STRING keys, with no interval or untyped NULL inside, not "
                            + type + "; cast a single value to VARIANT");
        }
        return call.takesAsGiven().returns(Type.VARIANT).byRow(row -> VariantCasts.wrap(row.get(0), type));
    }

    private static GeneratorFunction.Bound bindExplode(CallSite call) {
        List<Type> argument = List.of(call.exactly(0, Type.VARIANT));
        return new GeneratorFunction.Bound(call.name(), argument, MEMBER_COLUMNS, (arguments, size, context) -> {
            ChunkBuilder members = new ChunkBuilder(Lists.map(MEMBER_COLUMNS, Field::type), size);
            IntStream.Builder sourceRows = IntStream.builder();
            for (int row = 0; row < size; row++) {
                if (arguments[0].get(row) instanceof Variant whole && whole.isNested()) {
                    List<Variant> parts = whole.elements();
                    int stride = whole.kind() == Kind.MAP ? 2 : 1;
                    for (int i = 0; i < parts.size(); i += stride) {
                        members.appendRow(Arrays.asList(
                                (long) (i / stride),
                                stride == 2 ? parts.get(i).scalar() : null,
                                parts.get(i + stride - 1)));
                        sourceRows.add(row);
                    }
                }
            }
            return new GeneratorFunction.Rows(
                    sourceRows.build().toArray(), members.build().columns());
        });
    }
}
