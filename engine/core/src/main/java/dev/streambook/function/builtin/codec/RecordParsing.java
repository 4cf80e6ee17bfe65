package dev.streambook.function.builtin.codec;

import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.Field;
import dev.streambook.data.MapOf;
import dev.streambook.data.Schema;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.VectorBuilder;
import dev.streambook.format.BadRecord;
import dev.streambook.format.ParseMode;
import dev.streambook.format.RecordProjection;
import dev.streambook.format.csv.CsvRecordReader;
import dev.streambook.format.csv.CsvSettings;
import dev.streambook.format.csv.CsvSplitter;
import dev.streambook.format.json.JsonRecordReader;
import dev.streambook.format.json.JsonSettings;
import dev.streambook.format.json.JsonShape;
import dev.streambook.format.value.TimePatterns;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.CallSite;
import dev.streambook.function.EvalContext;
import dev.streambook.function.Notation;
import dev.streambook.spi.option.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * {@code from_json} and {@code from_csv}. The analyser has already parsed a schema string, and passes a NULL of that
 * type in its place. Bad records are reported to the batch, so that nulls never go unexplained.
 */
final class RecordParsing {
    private final CallSite call;
    private final Type result;
    private final Type parsed;
    private final OptionalInt corruptColumn;
    private final boolean failFast;

    /** Appends what it can of one record, and returns why the record is bad, or null. */
    private interface Reader {
        @Nullable
        String read(byte[] bytes, int start, int end, VectorBuilder target);
    }

    /** Made for each chunk, so a wrong mode is refused when the query runs, which is when Spark refuses it. */
    private RecordParsing(CallSite call, Options options) {
        this.call = call;
        this.result = call.type(1).asNullable();
        this.parsed = result instanceof Schema schema
                ? new RecordProjection(schema, RecordProjection.allOf(schema), options).parsed()
                : result;
        this.corruptColumn =
                result instanceof Schema schema ? RecordProjection.corruptColumn(schema, options) : OptionalInt.empty();
        ParseMode mode = ParseMode.of(options);
        this.failFast = mode == ParseMode.FAILFAST;
        if (mode == ParseMode.DROPMALFORMED) {
            throw call.refusal(
                    ErrorCondition.PARSE_MODE_UNSUPPORTED,
                    "a function cannot drop rows; use PERMISSIVE and filter out the nulls, or FAILFAST");
        }
    }

    static BoundFunction fromJson(CallSite call) {
        requireSchema(call);
        if (!call.type(1).isNested() && call.type(1) != Type.VARIANT) {
            throw call.refusal(
                    ErrorCondition.DATATYPE_MISMATCH__INVALID_JSON_SCHEMA,
                    "the schema must be a struct, an array, a map or VARIANT, such as 'id INT, name STRING', not "
                            + call.type(1));
        }
        if (!JsonShape.hasOnlyStringKeys(call.type(1))) {
            throw call.refusal(
                    ErrorCondition.DATATYPE_MISMATCH__INVALID_JSON_MAP_KEY_TYPE,
                    "the keys of a map read from JSON must be STRING");
        }
        Options options = CodecFunctions.options(call, 2);
        JsonSettings settings = JsonSettings.of(options, call.zone(), false);
        Notation name = call.type(1) instanceof MapOf ? arguments -> "entries" : CodecFunctions.firstArgumentOnly(call);
        return CodecFunctions.takesText(call, 1)
                .returns(call.type(1).asNullable())
                .nullable()
                .printedAs(name)
                .costlyByVector((arguments, size, context) -> {
                    RecordParsing parsing = new RecordParsing(call, options);
                    JsonRecordReader reader = new JsonRecordReader(
                            new JsonShape(parsing.parsed), settings.withTimes(times(options, context)));
                    return parsing.parse((BytesVector) arguments[0], context, (bytes, start, end, target) -> {
                        if (!reader.start(bytes, start, end)) {
                            target.appendNull();
                            return null;
                        }
                        reader.read(target, false);
                        return reader.problem();
                    });
                });
    }

