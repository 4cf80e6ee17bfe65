package dev.streambook.format.csv;

import static dev.streambook.format.value.ValueParser.appendWhole;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.Bytes;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.DoubleBuilder;
import dev.streambook.data.Field;
import dev.streambook.data.Kind;
import dev.streambook.data.Type;
import dev.streambook.data.VectorBuilder;
import dev.streambook.format.value.DateSpellings;
import dev.streambook.format.value.InferredTypes;
import dev.streambook.format.value.NumberMarks;
import dev.streambook.format.value.NumberParser;
import dev.streambook.format.value.ValueParser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns the text of one field into a value, for one thread. */
public final class CsvValueReader {
    /** The spellings that a date or a timestamp holds whole. */
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private static final Pattern ISO_TIMESTAMP =
            Pattern.compile(ISO_DATE + "([ T]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6}+0*+)?)?(?!\\d)([^:.].*)?)?");

    private final CsvSettings settings;
    private final NumberMarks marks;
    private final byte[] nullValue;
    private final byte[] emptyValue;
    private final NumberParser numbers = new NumberParser();
    private final ValueParser texts;
    private byte[] bytes = new byte[0];
    private int start;
    private int end;

    public CsvValueReader(CsvSettings settings) {
        this.settings = settings;
        this.marks = settings.marks();
        this.nullValue = settings.nullValue().getBytes(UTF_8);
        this.emptyValue = settings.emptyValue().getBytes(UTF_8);
        this.texts = new ValueParser(settings.times(), marks, settings.inFile());
    }

    /** Takes a field as the text to convert. False if it stands for null. */
    public boolean load(CsvSplitter record, int field) {
        if (record.isAbsent(field)) {
            return false;
        }
        byte[] value = record.select(field);
        if (record.valueStart == record.valueEnd) {
            point(emptyValue, 0, emptyValue.length);
        } else {
            point(value, record.valueStart, record.valueEnd);
        }
        return end - start != nullValue.length || !Bytes.startsWith(bytes, start, end, nullValue);
    }

    /** Whether a field that {@link #load} takes for null is an empty string in a column of this kind. */
    boolean isEmptyString(CsvSplitter record, int field, Kind kind) {
        return settings.keepsEmpty() && kind == Kind.STRING && record.isQuoted(field) && start == end;
    }

    /** Appends the loaded text as the target's type. If it does not fit, nothing is appended. */
    boolean appendTo(VectorBuilder target, Kind kind) {
        return switch (kind) {
            case STRING, BINARY -> {
                ((BytesBuilder) target).add(bytes, start, end);
                yield true;
            }
            case BYTE, SHORT, INT, LONG -> isWhole(kind) && appendWhole(target, numbers.whole());
            case FLOAT, DOUBLE -> appendFloating((DoubleBuilder) target, kind);
            case BOOLEAN -> isBoolean() && appendWhole(target, end - start == "true".length() ? 1 : 0);
            default -> texts.append(bytes, start, end, target);
        };
    }

    /** The narrowest type that holds the loaded text, in Spark's order of trying. In a file, no type changes a value. */
    Type inferType(boolean preferDate) {
        if (!settings.inFile() || isSpelledAsNumber()) {
            if (isWhole(Kind.LONG)) {
                return numbers.whole() == (int) numbers.whole() ? Type.INT : Type.LONG;
            }
            BigDecimal exact = NumberParser.parseExact(text());
            if (exact != null && exact.scale() == 0 && !(settings.inFile() && text().contains("."))) {
                return InferredTypes.decimalFor(exact);
            }
            if (appendFloating(new DoubleBuilder(Type.DOUBLE, 1), Kind.DOUBLE)
                    || (settings.inFile() && marks.leavesInDoubt(text()))) {
                return Type.DOUBLE;
            }
        }
        if (preferDate && infersTime(Type.DATE)) {
            return Type.DATE;
        }
        if (infersTime(Type.TIMESTAMP)) {
            return Type.TIMESTAMP;
        }
        return isBoolean() ? Type.BOOLEAN : Type.STRING;
    }

    /** Whether a DOUBLE would keep every digit of the loaded number. */
    boolean fitsDouble() {
        if (end - start < "1e400".length()) {
            return true;
        }
        if (marks == NumberMarks.PROBABLY_POINT && Bytes.indexOf(bytes, start, end, (byte) ',', (byte) ',') == end) {
            return InferredTypes.fitsDouble(bytes, start, end);
        }
        byte[] plain = plainNumber().getBytes(UTF_8);
        return InferredTypes.fitsDouble(plain, 0, plain.length);
    }

