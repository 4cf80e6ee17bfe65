package dev.streambook.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.Bytes;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.io.Lines;
import dev.streambook.format.value.NumberParser;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Walks through JSON in UTF-8 without making objects, which lets a reader skip unused fields at the speed of a search.
 * Every method throws {@link MalformedJson} at bad syntax. An object is read like this, and an array likewise:
 *
 * <pre>{@code
 * for (boolean more = scanner.enterObject(); more; more = scanner.nextField()) {
 *     // The field's name is the scanner's text. Read or skip exactly one value.
 * }
 * }</pre>
 */
public final class JsonScanner {
    /** How deeply arrays and objects may nest. */
    public static final int MAX_DEPTH = 1000;

    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] UNICODE_ESCAPE = {'\\', 'u'};

    /** What comes next. */
    public enum Token {
        OBJECT,
        ARRAY,
        STRING,
        NUMBER,
        BOOLEAN,
        NULL,
        END
    }

    private final ByteSink unescaped = new ByteSink();
    private final JsonSyntax syntax;
    byte[] bytes = new byte[0];
    int position;
    int end;
    int depth;
    private boolean endsAtLineBreak;
    private byte[] text = bytes;
    private int textStart;
    private int textEnd;
    private boolean whole;

    /** A scanner for one thread. */
    public JsonScanner(JsonSyntax syntax) {
        this.syntax = syntax;
    }

    /** Starts on another range of bytes. */
    public void reset(byte[] input, int start, int limit) {
        bytes = input;
        position = start;
        end = limit;
        endsAtLineBreak = false;
        depth = 0;
    }

    /** The array that holds the last name, string or number, from {@link #textStart} up to {@link #textEnd}. */
    public byte[] text() {
        return text;
    }

    public int textStart() {
        return textStart;
    }

    public int textEnd() {
        return textEnd;
    }

    /** The last name, string or number, as a new object. */
    public String textAsString() {
        return Bytes.text(text, textStart, textEnd);
    }

    /** Whether the last name or string is exactly {@code other}. */
    public boolean textEquals(byte[] other) {
        return other.length == textEnd - textStart && Bytes.startsWith(text, textStart, textEnd, other);
    }

    /** Whether the last number had neither a fraction nor an exponent. */
    boolean isWhole() {
        return whole;
    }

    /** Moves to the next value and says what it is, without taking it. */
    public Token peek() {
        return switch (next()) {
            case '{' -> Token.OBJECT;
            case '[' -> Token.ARRAY;
            case '"', '\'' -> Token.STRING;
            case 't', 'f' -> Token.BOOLEAN;
            case 'n' -> Token.NULL;
            case -1 -> Token.END;
            default -> Token.NUMBER;
        };
    }

    /** Enters the object that {@link #peek} found, and reads its first name if it has one. */
    public boolean enterObject() {
        return enter('}') && readName();
    }

    /** Reads the next name, or leaves the object. */
    public boolean nextField() {
        return proceed('}') && readName();
    }

    /** Enters the array that {@link #peek} found, and says whether it has an element. */
    public boolean enterArray() {
        return enter(']');
    }

    /** Moves to the next element, or leaves the array. */
    public boolean nextElement() {
        return proceed(']');
    }

    /** Takes the string that {@link #peek} found as the text, with its escapes undone. */
    void readString() {
        byte quote = bytes[position];
        if (quote == '\'' && !syntax.singleQuotes()) {
            throw unexpected("a double quote");
        }
        int start = position + 1;
        int stop = Bytes.indexOfOrControl(bytes, start, end, quote, (byte) '\\');
        if (stop < end && bytes[stop] == quote) {
            position = stop + 1;
            setText(bytes, start, stop);
        } else {
            readEscapedString(start, quote);
        }
    }

    /** Takes the number that {@link #peek} found as the text. */
    void readNumber() {
        int start = position;
        skip('-');
        int firstDigit = position;
        if (!skipDigits()) {
            readNonNumericNumber(start);
            return;
        }
        if (bytes[firstDigit] == '0' && position > firstDigit + 1 && !syntax.leadingZeros()) {
            throw new MalformedJson("a number starts with 0; allowNumericLeadingZeros=true reads it");
        }
        int afterDigits = position;
        if (skip('.') && !skipDigits()) {
            throw unexpected("a digit");
        }
        if (skip('e') || skip('E')) {
            if (!skip('-')) {
                skip('+');
            }
            if (!skipDigits()) {
                throw unexpected("a digit");
            }
        }
        if (position - start > NumberParser.MAX_LENGTH) {
            throw new MalformedJson("a number is longer than the limit of " + NumberParser.MAX_LENGTH + " digits");
        }
        whole = position == afterDigits;
        setText(bytes, start, position);
    }

    /** Takes the boolean that {@link #peek} found. */
    public boolean readBoolean() {
        boolean value = bytes[position] == 't';
        readWord(value ? TRUE : FALSE);
        return value;
    }

    /** Passes over the next value, checking only its syntax. */
    public void skipValue() {
        switch (peek()) {
            case STRING -> readString();
            case NUMBER -> readNumber();
            case BOOLEAN -> readBoolean();
            case NULL -> readWord(NULL);
            case OBJECT -> {
                for (boolean more = enterObject(); more; more = nextField()) {
                    skipValue();
                }
            }
            case ARRAY -> {
                for (boolean more = enterArray(); more; more = nextElement()) {
                    skipValue();
                }
            }
            case END -> throw unexpected("a value");
        }
    }

    private boolean enter(char closer) {
        if (++depth > MAX_DEPTH) {
            throw new MalformedJson("it is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        position++;
        return !leave(closer);
    }

    private boolean proceed(char closer) {
        if (next() == ',') {
            position++;
            return true;
        }
        if (!leave(closer)) {
            throw unexpected("a comma or " + closer);
        }
        return false;
    }

    private boolean leave(char closer) {
        if (next() != closer) {
            return false;
        }
        position++;
        depth--;
        return true;
    }

    private boolean readName() {
        int first = next();
        if (first == '"' || first == '\'') {
            readString();
        } else {
            int start = position;
            while (syntax.unquotedNames() && position < end && isNamePart(bytes[position])) {
                position++;
            }
            if (position == start) {
                throw unexpected("a field name in quotes");
            }
            setText(bytes, start, position);
        }
        if (next() != ':') {
            throw unexpected("a colon");
        }
        position++;
        return true;
    }

    private static boolean isNamePart(byte letter) {
        return letter < 0 || Character.isLetterOrDigit(letter) || "_$@#*+-".indexOf(letter) >= 0;
    }

    private void readWord(byte[] word) {
        int after = position + word.length;
        if (!Bytes.startsWith(bytes, position, end, word) || (after < end && Character.isLetterOrDigit(bytes[after]))) {
            throw unexpected("a value");
        }
        position = after;
    }

    private void readNonNumericNumber(int start) {
        position = start;
        while (position < end
                && (Character.isLetter(bytes[position]) || bytes[position] == '+' || bytes[position] == '-')) {
            position++;
        }
        setText(bytes, start, position);
        whole = false;
        if (!syntax.nonNumericNumbers() || nonNumericValue() == null) {
            position = start;
            throw unexpected("a value");
        }
    }

    /** NaN or an infinity, if the text is one of their names. */
    @Nullable
    Double nonNumericValue() {
        if (textEnd == textStart || text[textEnd - 1] <= '9') {
            return null;
        }
        return switch (textAsString()) {
            case "NaN" -> Double.NaN;
            case "Infinity", "+Infinity", "+INF" -> Double.POSITIVE_INFINITY;
            case "-Infinity", "-INF" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    private void readEscapedString(int start, byte quote) {
        unescaped.truncate(0);
        position = start;
        while (true) {
            int stop = Bytes.indexOfOrControl(bytes, position, end(), quote, (byte) '\\');
            unescaped.add(bytes, position, stop);
            position = stop;
            if (skip(quote)) {
                setText(unescaped.bytes(), 0, unescaped.size());
                return;
            } else if (position == end) {
                throw unexpected("a closing quote");
            } else if (skip('\\')) {
                readEscape();
            } else if (syntax.controlCharacters()) {
                unescaped.add(bytes[position++]);
            } else {
                throw new MalformedJson(
                        "a string holds a raw control character; allowUnquotedControlChars=true reads it");
            }
        }
    }

    private void readEscape() {
        if (position == end) {
            throw unexpected("a closing quote");
        }
        if (skip('u')) {
            char first = readHexCharacter();
            boolean pair = Character.isHighSurrogate(first) && Bytes.startsWith(bytes, position, end, UNICODE_ESCAPE);
            position += pair ? UNICODE_ESCAPE.length : 0;
            unescaped.add(pair ? "" + first + readHexCharacter() : String.valueOf(first));
            return;
        }
        byte letter = bytes[position++];
        int known = "\"\\/bfnrt".indexOf(letter);
        if (known < 0 && !syntax.anyEscape() && !(letter == '\'' && syntax.singleQuotes())) {
            throw new MalformedJson("a backslash is not doubled; allowBackslashEscapingAnyCharacter=true drops it");
        }
        unescaped.add(known < 0 ? letter : "\"\\/\b\f\n\r\t".charAt(known));
    }

    private char readHexCharacter() {
        int value = 0;
        for (int i = 0; i < 4; i++, position++) {
            if (position == end || !HexFormat.isHexDigit(bytes[position])) {
                throw unexpected("a hexadecimal digit");
            }
            value = value * 16 + HexFormat.fromHexDigit(bytes[position]);
        }
        return (char) value;
    }

    private void setText(byte[] array, int start, int stop) {
        // Storing a reference costs a garbage collector's barrier, and it is nearly always the same one.
        if (text != array) {
            text = array;
        }
        textStart = start;
        textEnd = stop;
    }

    public int position() {
        return position;
    }

    /** Makes the input end at its first line break. That is found on the way, which saves a search for it beforehand. */
    void stopAtLineBreak() {
        endsAtLineBreak = true;
    }

    /** Where the input ends, which after {@link #stopAtLineBreak} is the end of the line. */
    int end() {
        if (endsAtLineBreak) {
            end = Lines.USUAL.endOfLine(bytes, position, end);
            endsAtLineBreak = false;
        }
        return end;
    }

    /** The start of the input from {@code start} to here, for a message. */
    String excerptFrom(int start) {
        return Bytes.excerpt(bytes, start, position, 40);
    }

    /** Skips white space and returns the byte that follows, or -1 at the end. */
    private int next() {
        if (position < end && bytes[position] > ' ' && bytes[position] != '/') {
            return bytes[position];
        }
        return nextAfterSpace();
    }

    private int nextAfterSpace() {
        while (position < end) {
            byte letter = bytes[position];
            if (letter == '/' && syntax.comments()) {
                skipComment();
            } else if (endsAtLineBreak && (letter == '\n' || letter == '\r')) {
                end = position;
            } else if (letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r') {
                position++;
            } else {
                return letter & 0xff;
            }
        }
        return -1;
    }

    private void skipComment() {
        position++;
        if (skip('/')) {
            position = Lines.USUAL.endOfLine(bytes, position, end);
            return;
        }
        if (!skip('*')) {
            throw unexpected("a comment");
        }
        do {
            position = Bytes.indexOf(bytes, position, end(), (byte) '*', (byte) '*');
            if (!skip('*')) {
                throw unexpected("the end of a comment");
            }
        } while (!skip('/'));
    }

    private boolean skipDigits() {
        int at = position;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        boolean any = at > position;
        position = at;
        return any;
    }

    private boolean skip(int expected) {
        boolean found = position < end && bytes[position] == expected;
        position += found ? 1 : 0;
        return found;
    }

    private MalformedJson unexpected(String expected) {
        if (depth == 0 && position < end() && bytes[position] == 0) {
            return new MalformedJson(
                    "it starts with a zero byte, as a message does in Confluent's framing; read Avro with"
                            + " from_avro(value, schema, map('framing', 'confluent')), and framed JSON from substring(value, 6)");
        }
        return new MalformedJson(
                position >= end()
                        ? "it is cut off where " + expected + " should follow"
                        : "it is not JSON: expected " + expected + " at '" + Bytes.excerpt(bytes, position, end, 12)
                                + "'");
    }
}
