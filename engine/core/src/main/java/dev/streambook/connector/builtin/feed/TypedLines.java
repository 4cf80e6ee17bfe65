package dev.streambook.connector.builtin.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.format.BadRecord;
import dev.streambook.format.json.JsonRecordReader;
import dev.streambook.format.json.JsonScanner;
import dev.streambook.format.json.JsonSettings;
import dev.streambook.format.json.JsonShape;
import dev.streambook.function.cast.Casts;
import dev.streambook.spi.option.Options;
import java.time.ZoneId;
import java.util.List;

/** Reads lines that a person typed as rows. Unlike a file's, a line that does not fit is refused on the spot. */
public final class TypedLines {
    private TypedLines() {}

    public static Chunk parse(List<String> lines, Schema schema, ZoneId zone) {
        StructBuilder rows = new StructBuilder(schema, lines.size());
        JsonSettings settings = JsonSettings.of(Options.NONE, zone, false);
        JsonRecordReader reader = new JsonRecordReader(new JsonShape(schema), settings);
        JsonScanner scanner = new JsonScanner(settings.syntax());
        for (String line : lines) {
            byte[] bytes = line.getBytes(UTF_8);
            if (isBareValue(line, schema)) {
                Vector value = Casts.cast(
                        Vector.repeat(Type.STRING, line, 1), schema.field(0).type(), true, zone);
                if (value.isNull(0)) {
                    throw refusal(line, "it is not " + value.type(), schema);
                }
                rows.field(0).appendAll(value);
                rows.endRow();
            } else if (reader.start(bytes, 0, bytes.length)) {
                reader.read(rows, false);
                String problem = reader.problem();
                if (problem != null || reader.hasMore()) {
                    throw refusal(line, problem == null ? "it goes on after its first JSON object" : problem, schema);
                }
                scanner.reset(bytes, 0, bytes.length);
                requireKnownNames(scanner, line, schema);
            }
        }
        return new Chunk(rows.build().fields(), rows.size());
    }

    private static boolean isBareValue(String line, Schema schema) {
        if (schema.size() != 1 || schema.field(0).type().isNested()) {
            return false;
        }
        return schema.field(0).type() == Type.STRING
                || !(line.isBlank() || line.strip().startsWith("{"));
    }

    private static void requireKnownNames(JsonScanner scanner, String line, Schema schema) {
        List<String> names = schema.names();
        scanner.peek();
        for (boolean more = scanner.enterObject(); more; more = scanner.nextField()) {
            String name = scanner.textAsString();
            if (!names.contains(name)) {
                throw refusal(line, "there is no column '" + name + "'", schema);
            }
            scanner.skipValue();
        }
    }

    private static StreamException refusal(String line, String reason, Schema schema) {
        return new StreamException(
                ErrorCondition.MALFORMED_RECORD_IN_PARSING__WITHOUT_SUGGESTION,
                "Nothing was added. The line " + BadRecord.shorten(line) + " does not fit, because " + reason
                        + ". Send one JSON object a line, with the columns " + schema.ddl() + ".");
    }
}
