package dev.streambook.format.json;

import dev.streambook.format.value.NumberMarks;
import dev.streambook.format.value.TimePatterns;
import dev.streambook.spi.option.Options;
import java.time.ZoneId;

/**
 * The options for reading JSON, checked once and shared between threads.
 *
 * @param inFile whether a value that Spark's functions would change is kept or refused
 */
public record JsonSettings(
        JsonSyntax syntax, TimePatterns times, NumberMarks marks, OtherCase otherCase, boolean inFile) {
    /** What becomes of a field that a record has only in another letter case. An exact match always wins. */
    public enum OtherCase {
        IGNORED,
        MATCHED,
        REFUSED
    }

    /** These settings with other patterns, zone or clock. */
    public JsonSettings withTimes(TimePatterns other) {
        return new JsonSettings(syntax, other, marks, otherCase, inFile);
    }

    /** The settings for a file, or Spark's for one record in a string. */
    public static JsonSettings of(Options options, ZoneId zone, boolean inFile) {
        OtherCase unlessMatched =
                inFile && !options.has(JsonOptions.IGNORE_FIELD_CASE) ? OtherCase.REFUSED : OtherCase.IGNORED;
        return new JsonSettings(
                JsonSyntax.of(options),
                TimePatterns.forReading(options, zone),
                NumberMarks.of(options, NumberMarks.PROBABLY_POINT),
                options.flag(JsonOptions.IGNORE_FIELD_CASE) ? OtherCase.MATCHED : unlessMatched,
                inFile);
    }
}
