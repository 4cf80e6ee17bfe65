package dev.streambook.format.value;

import dev.streambook.data.IntervalOf;
import dev.streambook.data.Kind;
import dev.streambook.data.Type;
import dev.streambook.data.time.DateTimePattern;
import dev.streambook.data.time.IntervalText;
import dev.streambook.data.time.Micros;
import dev.streambook.format.FormatOptions;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The patterns and the zone that a user's options give for dates and timestamps. Threads may share it.
 *
 * @param nowMicros gives the day of a time of day alone, which without it is not read
 */
public record TimePatterns(
        Optional<DateTimePattern> date,
        Optional<DateTimePattern> timestamp,
        Optional<DateTimePattern> localTimestamp,
        ZoneId zone,
        @Nullable LongSupplier nowMicros) {
    private static final DateTimePattern ISO = DateTimePattern.forFormatting("yyyy-MM-dd'T'HH:mm:ss.SSS");

    /** The patterns for reading, or an error that says what is wrong with one. */
    public static TimePatterns forReading(Options options, ZoneId sessionZone) {
        return of(options, sessionZone, DateTimePattern::forParsing);
    }

    /** The patterns for writing, or an error that says what is wrong with one. */
    public static TimePatterns forWriting(Options options, ZoneId sessionZone) {
        return of(options, sessionZone, DateTimePattern::forFormatting);
    }

    /** These patterns for a function, which reads a time of day alone as Spark does. */
    public TimePatterns withClock(LongSupplier clock) {
        return new TimePatterns(date, timestamp, localTimestamp, zone, clock);
    }

    /** The option that holds the pattern for a kind of value. */
    public static Option optionFor(Kind kind) {
        return switch (kind) {
            case DATE -> FormatOptions.DATE_FORMAT;
            case TIMESTAMP -> FormatOptions.TIMESTAMP_FORMAT;
            default -> FormatOptions.TIMESTAMP_NTZ_FORMAT;
        };
    }

    /** The user's pattern for a kind of value, if they gave one. */
    Optional<DateTimePattern> patternFor(Kind kind) {
        return switch (kind) {
            case DATE -> date;
            case TIMESTAMP -> timestamp;
            default -> localTimestamp;
        };
    }

    /** Spells an ANSI interval, or a date or timestamp: by the user's pattern, or else in ISO 8601 to the millisecond. */
    public String format(long value, Type type) {
        if (type instanceof IntervalOf interval) {
            return IntervalText.format(value, interval);
        }
        Kind kind = type.kind();
        Optional<DateTimePattern> pattern = patternFor(kind);
        if (kind == Kind.DATE) {
            return pattern.isPresent()
                    ? pattern.get().format(Micros.ofDays(value, zone), zone)
                    : LocalDate.ofEpochDay(value).toString();
        }
        ZoneId shownIn = kind == Kind.TIMESTAMP ? zone : ZoneOffset.UTC;
        String text = pattern.orElse(ISO).format(value, shownIn);
        return pattern.isEmpty() && kind == Kind.TIMESTAMP
                ? text + zone.getRules().getOffset(Micros.toInstant(value))
                : text;
    }

    private static TimePatterns of(Options options, ZoneId sessionZone, Function<String, DateTimePattern> compile) {
        return new TimePatterns(
                options.find(FormatOptions.DATE_FORMAT).map(compile),
                options.find(FormatOptions.TIMESTAMP_FORMAT).map(compile),
                options.find(FormatOptions.TIMESTAMP_NTZ_FORMAT).map(compile),
                FormatOptions.zone(options, sessionZone),
                null);
    }
}
