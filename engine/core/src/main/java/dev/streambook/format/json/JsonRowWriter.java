package dev.streambook.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.streambook.data.ArrayOf;
import dev.streambook.data.ArrayVector;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.BytesVector;
import dev.streambook.data.CalendarInterval;
import dev.streambook.data.Chunk;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.MapOf;
import dev.streambook.data.MapVector;
import dev.streambook.data.Schema;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Variant;
import dev.streambook.data.Vector;
import dev.streambook.data.time.IntervalText;
import dev.streambook.format.RowWriter;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.value.TimePatterns;
import dev.streambook.spi.option.Options;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Writes rows and values as Spark's {@code toJSON} and {@code to_json} do. Threads may share a writer. */
public final class JsonRowWriter {
    private static final JsonFactory JACKSON = new JsonFactoryBuilder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .rootValueSeparator("")
            .build();
    private static final Separators UNSEPARATED_ROWS = PrettyPrinter.DEFAULT_SEPARATORS.withRootSeparator("");

    private final Type type;
    private final boolean sortKeys;
    private final List<Member> members;
    private final TimePatterns times;
    private final ZoneId zone;
    private final boolean ignoreNullFields;
    private final boolean pretty;

    /** A struct's field with its name already quoted, and the fields of any struct that it holds. */
    private record Member(SerializedString name, int position, List<Member> members) {}

    /** A writer of values of {@code type}; for rows, that is their schema. */
    public JsonRowWriter(Type type, Options options, ZoneId zone) {
        this.type = type;
        this.zone = zone;
        sortKeys = options.flag(JsonOptions.SORT_KEYS);
        members = membersOf(type);
        times = TimePatterns.forWriting(options, zone);
        ignoreNullFields = options.flag(JsonOptions.IGNORE_NULL_FIELDS);
        pretty = options.flag(JsonOptions.PRETTY);
    }

    /** One JSON object for each row of a chunk, as a vector of strings. */
    public BytesVector toJson(Chunk chunk) {
        return toJson(new StructVector((Schema) type, chunk.size(), chunk.columns(), null));
    }

    /** Each value as JSON text. A null stays null. */
    public BytesVector toJson(Vector values) {
        BytesBuilder texts = new BytesBuilder(Type.STRING, values.size());
        ByteSink text = new ByteSink();
        try (JsonGenerator json = generator(text)) {
            for (int row = 0; row < values.size(); row++) {
                text.truncate(0);
                writeValue(members, values, row, json);
                json.flush();
                texts.add(text.bytes(), 0, text.size());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return texts.build().withNulls(values.nulls());
    }

    /** A writer of rows for one thread, which keeps its generator, since making one costs more than writing a row. */
    public RowWriter forOneThread() {
        ByteSink text = new ByteSink();
        JsonGenerator json = generator(text);
        return (columns, row, out) -> {
            text.truncate(0);
            writeStruct(members, columns, row, json);
            json.flush();
            out.add(text.bytes(), 0, text.size());
        };
    }

    private JsonGenerator generator(ByteSink out) {
        return Uncheck.get(() -> JACKSON.createGenerator(out))
                .setPrettyPrinter(pretty ? new DefaultPrettyPrinter(UNSEPARATED_ROWS) : null);
    }

    private void writeValue(List<Member> members, Vector values, int row, JsonGenerator json) throws IOException {
        if (values.isNull(row)) {
            json.writeNull();
        } else if (values instanceof LongVector longs) {
            long value = longs.values()[row];
            switch (values.type().kind()) {
                case BOOLEAN -> json.writeBoolean(value != 0);
                case BYTE, SHORT, INT, LONG -> json.writeNumber(value);
                default -> json.writeString(times.format(value, values.type()));
            }
        } else if (values instanceof BytesVector bytes) {
            if (values.type() == Type.BINARY) {
                json.writeBinary(bytes.bytes(row));
            } else if (values.type() == Type.VARIANT) {
                json.writeRawValue(
                        new SerializedString(Variant.ofBytes(bytes.bytes(row)).toJson(zone)));
            } else {
                json.writeUTF8String(bytes.data(), bytes.starts()[row], bytes.ends()[row] - bytes.starts()[row]);
            }
        } else if (values instanceof DoubleVector doubles) {
            if (values.type() == Type.FLOAT) {
                json.writeNumber((float) doubles.values()[row]);
            } else {
                json.writeNumber(doubles.values()[row]);
            }
        } else if (values instanceof StructVector struct) {
            writeStruct(members, struct.fields(), row, json);
        } else if (values instanceof ArrayVector array) {
            json.writeStartArray();
            for (int at = array.starts()[row]; at < array.ends()[row]; at++) {
                writeValue(members, array.elements(), at, json);
            }
            json.writeEndArray();
        } else if (values instanceof MapVector map) {
            writeMap(members, map, row, json);
        } else if (values.get(row) instanceof CalendarInterval interval) {
            json.writeString(IntervalText.format(interval));
        } else {
            json.writeNumber(String.valueOf(values.get(row)));
        }
    }

    private void writeStruct(List<Member> members, List<Vector> fields, int row, JsonGenerator json)
            throws IOException {
        json.writeStartObject();
        for (Member member : members) {
            Vector field = fields.get(member.position());
            if (!ignoreNullFields || !field.isNull(row)) {
                json.writeFieldName(member.name());
                writeValue(member.members(), field, row, json);
            }
        }
        json.writeEndObject();
    }

    private void writeMap(List<Member> members, MapVector map, int row, JsonGenerator json) throws IOException {
        int start = map.starts()[row];
        List<String> keys = IntStream.range(start, map.ends()[row])
                .mapToObj(entry -> keyText(map.keys().get(entry), map.type().key()))
                .toList();
        json.writeStartObject();
        for (int entry : order(keys).toList()) {
            json.writeFieldName(keys.get(entry));
            writeValue(members, map.values(), start + entry, json);
        }
        json.writeEndObject();
    }

    /** The fields of the struct that a type is, or that its elements or values are, in the order of writing. */
    private List<Member> membersOf(Type holder) {
        if (holder instanceof Schema struct) {
            return order(struct.names())
                    .map(i -> new Member(
                            new SerializedString(struct.field(i).name()),
                            i,
                            membersOf(struct.field(i).type())))
                    .toList();
        }
        if (holder instanceof ArrayOf array) {
            return membersOf(array.element());
        }
        return holder instanceof MapOf map ? membersOf(map.value()) : List.of();
    }

    private Stream<Integer> order(List<String> names) {
        Stream<Integer> positions = IntStream.range(0, names.size()).boxed();
        return sortKeys ? positions.sorted(Comparator.comparing(names::get)) : positions;
    }

    /** Spark names a key by its stored form, so a date becomes its number of days, and a struct a list. */
    private static String keyText(@Nullable Object key, Type type) {
        if (key instanceof List<?> parts) {
            StringJoiner text = new StringJoiner(",", "[", "]");
            for (int i = 0; i < parts.size(); i++) {
                text.add(keyText(
                        parts.get(i),
                        type instanceof Schema schema ? schema.field(i).type() : ((ArrayOf) type).element()));
            }
            return text.toString();
        }
        if (key instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return type == Type.FLOAT && key instanceof Double value
                ? Float.toString(value.floatValue())
                : String.valueOf(key);
    }
}
