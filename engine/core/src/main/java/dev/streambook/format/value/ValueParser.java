package dev.streambook.format.value;

import dev.streambook.data.Bytes;
import dev.streambook.data.DecimalOf;
import dev.streambook.data.Decimals;
import dev.streambook.data.IntervalOf;
import dev.streambook.data.LongBuilder;
import dev.streambook.data.Type;
import dev.streambook.data.VectorBuilder;
import dev.streambook.data.time.DateTimeParser;
import dev.streambook.data.time.DateTimePattern;
import dev.streambook.data.time.IntervalText;
import dev.streambook.format.FormatOptions;
import dev.streambook.spi.option.Options;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values that CSV and JSON both spell as text: decimals, intervals, and dates and timestamps, which go by the
 * user's pattern if there is one, or else as in a cast.
 */
public final class ValueParser {
    private final TimePatterns patterns;
    private final DateTimeParser lenient;
    private final NumberMarks marks;
    private final boolean inFile;
    private long value;

    /** A parser for one thread. {@code inFile}, it also reads the {@link DateSpellings} that have one reading. */
    public ValueParser(TimePatterns patterns, NumberMarks marks, boolean inFile) {
        this.marks = marks;
        this.inFile = inFile;
        this.patterns = patterns;
        this.lenient = new DateTimeParser(patterns.zone(), patterns.nowMicros());
    }

    /** The last result, as a vector holds it. */
    public long value() {
        return value;
    }

    /** Whether the user gave a pattern for this type, so that no other spelling counts. */
    public boolean hasPattern(Type type) {
        return patterns.patternFor(type.kind()).isPresent();
    }

    /** Appends text as the target's type. If it does not fit, or the type is of another sort, nothing is appended. */
    public boolean append(byte[] bytes, int start, int end, VectorBuilder target) {
        Type type = target.type();
        if (isTime(type)) {
            return parseTime(bytes, start, end, type) && appendWhole(target, value);
        }
        String text = Bytes.text(bytes, start, end);
        if (type instanceof IntervalOf interval) {
            return appendIfAny(IntervalText.parse(text, interval).orElse(null), target);
        }
        if (type == Type.CALENDAR_INTERVAL) {
            return appendIfAny(IntervalText.parseUnits(text).orElse(null), target);
        }
        // Spark's functions drop thousands marks wherever they stand.
        String plain = inFile ? marks.plain(text) : NumberParser.withPlainMarks(text, marks == NumberMarks.COMMA);
        return type instanceof DecimalOf && appendDecimal(plain, target);
    }

    /** Appends a number with a decimal point and no other marks, if it fits the target's DECIMAL type. */
    public static boolean appendDecimal(String text, VectorBuilder target) {
        BigDecimal exact = NumberParser.parseExact(text);
        return exact != null && appendIfAny(Decimals.fit(exact, (DecimalOf) target.type()), target);
    }

    /** Appends a parser's result, unless that is null, and says whether it did. */
    public static boolean appendIfAny(@Nullable Object parsed, VectorBuilder target) {
        if (parsed != null) {
            target.append(parsed);
        }
        return parsed != null;
    }

    /** Appends a value that a vector holds as a long. It always fits. */
    public static boolean appendWhole(VectorBuilder target, long value) {
        ((LongBuilder) target).add(value);
        return true;
    }

    /** Whether a type is a date or a timestamp, with or without a zone. */
    public static boolean isTime(Type type) {
        return type == Type.DATE || type == Type.TIMESTAMP || type == Type.TIMESTAMP_NTZ;
    }

    /** Reads a date or a timestamp as the {@link #value}. */
    public boolean parseTime(byte[] bytes, int start, int end, Type type) {
        Optional<DateTimePattern> pattern = patterns.patternFor(type.kind());
        if (pattern.isPresent()) {
            return parse(pattern.get(), Bytes.text(bytes, start, end), type);
        }
        boolean parsed;
        if (type == Type.DATE) {
            parsed = lenient.parseDate(bytes, start, end);
        } else if (type == Type.TIMESTAMP) {
            parsed = lenient.parseTimestamp(bytes, start, end);
        } else {
            parsed = lenient.parseLocalTimestamp(bytes, start, end) && !namesZone(bytes, start, end);
        }
        value = lenient.value();
        if (parsed || !inFile) {
            return parsed && !(inFile && isDayCount(bytes, start, end));
        }
        String text = Bytes.text(bytes, start, end);
        List<String> spelled = DateSpellings.patternsOf(text);
        return !spelled.isEmpty()
                && !DateSpellings.disagree(spelled, text)
                && parse(DateSpellings.compiled(spelled.get(0)), text, type);
    }

    /** What to add to the reason why {@code text} was not read as {@code type}: the step that would settle it. */
    public String advice(Type type, String text) {
        if (!isTime(type)) {
            return type.isNumeric() ? marks.advice(text) : "";
        }
        String option = TimePatterns.optionFor(type.kind()).name();
        if (text.matches("\\d{5}([.,]\\d+)?")) {
            return "; if that is a spreadsheet's count of days, format its cells as dates and save it again";
        }
        if (text.matches("\\d{13}")) {
            return "; if that counts milliseconds since 1970, declare it as BIGINT and convert it with timestamp_millis";
        }
        return DateSpellings.patternsOf(text).stream()
                .map(pattern -> FormatOptions.toPaste(Options.NONE.with(option, pattern)))
                .reduce((one, other) -> one + " or " + other)
                .map(choice -> "; set " + choice + " for the whole table")
                .orElse("; the option " + option + " gives its pattern");
    }

    /** Whether the text starts as a spreadsheet's count of days does, such as 45366, which a cast takes for a year. */
    private static boolean isDayCount(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        return at + 4 < end && Character.isDigit(bytes[at]) && Character.isDigit(bytes[at + 4]);
    }

    private boolean parse(DateTimePattern pattern, String text, Type type) {
        try {
            if (type == Type.DATE) {
                value = pattern.parseDate(text);
            } else {
                value = type == Type.TIMESTAMP
                        ? pattern.parseTimestamp(text, patterns.zone())
                        : pattern.parseLocalTimestamp(text);
            }
            return true;
        } catch (DateTimeException | ArithmeticException noMatch) {
            return false;
        }
    }

    /** A cast ignores the zone of a wall-clock time, but a file that names one has the wrong type for the column. */
    private static boolean namesZone(byte[] bytes, int start, int end) {
        for (int at = Bytes.indexOf(bytes, start, end, (byte) ':', (byte) ':'); at < end; at++) {
            if (bytes[at] == '+' || bytes[at] == '-' || bytes[at] >= 'A') {
                return true;
            }
        }
        return false;
    }
}