    /** Tells numbers from codes that Java would read as numbers: 00501, +4930123, 5d, 12E3 and 192.168.100.200. */
    public boolean isSpelledAsNumber() {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        if (!isDigitAt(first)) {
            String text = text();
            return text.endsWith("Infinity")
                    || settings.namedNumbers().containsKey(text)
                    || (text.startsWith(".", first - start) && isDigitAt(first + 1));
        }
        int points = 0;
        int commas = 0;
        for (int at = first; at < end; at++) {
            points += bytes[at] == '.' ? 1 : 0;
            commas += bytes[at] == ',' ? 1 : 0;
            boolean ofDate = bytes[at] == '/' || bytes[at] == ':' || (bytes[at] == '-' && isDigitAt(at - 1));
            if (ofDate
                    || (bytes[at] >= 'A'
                            && ((bytes[at] | ' ') != 'e' || (points + commas == 0 && isDigitAt(at + 1))))) {
                return false;
            }
        }
        boolean grouped = points == 2 && marks == NumberMarks.COMMA;
        return !(bytes[first] == '0' && isDigitAt(first + 1))
                && isDigitAt(end - 1)
                && (points < 2 || commas > 0 || grouped);
    }

    /** Why the loaded text was not read as {@code column}, with the option that would settle it. */
    String mismatch(Field column) {
        String text = Bytes.excerpt(bytes, start, end, 40);
        String advice = texts.advice(column.type(), text);
        if (!text.equals(text.strip())) {
            advice = "; ignoreLeadingWhiteSpace=true and ignoreTrailingWhiteSpace=true trim it";
        } else if (text.equalsIgnoreCase(column.name())) {
            advice = "; if this is the header, set header=true";
        } else if (List.of("NA", "N/A", "NULL", "NONE", "\\N", "-").contains(text.toUpperCase(Locale.ROOT))) {
            advice = "; if that means null, set nullValue=" + text;
        }
        return "the column '" + column.name() + "' holds '" + text + "', which does not fit "
                + column.type().sql() + advice;
    }

    private boolean isWhole(Kind kind) {
        if (numbers.parseWhole(bytes, start, end, kind)) {
            return true;
        }
        byte[] plain = plainNumber().getBytes(UTF_8);
        return numbers.parseWhole(plain, 0, plain.length, kind);
    }

    private boolean appendFloating(DoubleBuilder target, Kind kind) {
        // Java reads 5d and 12F as numbers.
        boolean suffixed =
                settings.inFile() && end > start && ((bytes[end - 1] | ' ') == 'd' || (bytes[end - 1] | ' ') == 'f');
        boolean parsed =
                !suffixed && marks.readsAsJava(bytes, start, end) && numbers.parseFloating(bytes, start, end, kind);
        if (!parsed) {
            Double named = settings.namedNumbers().get(text());
            if (named != null) {
                target.add(named);
                return true;
            }
            byte[] plain = plainNumber().getBytes(UTF_8);
            parsed = !suffixed && numbers.parseFloating(plain, 0, plain.length, kind);
        }
        if (parsed) {
            target.add(numbers.floating());
        }
        return parsed;
    }

    private String plainNumber() {
        return settings.inFile() ? marks.plain(text()) : text();
    }

    private boolean isBoolean() {
        String text = text();
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }

    /** A date that is read may lack its day or have a time after it, but one that is inferred may not. */
    private boolean infersTime(Type type) {
        String text = text();
        if (!settings.inFile() || texts.hasPattern(type)) {
            return texts.parseTime(bytes, start, end, type)
                    && (type != Type.DATE
                            || texts.hasPattern(type)
                            || text.equals(LocalDate.ofEpochDay(texts.value()).toString()));
        }
        if ((type == Type.DATE ? ISO_DATE : ISO_TIMESTAMP).matcher(text).matches()) {
            return texts.parseTime(bytes, start, end, type);
        }
        List<String> patterns = DateSpellings.patternsOf(text);
        return !patterns.isEmpty()
                && !DateSpellings.mayBeCode(text)
                && (type != Type.DATE || !DateSpellings.hasTime(patterns.get(0)));
    }

    private boolean isDigitAt(int at) {
        return at >= start && at < end && bytes[at] >= '0' && bytes[at] <= '9';
    }

    /** The loaded text. */
    public String text() {
        return Bytes.text(bytes, start, end);
    }

    private void point(byte[] array, int from, int to) {
        // Storing a reference costs a garbage collector's barrier, and it is nearly always the same one.
        if (bytes != array) {
            bytes = array;
        }
        start = from;
        end = to;
    }
}
