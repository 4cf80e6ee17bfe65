package dev.streambook.format.csv;

import dev.streambook.format.FormatOptions;
import dev.streambook.spi.option.Option;
import java.util.List;

/** The options of the CSV format, for files and for functions. */
public final class CsvOptions {
    public static final Option HEADER = Option.flag("header", "Whether the first row holds the column names.");
    public static final Option ESCAPE = Option.text(
            "escape", "What precedes a quote inside quotes: a backslash, or a second quote as in RFC 4180.");
    public static final Option NULL_VALUE =
            Option.text("nullValue", "The text that stands for null.").withDefault("");
    public static final Option SEPARATOR = Option.text(
                    "sep", "What separates fields, if not a comma. Write a tab as \\t.")
            .withAliases("delimiter");
    public static final Option SKIP_BLANK_ROWS = Option.flag(
            "skipBlankRows",
            "Whether to skip rows of nothing but separators, as is done unless Spark or a sink wrote the files. Not in Spark.");
    public static final Option SKIP_NON_DATA_ROWS = Option.flag(
            "skipNonDataRows",
            "Whether a row of units, a last row of totals or a repeated header is skipped, or is data. Unless it is set, it is a bad record. Not in Spark.");
    public static final Option KEEP_EMPTY = Option.flag(
            "keepEmpty",
            "Reads \"\" as an empty string, and in a table of one column an empty line as null. Not in Spark.");
    public static final Option SKIP_ROWS = Option.number(
                    "skipRows", "How many rows of title to skip at the top of each file. Not in Spark.")
            .between(0, 100);
    public static final Option QUOTE =
            Option.text("quote", "The quote character; empty for none.").withDefault("\"");
    static final Option COMMENT = Option.text("comment", "Lines that start with this character are skipped.");
    static final Option EMPTY_VALUE = Option.text("emptyValue", "The text that stands for an empty string.");
    public static final Option TRIM_LEADING =
            Option.flag("ignoreLeadingWhiteSpace", "Trims the start of values; by default only when writing.");
    static final Option TRIM_TRAILING =
            Option.flag("ignoreTrailingWhiteSpace", "Trims the end of values; by default only when writing.");
    static final Option NAN =
            Option.text("nanValue", "The text for not-a-number.").withDefault("NaN");
    static final Option POSITIVE_INFINITY =
            Option.text("positiveInf", "The text for infinity.").withDefault("Inf");
    static final Option NEGATIVE_INFINITY =
            Option.text("negativeInf", "The text for minus infinity.").withDefault("-Inf");
    public static final Option ENFORCE_SCHEMA = Option.flag(
            "enforceSchema",
            "If true, columns are read by position whatever the header says, as in Spark. If false, a header that differs from the schema is an error.");
    public static final Option HEADER_NAMES = Option.text(
            "headerNames", "What the header calls the schema's columns, with commas between. Not in Spark.");
    public static final Option TRAILING_SEPARATOR = Option.flag(
            "trailingSeparator", "Whether each row ends with a separator that starts no field. Not in Spark.");
    public static final Option BY_NAME = Option.flag(
            "columnsByName",
            "Whether columns are found by their names in the header, as they are unless this is false. Not in Spark.");
    static final Option PREFER_DATE =
            Option.flag("preferDate", "Infers DATE, not TIMESTAMP, for dates.").withDefault(true);
    static final Option MAX_COLUMNS = Option.number("maxColumns", "The most fields in a record.")
            .between(1, 1_000_000)
            .withDefault(20_480);
    static final Option MAX_CHARACTERS = Option.number(
                    "maxCharsPerColumn", "Accepted as in Spark; maxRecordBytes is the limit here.")
            .atLeast(-1);
    public static final Option QUOTE_ALL = Option.flag("quoteAll", "Puts every value in quotes.");
    static final Option ESCAPE_QUOTES = Option.flag("escapeQuotes", "Puts a value that holds a quote in quotes.")
            .withDefault(true);

    /** The options for reading. */
    public static final List<Option> READING = List.of(
            HEADER,
            SEPARATOR,
            QUOTE,
            ESCAPE,
            COMMENT,
            FormatOptions.MULTI_LINE,
            FormatOptions.ENCODING,
            FormatOptions.LINE_SEPARATOR,
            FormatOptions.MODE,
            FormatOptions.CORRUPT_COLUMN,
            NULL_VALUE,
            EMPTY_VALUE,
            NAN,
            POSITIVE_INFINITY,
            NEGATIVE_INFINITY,
            TRIM_LEADING,
            TRIM_TRAILING,
            FormatOptions.DATE_FORMAT,
            FormatOptions.TIMESTAMP_FORMAT,
            FormatOptions.TIMESTAMP_NTZ_FORMAT,
            FormatOptions.TIME_ZONE,
            FormatOptions.LOCALE,
            ENFORCE_SCHEMA,
            BY_NAME,
            HEADER_NAMES,
            TRAILING_SEPARATOR,
            SKIP_ROWS,
            SKIP_BLANK_ROWS,
            SKIP_NON_DATA_ROWS,
            KEEP_EMPTY,
            PREFER_DATE,
            FormatOptions.SAMPLING_RATIO,
            MAX_COLUMNS,
            MAX_CHARACTERS,
            FormatOptions.MAX_RECORD_BYTES);

    /** The options for writing. */
    public static final List<Option> WRITING = List.of(
            HEADER,
            SEPARATOR,
            QUOTE,
            ESCAPE,
            QUOTE_ALL,
            ESCAPE_QUOTES,
            NULL_VALUE,
            EMPTY_VALUE,
            TRIM_LEADING,
            TRIM_TRAILING,
            FormatOptions.DATE_FORMAT,
            FormatOptions.TIMESTAMP_FORMAT,
            FormatOptions.TIMESTAMP_NTZ_FORMAT,
            FormatOptions.TIME_ZONE);

    private CsvOptions() {}
}
