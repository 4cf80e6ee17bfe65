package dev.streambook.data.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.Bytes;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps in the spellings that a cast accepts: {@code 2024}, {@code 2024-3}, {@code 2024-03-01},
 * {@code 2024-03-01 10:00} and {@code 2024-03-01T10:00:00.5+02:00}. It works on UTF-8 bytes and allocates nothing for
 * the common spellings. One parser serves one thread: after a method returns true, {@link #value} holds the result.
 */
public final class DateTimeParser {
    private static final int MAX_DATE_YEAR_DIGITS = 7;
    private static final int MAX_TIMESTAMP_YEAR_DIGITS = 6;
    private static final int MINUTE_LENGTH = "yyyy-MM-dd HH:mm:".length();

    private final ZoneId sessionZone;
    private final @Nullable LongSupplier clock;
    private byte[] bytes = new byte[0];
    private int position;
    private int end;
    private int number;
    private boolean hasDay;
    private long value;
    private int lastYear;
    private int lastMonth;
    private long monthStart;
    private int monthLength;
    private final byte[] lastMinute = new byte[MINUTE_LENGTH];
    private long lastDay;
    private long lastMinuteMicros;
    private String lastZoneName = "";
    private Optional<ZoneId> lastZone = Optional.empty();

    /** Timestamps that name no zone are read in {@code sessionZone}. */
    public DateTimeParser(ZoneId sessionZone) {
        this(sessionZone, null);
    }

    /** With a clock, which counts microseconds since the epoch, a time of day alone is read as on the clock's day. */
    public DateTimeParser(ZoneId sessionZone, @Nullable LongSupplier clock) {
        this.clock = clock;
        this.sessionZone = sessionZone.normalized();
    }

    /** The last result: days since the epoch for a date, microseconds for a timestamp. */
    public long value() {
        return value;
    }

    /** Reads a date. Whatever follows a whole date after a space or a {@code T} is ignored. */
    public boolean parseDate(byte[] text, int from, int to) {
        start(text, from, to);
        return readDate(MAX_DATE_YEAR_DIGITS) && (position == end || skipTimeSeparator()) && value == (int) value;
    }

    /** Reads an instant. A time of day alone is one only if there is a clock. */
    public boolean parseTimestamp(byte[] text, int from, int to) {
        start(text, from, to);
        if (isInLastMinute()) {
            return readSeconds(position + MINUTE_LENGTH, true);
        }
        boolean timeOnly = skip('T') || isAt(position + 1, ':') || isAt(position + 2, ':');
        return timeOnly ? readTime(true, true) : readDateAndTime(true);
    }

    /** The rows of a stream come close together in time, so most start as the last one did, and two digits follow. */
    private boolean isInLastMinute() {
        int seconds = position + MINUTE_LENGTH;
        return seconds + 2 <= end
                && Bytes.wordAt(bytes, position) == Bytes.wordAt(lastMinute, 0)
                && Bytes.wordAt(bytes, position + Long.BYTES) == Bytes.wordAt(lastMinute, Long.BYTES)
                && bytes[seconds - 1] == ':'
                && twoDigits(seconds) >= 0;
    }

    /** Reads a wall-clock time. A zone in the text is checked and then ignored. */
    public boolean parseLocalTimestamp(byte[] text, int from, int to) {
        start(text, from, to);
        return readDateAndTime(false);
    }

    private void start(byte[] text, int from, int to) {
        bytes = text;
        position = from;
        end = to;
        while (position < end && isPadding(bytes[position])) {
            position++;
        }
        while (end > position && isPadding(bytes[end - 1])) {
            end--;
        }
    }

    /** Whether a cast from text ignores this byte at either end: a space or a control character. */
    public static boolean isPadding(byte character) {
        return (character >= 0 && character <= ' ') || character == 0x7f;
    }

    private boolean readDateAndTime(boolean zoned) {
        int first = position;
        if (!readDate(MAX_TIMESTAMP_YEAR_DIGITS)) {
            return false;
        }
        if (position == end) {
            return finish(0, zoned ? sessionZone : ZoneOffset.UTC);
        }
        if (!skipTimeSeparator()) {
            return false;
        }
        if (position + "HH:mm:".length() == first + MINUTE_LENGTH && hasFullWidthFields(position, ':')) {
            int hour = twoDigits(position);
            int minute = twoDigits(position + 3);
            if ((hour | minute | twoDigits(position + 6)) >= 0 && hour <= 23 && minute <= 59) {
                System.arraycopy(bytes, first, lastMinute, 0, MINUTE_LENGTH);
                lastDay = value;
                lastMinuteMicros = (hour * 60L + minute) * 60 * Micros.PER_SECOND;
                return readSeconds(first + MINUTE_LENGTH, zoned);
            }
        }
        return readTime(zoned, false);
    }

    /** Reads on from the two digits of a second in the last minute. */
    private boolean readSeconds(int index, boolean zoned) {
        int second = twoDigits(index);
        position = index + 2;
        value = lastDay;
        return second <= 59
                && !isDigit()
                && readRest(lastMinuteMicros + second * Micros.PER_SECOND, true, zoned, false);
    }

    private boolean readDate(int maxYearDigits) {
        if (hasFullWidthFields(position + 2, '-')) {
            int year = 100 * twoDigits(position) + twoDigits(position + 2);
            int month = twoDigits(position + 5);
            int day = twoDigits(position + 8);
            if ((year | month | day) >= 0) {
                position += "yyyy-MM-dd".length();
                hasDay = true;
                return setDate(year, month, day);
            }
        }
        boolean negative = skip('-');
        if (!negative) {
            skip('+');
        }
        if (!readNumber(4, maxYearDigits)) {
            return false;
        }
        int year = negative ? -number : number;
        int month = 1;
        int day = 1;
        hasDay = false;
        if (skip('-')) {
            month = readNumber(1, 2) ? number : 0;
            if (skip('-')) {
                day = readNumber(1, 2) ? number : 0;
                hasDay = true;
            }
        }
        return setDate(year, month, day);
    }

    private boolean setDate(int year, int month, int day) {
        // Row after row is in the same month.
        if (month != lastMonth || year != lastYear) {
            if (month < 1 || month > 12) {
                return false;
            }
            LocalDate first = LocalDate.of(year, month, 1);
            lastYear = year;
            lastMonth = month;
            monthStart = first.toEpochDay();
            monthLength = first.lengthOfMonth();
        }
        value = monthStart + day - 1;
        return day >= 1 && day <= monthLength;
    }

    private boolean readTime(boolean zoned, boolean today) {
        if (!readNumber(1, 2) || number > 23) {
            return false;
        }
        long time = number * Micros.PER_HOUR;
        long unit = Micros.PER_HOUR;
        while (unit > Micros.PER_SECOND && skip(':')) {
            unit /= 60;
            if (!readNumber(1, 2) || number > 59) {
                return false;
            }
            time += number * unit;
        }
        return readRest(time, unit == Micros.PER_SECOND, zoned, today);
    }

    /** Reads the fraction and the zone, which only a time with seconds may have. */
    private boolean readRest(long wholeTime, boolean hasSeconds, boolean zoned, boolean today) {
        long time = wholeTime;
        ZoneId zone = sessionZone;
        if (hasSeconds) {
            time += skip('.') ? readFraction() : 0;
            zone = position < end ? readZone() : zone;
        }
        if (zone == null || position < end) {
            return false;
        }
        if (today) {
            if (clock == null) {
                return false;
            }
            value = Micros.toDays(clock.getAsLong(), zone);
        }
        return finish(time, zoned ? zone : ZoneOffset.UTC);
    }

    private long readFraction() {
        long micros = 0;
        for (long weight = Micros.PER_SECOND / 10; isDigit(); weight /= 10) {
            micros += (bytes[position++] - '0') * weight;
        }
        return micros;
    }

    private @Nullable ZoneId readZone() {
        if (position + 1 == end && skip('Z')) {
            return ZoneOffset.UTC;
        }
        String name = new String(bytes, position, end - position, UTF_8).trim();
        position = end;
        if (!name.equals(lastZoneName)) {
            lastZoneName = name;
            lastZone = Zones.find(name);
        }
        return lastZone.orElse(null);
    }

    /** Adds a time of day to the date in {@link #value}. */
    private boolean finish(long time, ZoneId zone) {
        try {
            value = zone instanceof ZoneOffset offset
                    ? Math.addExact(
                            Math.multiplyExact(value, Micros.PER_DAY),
                            time - offset.getTotalSeconds() * Micros.PER_SECOND)
                    : Micros.of(LocalDate.ofEpochDay(value).atTime(LocalTime.ofNanoOfDay(time * 1000)), zone);
            return true;
        } catch (ArithmeticException outOfRange) {
            return false;
        }
    }

    /** Whether three fields of two bytes stand at an index, as in {@code 10:00:00}, and so can be read with no search. */
    private boolean hasFullWidthFields(int index, char separator) {
        int after = index + 8;
        return after <= end
                && bytes[index + 2] == separator
                && bytes[index + 5] == separator
                && (after == end || bytes[after] < '0' || bytes[after] > '9');
    }

    /** The number at an index, or a large negative one if either byte is no digit. */
    private int twoDigits(int index) {
        int tens = bytes[index] - '0';
        int ones = bytes[index + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? Short.MIN_VALUE : 10 * tens + ones;
    }

    private boolean readNumber(int leastDigits, int mostDigits) {
        int first = position;
        number = 0;
        while (isDigit() && position - first < mostDigits) {
            number = number * 10 + (bytes[position++] - '0');
        }
        return position - first >= leastDigits && !isDigit();
    }

    private boolean skipTimeSeparator() {
        return hasDay && (skip(' ') || skip('T'));
    }

    private boolean isDigit() {
        return position < end && bytes[position] >= '0' && bytes[position] <= '9';
    }

    private boolean isAt(int index, char expected) {
        return index < end && bytes[index] == expected;
    }

    private boolean skip(char expected) {
        boolean found = isAt(position, expected);
        position += found ? 1 : 0;
        return found;
    }
}
