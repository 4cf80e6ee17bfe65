package dev.streambook.format;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.time.Zones;
import dev.streambook.format.io.Lines;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options that the text formats share. */
public final class FormatOptions {
    public static final Option MODE = Option.choice(
            "mode",
            "What a bad record does: becomes a row with nulls, is dropped, or fails the read. Unless it is set, it"
                    + " fails the read if the schema has no column for corrupt records.",
            "PERMISSIVE",
            "DROPMALFORMED",
            "FAILFAST");
    public static final Option CORRUPT_COLUMN = Option.text(
                    "columnNameOfCorruptRecord",
                    "The STRING column that, if the schema has it, takes a bad record's text.")
            .withDefault("_corrupt_record");
    public static final Option DATE_FORMAT = Option.text("dateFormat", "The pattern of dates, such as dd/MM/yyyy.");
    public static final Option TIMESTAMP_FORMAT =
            Option.text("timestampFormat", "The pattern of timestamps, such as \"dd/MM/yyyy HH:mm\".");
    public static final Option TIMESTAMP_NTZ_FORMAT =
            Option.text("timestampNTZFormat", "The pattern of TIMESTAMP_NTZ values.");
    public static final Option TIME_ZONE =
            Option.text("timeZone", "The zone of timestamps that name none, if not the session's.");
    public static final Option LOCALE =
            Option.text("locale", "A language tag, such as de-DE, that settles whether the decimal mark is a comma.");
    public static final Option ENCODING = Option.text(
                    "encoding", "The character encoding, such as GBK, if not UTF-8 or named by a byte order mark.")
            .withAliases("charset");
    public static final Option LINE_SEPARATOR = Option.text("lineSep", "What ends a line, if not LF, CRLF or CR.");
    public static final Option MULTI_LINE = Option.flag("multiLine", "Whether a record may span lines.");
    public static final Option INFER_SCHEMA =
            Option.flag("inferSchema", "Finds types from the data. A stream's checkpoint records what was found.");
    public static final Option SAMPLING_RATIO =
            Option.decimal("samplingRatio", "Accepted as in Spark; inference reads every record.");
    public static final Option MAX_RECORD_BYTES = Option.number(
                    "maxRecordBytes", "The longest line or record: 16 MiB, or 64 MiB where a whole file is one record.")
            .between(1, 1 << 30);

    private static final Pattern ESCAPE = Pattern.compile("\\\\[trnbf\\\\\"']");
    private static final int DEFAULT_MAX_LINE_BYTES = 16 << 20;
    private static final int DEFAULT_MAX_FILE_BYTES = 64 << 20;

    private FormatOptions() {}

    /** The encoding that the user named, if any. */
    public static Optional<Charset> encoding(Options options) {
        Optional<String> name = options.find(ENCODING);
        try {
            return name.map(String::strip).map(Charset::forName);
        } catch (IllegalArgumentException unknown) {
            throw invalid(ENCODING, name.orElse(""), "an encoding such as UTF-8, UTF-16, GBK or windows-1252");
        }
    }

    /** The line separator that the user named, if any. A magic's {@code \n}, typed as two characters, counts as one. */
    public static Optional<String> lineSeparator(Options options) {
        Optional<String> given = options.find(LINE_SEPARATOR);
        if (given.isPresent() && given.get().isEmpty()) {
            throw invalid(LINE_SEPARATOR, "", "at least one character");
        }
        return given.map(FormatOptions::unescape);
    }

    /** What ends a line when reading. */
    public static Lines lines(Options options) {
        return lineSeparator(options).map(Lines::endedBy).orElse(Lines.USUAL);
    }

    /** The limit on a record, which is higher by default if the record is a {@code wholeFile}. */
    public static int maxRecordBytes(Options options, boolean wholeFile) {
        return options.findNumber(MAX_RECORD_BYTES)
                .map(Long::intValue)
                .orElse(wholeFile ? DEFAULT_MAX_FILE_BYTES : DEFAULT_MAX_LINE_BYTES);
    }

    /** The zone that the options name, or else the session's. */
    public static ZoneId zone(Options options, ZoneId sessionZone) {
        return options.has(TIME_ZONE) ? Zones.parse(options.text(TIME_ZONE)) : sessionZone;
    }

    /** Turns the spellings {@code \t}, {@code \r}, {@code \n}, {@code \b}, {@code \f} and {@code \\} into characters. */
    public static String unescape(String typed) {
        return ESCAPE.matcher(typed)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }

    /** Options as a magic's line takes them, such as {@code sep=";" skipRows=1}. */
    public static String toPaste(Options options) {
        StringJoiner line = new StringJoiner(" ");
        for (Map.Entry<String, String> option : options.asMap().entrySet()) {
            String value = option.getValue();
            String quote = value.indexOf('"') >= 0 ? "'" : (value.matches("[\\w/.-]+") ? "" : "\"");
            line.add(option.getKey() + "=" + quote + value + quote);
        }
        return line.toString();
    }

    /** The refusal of a file that can be read in two ways, each given as options to paste and what they would mean. */
    public static AnalysisException ambiguous(String file, String doubt, String oneReading, String otherReading) {
        return new AnalysisException(
                ErrorCondition.AMBIGUOUS_FILE_DIALECT,
                file + " can be read in two ways: " + doubt + ". Add the options that you mean:\n  " + oneReading
                        + "\n  " + otherReading);
    }

    /** The refusal of an option's value. */
    public static AnalysisException invalid(Option option, String value, String expected) {
        return new AnalysisException(
                ErrorCondition.INVALID_OPTION_VALUE,
                "The option " + option.name() + " cannot be '" + value + "'. It must be " + expected + ".");
    }
}
