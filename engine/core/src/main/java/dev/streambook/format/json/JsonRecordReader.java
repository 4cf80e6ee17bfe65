package dev.streambook.format.json;

import static dev.streambook.format.value.ValueParser.appendWhole;

import dev.streambook.api.StreamException;
import dev.streambook.data.ArrayBuilder;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.DoubleBuilder;
import dev.streambook.data.Kind;
import dev.streambook.data.MapBuilder;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.VectorBuilder;
import dev.streambook.data.time.Micros;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.io.Lines;
import dev.streambook.format.value.NumberParser;
import dev.streambook.format.value.ValueParser;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON records into vectors, for one thread. As in Spark, a value of the wrong type costs only the nearest field
 * of a struct, while bad syntax costs the whole record:
 *
 * <pre>
 * a INT, b ARRAY&lt;INT&gt;     {"a":1, "b":[2,"x"]}  gives  1, null
 *                         {"a":1, "b":[2       gives  null, null
 * </pre>
 */
public final class JsonRecordReader {
    /** The code of a name that differs from the first field's in letter case alone. Those of later fields count down. */
    private static final int OTHER_CASE = KnownLayouts.UNWANTED - 1;

    /** The seconds from 1970 to the year 10000. In a file, a larger count is one of milliseconds. */
    private static final long MOST_SECONDS = 253_402_300_800L;

    private final JsonShape root;
    private final JsonScanner scanner;
    private final JsonSettings settings;
    private final ValueParser texts;
    private final NumberParser numbers = new NumberParser();
    private final ByteSink copied = new ByteSink();
    private final KnownLayouts layouts;
    private @Nullable String problem;

    /** A reader of values of one shape. */
    public JsonRecordReader(JsonShape root, JsonSettings settings) {
        this.root = root;
        this.scanner = new JsonScanner(settings.syntax());
        this.settings = settings;
        this.texts = new ValueParser(settings.times(), settings.marks(), settings.inFile());
        this.layouts = new KnownLayouts(root, scanner, texts);
    }

    /** Starts on a range of bytes, and says whether it holds more than white space. */
    public boolean start(byte[] bytes, int start, int end) {
        scanner.reset(bytes, start, end);
        return hasMore();
    }

    /** Like {@link #start}, for the line that begins at {@code start}. */
    boolean startLine(byte[] bytes, int start, int limit, Lines lines) {
        if (lines != Lines.USUAL) {
            return start(bytes, start, lines.endOfLine(bytes, start, limit));
        }
        scanner.reset(bytes, start, limit);
        scanner.stopAtLineBreak();
        return hasMore();
    }

    /** Where the line ends. */
    int endOfLine() {
        return scanner.end();
    }

    /** Whether anything follows the record just read. */
    public boolean hasMore() {
        try {
            return scanner.peek() != JsonScanner.Token.END;
        } catch (MalformedJson unfinishedComment) {
            return true;
        }
    }

    int position() {
        return scanner.position();
    }

    /** Why the last record was bad, or null if it was good. */
    public @Nullable String problem() {
        return problem;
    }

    /**
     * Appends what can be read of the next record, which may be nothing.
     *
     * @param arrayIsRows whether an array of objects stands for one row each, as it does in a file
     * @return false if the syntax is bad, so that the end of the record is not known
     */
    public boolean read(VectorBuilder target, boolean arrayIsRows) {
        int size = target.size();
        problem = null;
        try {
            JsonScanner.Token token = scanner.peek();
            int start = scanner.position();
            if (!readRoot(token, target, arrayIsRows)) {
                target.truncate(size);
                problem = root.kind == Kind.VARIANT
                        ? problem
                        : "it is " + scanner.excerptFrom(start) + ", which does not fit "
                                + (root.kind == Kind.STRUCT ? "a row: that takes a JSON object" : root.type.sql());
            }
            return true;
        } catch (MalformedJson malformed) {
            target.truncate(size);
            problem = malformed.reason();
            return false;
        }
    }

    private boolean readRoot(JsonScanner.Token token, VectorBuilder target, boolean arrayIsRows) {
        if (token == JsonScanner.Token.NULL && root.kind != Kind.VARIANT) {
            scanner.skipValue();
            return false;
        }
        if (token == JsonScanner.Token.ARRAY && arrayIsRows) {
            boolean fits = true;
            for (boolean more = scanner.enterArray(); more; more = scanner.nextElement()) {
                fits &= readRoot(scanner.peek(), target, false);
            }
            return fits;
        }
        if (token == JsonScanner.Token.OBJECT
                && target instanceof ArrayBuilder array
                && root.children[0].kind == Kind.STRUCT) {
            readStruct(root.children[0], (StructBuilder) array.elements());
            array.endRow();
            return true;
        }
        return readValue(root, target);
    }

    /** Takes the next value whole. If it does not fit, nothing is appended. */
    private boolean readValue(JsonShape shape, VectorBuilder target) {
        JsonScanner.Token token = scanner.peek();
        if (shape.kind == Kind.VARIANT) {
            return readVariant(target);
        }
        if (token == JsonScanner.Token.NULL) {
            scanner.skipValue();
            target.appendNull();
            return true;
        }
        if (token == JsonScanner.Token.OBJECT && shape.kind == Kind.STRUCT) {
            readStruct(shape, (StructBuilder) target);
            return true;
        }
        if (token == JsonScanner.Token.OBJECT && shape.kind == Kind.MAP) {
            return readMap(shape.children[0], (MapBuilder) target);
        }
        if (token == JsonScanner.Token.ARRAY && shape.kind == Kind.ARRAY) {
            return readArray(shape.children[0], (ArrayBuilder) target);
        }
        return readScalar(token, shape, target);
    }

    /** The value is passed over first, so that the record goes on after one that no variant can hold. */
    private boolean readVariant(VectorBuilder target) {
        int start = scanner.position();
        scanner.skipValue();
        JsonScanner value = new JsonScanner(settings.syntax());
        value.reset(scanner.bytes, start, scanner.position());
        try {
            target.append(JsonVariants.read(value));
            return true;
        } catch (StreamException unfit) {
            problem = problem != null ? problem : "a value does not fit VARIANT (" + unfit.getMessage() + ")";
            return false;
        }
    }

    private void readStruct(JsonShape shape, StructBuilder target) {
        if (shape != root || !layouts.read(target, this::readField)) {
            readFields(shape, target);
        }
    }

    private void readFields(JsonShape shape, StructBuilder target) {
        int row = target.size();
        int guess = 0;
        // Where the value starts of each field that is named in another letter case.
        int[] inOtherCase = null;
        FieldLead lead = shape == root ? layouts.start : null;
        int start = scanner.position;
        for (boolean more = scanner.enterObject(); more; start = scanner.position, more = scanner.nextField()) {
            int field = fieldNamed(shape, guess);
            // The space before a value belongs to its lead.
            lead = scanner.peek() == JsonScanner.Token.END ? null : layouts.learn(lead, start, field);
            if (field < 0) {
                if (field <= OTHER_CASE) {
                    inOtherCase = inOtherCase == null ? new int[shape.children.length] : inOtherCase;
                    inOtherCase[OTHER_CASE - field] = scanner.position();
                }
                scanner.skipValue();
            } else if (target.field(field).size() == row) {
                readField(shape, field, target.field(field));
                guess = field + 1;
            } else {
                readRepeatedField(shape, field, target.field(field));
            }
        }
        layouts.learn(lead, start, FieldLead.END);
        for (int field = 0; inOtherCase != null && field < inOtherCase.length; field++) {
            if (inOtherCase[field] > 0 && target.field(field).size() == row) {
                readInOtherCase(shape, field, inOtherCase[field], target.field(field));
            }
        }
        target.endPartialRow();
    }

    private boolean readField(JsonShape struct, int field, VectorBuilder target) {
        int start = scanner.position();
        JsonShape shape = struct.children[field];
        if (readValue(shape, target)) {
            return true;
        }
        if (problem == null) {
            String value = scanner.excerptFrom(start).strip();
            boolean readsText = shape.kind == Kind.DECIMAL || ValueParser.isTime(shape.type);
            problem = "the field '" + struct.nameOf(field) + "' holds " + value + ", which does not fit "
                    + shape.type.sql() + (readsText ? texts.advice(shape.type, value.replace("\"", "")) : "");
        }
        return false;
    }

    /** Of a name that an object repeats, the last value that fits counts. */
    private void readRepeatedField(JsonShape struct, int field, VectorBuilder target) {
        VectorBuilder value = VectorBuilder.of(target.type(), 1);
        if (readField(struct, field, value)) {
            target.truncate(target.size() - 1);
            target.appendAll(value.build());
        }
    }

    /** The field that the scanner's text names, a code from {@link #OTHER_CASE} down, or -1. */
    private int fieldNamed(JsonShape shape, int guess) {
        int field = shape.fieldNamedBy(scanner, guess);
        if (field >= 0 || settings.otherCase() == JsonSettings.OtherCase.IGNORED) {
            return field;
        }
        field = shape.fieldInOtherCase(scanner);
        return field < 0 ? field : OTHER_CASE - field;
    }

    /** Goes back to a value whose record has turned out to have no exact match for the field. */
    private void readInOtherCase(JsonShape struct, int field, int valueStart, VectorBuilder target) {
        if (settings.otherCase() == JsonSettings.OtherCase.MATCHED) {
            int recordEnd = scanner.position;
            scanner.position = valueStart;
            readField(struct, field, target);
            scanner.position = recordEnd;
        } else if (problem == null) {
            problem = "it has the field '" + struct.nameOf(field) + "' only in another letter case; set"
                    + " ignoreFieldCase=true to read that, or ignoreFieldCase=false to read null";
        }
    }

    private boolean readArray(JsonShape element, ArrayBuilder target) {
        boolean fits = true;
        for (boolean more = scanner.enterArray(); more; more = scanner.nextElement()) {
            fits &= readValue(element, target.elements());
        }
        if (fits) {
            target.endRow();
        } else {
            target.truncate(target.size());
        }
        return fits;
    }

    private boolean readMap(JsonShape value, MapBuilder target) {
        boolean fits = true;
        for (boolean more = scanner.enterObject(); more; more = scanner.nextField()) {
            ((BytesBuilder) target.keys()).add(scanner.text(), scanner.textStart(), scanner.textEnd());
            fits &= readValue(value, target.values());
        }
        if (fits) {
            target.endRow();
        } else {
            target.truncate(target.size());
        }
        return fits;
    }

    /** Takes a value for a type that has no parts, by Spark's rules: {@code "1"} is not an INT. */
    private boolean readScalar(JsonScanner.Token token, JsonShape shape, VectorBuilder target) {
        if (token == JsonScanner.Token.STRING) {
            scanner.readString();
            if (shape.kind == Kind.STRING) {
                ((BytesBuilder) target).add(scanner.text(), scanner.textStart(), scanner.textEnd());
                return true;
            }
            return fromString(shape, target);
        }
        if (shape.kind == Kind.STRING && settings.inFile()) {
            int start = scanner.position();
            scanner.skipValue();
            ((BytesBuilder) target).add(scanner.bytes, start, scanner.position());
            return true;
        }
        if (shape.kind == Kind.STRING) {
            copied.truncate(0);
            JsonStrings.copy(scanner, copied);
            ((BytesBuilder) target).add(copied.bytes(), 0, copied.size());
            return true;
        }
        if (token == JsonScanner.Token.NUMBER) {
            scanner.readNumber();
            return fromNumber(shape, target);
        }
        if (token == JsonScanner.Token.BOOLEAN && shape.kind == Kind.BOOLEAN) {
            return appendWhole(target, scanner.readBoolean() ? 1 : 0);
        }
        scanner.skipValue();
        return false;
    }

    private boolean fromNumber(JsonShape shape, VectorBuilder target) {
        return switch (shape.kind) {
            case SHORT, INT, LONG -> parseWhole(shape.kind) && appendWhole(target, numbers.whole());
            // Spark takes 128 to 255 as unsigned bytes.
            case BYTE ->
                parseWhole(Kind.SHORT)
                        && numbers.whole() >= -128
                        && numbers.whole() <= (settings.inFile() ? 127 : 255)
                        && appendWhole(target, (byte) numbers.whole());
            case FLOAT, DOUBLE -> addFloating(shape.kind, (DoubleBuilder) target);
            case DECIMAL -> ValueParser.appendDecimal(scanner.textAsString(), target);
            // Seconds since 1970. Spark lets a count that is too large wrap around; here it is a bad record.
            case TIMESTAMP ->
                parseWhole(Kind.LONG)
                        && Math.abs((double) numbers.whole())
                                < (settings.inFile() ? MOST_SECONDS : (double) Long.MAX_VALUE / Micros.PER_SECOND)
                        && appendWhole(target, numbers.whole() * Micros.PER_SECOND);
            default -> false;
        };
    }

    private boolean fromString(JsonShape shape, VectorBuilder target) {
        return switch (shape.kind) {
            case FLOAT, DOUBLE ->
                settings.syntax().nonNumericNumbers() && ValueParser.appendIfAny(scanner.nonNumericValue(), target);
            case BINARY -> ValueParser.appendIfAny(decodeBase64(scanner.textAsString()), target);
            default -> texts.append(scanner.text(), scanner.textStart(), scanner.textEnd(), target);
        };
    }

    private boolean parseWhole(Kind kind) {
        return numbers.parseWhole(scanner.text(), scanner.textStart(), scanner.textEnd(), kind);
    }

    private boolean addFloating(Kind kind, DoubleBuilder target) {
        if (!numbers.parseFloating(scanner.text(), scanner.textStart(), scanner.textEnd(), kind)) {
            return ValueParser.appendIfAny(scanner.nonNumericValue(), target);
        }
        // Whole numbers have no negative zero.
        target.add(scanner.isWhole() ? numbers.floating() + 0.0 : numbers.floating());
        return true;
    }

    private static byte @Nullable [] decodeBase64(String text) {
        String compact = text.replace("\n", "").replace("\r", "").replace(" ", "");
        try {
            return compact.length() % 4 == 0 ? Base64.getDecoder().decode(compact) : null;
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }
}
