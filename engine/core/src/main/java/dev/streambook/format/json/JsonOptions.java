package dev.streambook.format.json;

import dev.streambook.format.FormatOptions;
import dev.streambook.spi.option.Option;
import java.util.List;

/** The options of the JSON format, for files and for functions. */
public final class JsonOptions {
    static final Option SINGLE_QUOTES = Option.flag("allowSingleQuotes", "Allows 'text' as well as \"text\".")
            .withDefault(true);
    static final Option NON_NUMERIC_NUMBERS =
            Option.flag("allowNonNumericNumbers", "Allows NaN and Infinity.").withDefault(true);
    static final Option COMMENTS = Option.flag("allowComments", "Allows comments as in Java.");
    static final Option UNQUOTED_NAMES = Option.flag("allowUnquotedFieldNames", "Allows field names without quotes.");
    static final Option LEADING_ZEROS = Option.flag("allowNumericLeadingZeros", "Allows numbers such as 007.");
    static final Option ANY_ESCAPE =
            Option.flag("allowBackslashEscapingAnyCharacter", "Allows a backslash before any character.");
    static final Option CONTROL_CHARACTERS =
            Option.flag("allowUnquotedControlChars", "Allows raw tabs and the like inside strings.");
    public static final Option IGNORE_FIELD_CASE = Option.flag(
            "ignoreFieldCase",
            "Whether a field that a record has only in another letter case is read, or is null. Not in Spark.");
    static final Option PRIMITIVES_AS_STRING =
            Option.flag("primitivesAsString", "Infers numbers and booleans as STRING.");
    static final Option PREFERS_DECIMAL = Option.flag("prefersDecimal", "Infers fractions as DECIMAL, not DOUBLE.");
    static final Option INFER_TIMESTAMP =
            Option.flag("inferTimestamp", "Infers TIMESTAMP for strings that read as one.");
    static final Option DROP_NULL_FIELDS =
            Option.flag("dropFieldIfAllNull", "Infers no column for a field that is always null or empty.");
    static final Option IGNORE_NULL_FIELDS =
            Option.flag("ignoreNullFields", "Leaves out fields that are null.").withDefault(true);
    static final Option SORT_KEYS =
            Option.flag("sortKeys", "Writes the fields of each object in the order of their names.");

    /** Lays a record out over several lines. */
    public static final Option PRETTY = Option.flag("pretty", "Writes one field a line, indented.");

    /** The options for reading. */
    public static final List<Option> READING = List.of(
            FormatOptions.MODE,
            FormatOptions.CORRUPT_COLUMN,
            FormatOptions.MULTI_LINE,
            FormatOptions.ENCODING,
            FormatOptions.LINE_SEPARATOR,
            FormatOptions.DATE_FORMAT,
            FormatOptions.TIMESTAMP_FORMAT,
            FormatOptions.TIMESTAMP_NTZ_FORMAT,
            FormatOptions.TIME_ZONE,
            FormatOptions.LOCALE,
            FormatOptions.MAX_RECORD_BYTES,
            IGNORE_FIELD_CASE,
            SINGLE_QUOTES,
            NON_NUMERIC_NUMBERS,
            COMMENTS,
            UNQUOTED_NAMES,
            LEADING_ZEROS,
            ANY_ESCAPE,
            CONTROL_CHARACTERS,
            PRIMITIVES_AS_STRING,
            PREFERS_DECIMAL,
            INFER_TIMESTAMP,
            DROP_NULL_FIELDS,
            FormatOptions.SAMPLING_RATIO);

    /** The options for writing. */
    public static final List<Option> WRITING = List.of(
            IGNORE_NULL_FIELDS,
            PRETTY,
            SORT_KEYS,
            FormatOptions.DATE_FORMAT,
            FormatOptions.TIMESTAMP_FORMAT,
            FormatOptions.TIMESTAMP_NTZ_FORMAT,
            FormatOptions.TIME_ZONE);

    private JsonOptions() {}
}
