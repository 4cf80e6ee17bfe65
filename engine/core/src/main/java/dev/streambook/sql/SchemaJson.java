package dev.streambook.sql;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Field;
import dev.streambook.storage.JsonObject;
import java.util.stream.Collectors;

/** Reads a type in the JSON form that Spark's {@code schema.json()} prints, which {@code from_json} also takes. */
public final class SchemaJson {
    private SchemaJson() {}

    /** The same type as a schema string, if the text is a JSON object. Any other text is returned as it is. */
    public static String toDdl(String text) {
        if (!text.strip().startsWith("{")) {
            return text;
        }
        try {
            return ddlOf(JsonObject.parse(text));
        } catch (IllegalArgumentException e) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_JSON_DATA_TYPE,
                    "It looks like JSON, but is not a schema: " + e.getMessage()
                            + ". List the columns, as in 'id INT, name STRING', or"
                            + " pass a sample record to schema_of_json.",
                    e);
        }
    }

    private static String ddlOf(JsonObject type) {
        return switch (type.text("type")) {
            case "array" -> "ARRAY<" + member(type, "elementType") + ">";
            case "map" -> "MAP<" + member(type, "keyType") + ", " + member(type, "valueType") + ">";
            case "struct" ->
                type.list("fields", JsonObject.class).stream()
                        .map(field -> Field.quoteIfNeeded(field.text("name")) + ": " + member(field, "type"))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
            default -> throw new IllegalArgumentException("its type is none of struct, array and map");
        };
    }

    /** A type without parts is just its name, and any other is an object. */
    private static String member(JsonObject owner, String name) {
        try {
            return owner.text(name);
        } catch (IllegalArgumentException notAName) {
            return ddlOf(owner.object(name));
        }
    }
}
