package dev.streambook.format.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.streambook.data.Bytes;
import dev.streambook.format.io.ByteSink;
import java.math.BigInteger;

/** Copies values from a scanner as JSON text. */
public final class JsonStrings {

    private JsonStrings() {}

    /** Takes the scanner's next value: a string as its bare content, and anything else as {@link #copy} writes it. */
    public static void copyUnquoted(JsonScanner scanner, ByteSink out) {
        if (scanner.peek() == JsonScanner.Token.STRING) {
            scanner.readString();
            out.add(scanner.text(), scanner.textStart(), scanner.textEnd());
        } else {
            copy(scanner, out);
        }
    }

    /** Takes the scanner's next value and writes it with no spaces, and with fractions as doubles: 1.50 becomes 1.5. */
    public static void copy(JsonScanner scanner, ByteSink out) {
        switch (scanner.peek()) {
            case STRING -> {
                scanner.readString();
                quoteText(scanner, out);
            }
            case NUMBER -> copyNumber(scanner, out);
            case BOOLEAN -> out.add(String.valueOf(scanner.readBoolean()));
            case NULL, END -> {
                scanner.skipValue();
                out.add("null");
            }
            case OBJECT -> {
                out.add('{');
                for (boolean more = scanner.enterObject(); more; more = separate(scanner.nextField(), out)) {
                    quoteText(scanner, out);
                    out.add(':');
                    copy(scanner, out);
                }
                out.add('}');
            }
            case ARRAY -> {
                out.add('[');
                for (boolean more = scanner.enterArray(); more; more = separate(scanner.nextElement(), out)) {
                    copy(scanner, out);
                }
                out.add(']');
            }
        }
    }

    /** Adds the scanner's text as a JSON string. */
    private static void quoteText(JsonScanner scanner, ByteSink out) {
        int end = scanner.textEnd();
        int special = Bytes.indexOfOrControl(scanner.text(), scanner.textStart(), end, (byte) '"', (byte) '\\');
        out.add('"');
        out.add(scanner.text(), scanner.textStart(), special);
        if (special < end) {
            out.add(JsonStringEncoder.getInstance().quoteAsUTF8(Bytes.text(scanner.text(), special, end)));
        }
        out.add('"');
    }

    private static void copyNumber(JsonScanner scanner, ByteSink out) {
        scanner.readNumber();
        if (scanner.isWhole()) {
            out.add(new BigInteger(scanner.textAsString()).toString());
        } else {
            Double named = scanner.nonNumericValue();
            double value = named != null ? named : Double.parseDouble(scanner.textAsString());
            // JSON has no NaN or infinity, so those become strings.
            out.add(Double.isFinite(value) ? Double.toString(value) : "\"" + value + "\"");
        }
    }

    private static boolean separate(boolean more, ByteSink out) {
        if (more) {
            out.add(',');
        }
        return more;
    }
}