    static BoundFunction fromCsv(CallSite call) {
        requireSchema(call);
        if (!(call.type(1) instanceof Schema schema)) {
            throw call.refusal(
                    ErrorCondition.INVALID_SCHEMA__NON_STRUCT_TYPE,
                    "the schema must list columns, such as 'id INT, name STRING', not " + call.type(1));
        }
        Options options = CodecFunctions.options(call, 2);
        CsvSettings settings = CsvSettings.forValues(options, call.zone());
        return CodecFunctions.takesText(call, 1)
                .returns(schema.asNullable())
                .nullable()
                .printedAs(CodecFunctions.firstArgumentOnly(call))
                .costlyByVector((arguments, size, context) -> {
                    requireFlat(call, schema);
                    RecordParsing parsing = new RecordParsing(call, options);
                    RecordProjection projection = new RecordProjection(schema, RecordProjection.allOf(schema), options);
                    int width = projection.parsed().size();
                    CsvSplitter splitter = new CsvSplitter(settings.dialect());
                    CsvRecordReader reader = new CsvRecordReader(
                            projection, column -> column, settings.withTimes(times(options, context)));
                    return parsing.parse((BytesVector) arguments[0], context, (bytes, start, end, target) -> {
                        splitter.reset(bytes, end);
                        splitter.split(start);
                        String problem = reader.read(splitter, (StructBuilder) target);
                        return splitter.count() == width
                                ? problem
                                : CsvRecordReader.wrongCount(splitter.count(), width);
                    });
                });
    }

    /** The zone and the day are the batch's, which after a restart may not be the session's. */
    private static TimePatterns times(Options options, EvalContext context) {
        return TimePatterns.forReading(options, context.zone()).withClock(context::batchTimeMicros);
    }

    private static void requireFlat(CallSite call, Schema schema) {
        for (Field field : schema.fields()) {
            if (field.type().isNested() || field.type() == Type.VARIANT) {
                throw call.refusal(
                        ErrorCondition.UNSUPPORTED_DATATYPE,
                        "a CSV field cannot hold " + field.type() + "; read '" + field.name()
                                + "' as STRING and parse that");
            }
        }
    }

    private static void requireSchema(CallSite call) {
        if (!call.argument(1).constant()
                || call.argument(1).value() != null
                || call.type(1) == Type.NULL
                || call.type(1) == Type.STRING) {
            throw call.refusal(
                    ErrorCondition.INVALID_SCHEMA__NON_STRING_LITERAL,
                    "the schema must be a constant string, such as 'id INT, name STRING'");
        }
    }

    private Vector parse(BytesVector texts, EvalContext context, Reader reader) {
        VectorBuilder values = VectorBuilder.of(parsed, texts.size());
        boolean[] good = new boolean[texts.size()];
        for (int row = 0; row < texts.size(); row++) {
            if (texts.isNull(row)) {
                values.appendNull();
                good[row] = true;
                continue;
            }
            String problem = reader.read(texts.data(), texts.starts()[row], texts.ends()[row], values);
            good[row] = problem == null;
            if (problem != null) {
                report(Bytes.excerpt(texts.data(), texts.starts()[row], texts.ends()[row], 800), problem, context);
            }
            if (values.size() == row) {
                // A struct that could not be read at all is a struct of nulls, and anything else is null.
                values.append(parsed instanceof Schema schema ? Collections.nCopies(schema.size(), null) : null);
            }
        }
        Vector built = values.build();
        return built instanceof StructVector structs ? finishStructs(structs, texts.withNulls(good), context) : built;
    }

    private void report(String record, String problem, EvalContext context) {
        if (failFast) {
            throw ParseMode.failure(new BadRecord(call.name(), record, problem));
        }
        context.reportBadRecord(record, problem);
    }

    private Vector finishStructs(StructVector structs, Vector corruptText, EvalContext context) {
        List<Vector> fields = new ArrayList<>(structs.fields());
        boolean anyRecord = structs.hasAnyValue();
        for (int i = 0; anyRecord && i < fields.size(); i++) {
            context.reportParsedField(
                    structs.type().field(i).name(), fields.get(i).hasAnyValue());
        }
        if (corruptColumn.isPresent()) {
            fields.add(corruptColumn.getAsInt(), corruptText);
        }
        return new StructVector((Schema) result, structs.size(), fields, structs.nulls());
    }
}
