package dev.streambook.format.value;

import dev.streambook.format.FormatOptions;
import dev.streambook.spi.option.Options;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Pattern;

/** How a table marks fractions and thousands. {@code 1,234} can mean either, so it is read only once that is settled. */
public enum NumberMarks {
    /** Not settled, but commas separate the fields, so {@code 1.234} is a fraction. */
    PROBABLY_POINT,
    /** Not settled: a number is read if it has one reading. */
    OPEN,
    POINT,
    COMMA;

    /** The two readings, as options to paste. */
    public static final String POINT_READING = "locale=en-US (a decimal point)";

    public static final String COMMA_READING = "locale=de-DE (a decimal comma)";

    private static final Pattern WITH_COMMA = Pattern.compile(
            "[+-]?([1-9]\\d{0,2}([.\u00a0\u202f]\\d{3}){1,20}|\\d{1,60})(,\\d{1,60})?([eE][+-]?\\d{1,4})?");
    private static final Pattern WITH_POINT =
            Pattern.compile("[+-]?([1-9]\\d{0,2}(,\\d{3}){1,20}|\\d{1,60})(\\.\\d{1,60})?([eE][+-]?\\d{1,4})?");

    /** The marks of the locale that the options name, or else {@code unsettled}. */
    public static NumberMarks of(Options options, NumberMarks unsettled) {
        if (!options.has(FormatOptions.LOCALE)) {
            return unsettled;
        }
        Locale locale = Locale.forLanguageTag(options.text(FormatOptions.LOCALE).replace('_', '-'));
        return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? COMMA : POINT;
    }

    /** Whether text is a number with a decimal comma, or with none. */
    public static boolean fitsComma(String text) {
        return WITH_COMMA.matcher(text).matches();
    }

    /** Whether text is a number with a decimal point, or with none. */
    public static boolean fitsPoint(String text) {
        return WITH_POINT.matcher(text).matches();
    }

    /** Whether text is one number with a decimal point and another with a decimal comma, and nothing says which. */
    public boolean leavesInDoubt(String text) {
        boolean marked = switch (this) {
            case PROBABLY_POINT -> text.indexOf(',') >= 0;
            case OPEN -> text.indexOf(',') >= 0 || text.indexOf('.') >= 0;
            case POINT, COMMA -> false;
        };
        return marked && fitsComma(text) && fitsPoint(text);
    }

    /** What to add to the reason why text was not read as a number, if another {@code locale} would read it. */
    public String advice(String text) {
        boolean fitsOther = this == COMMA ? fitsPoint(text) && !fitsComma(text) : fitsComma(text) && !fitsPoint(text);
        return leavesInDoubt(text) || (fitsOther && this != OPEN)
                ? "; set " + POINT_READING + " or " + COMMA_READING + " for the whole table"
                : "";
    }

    /** Whether bytes that Java reads as a number mean that number. It is quick, and may say no where they do. */
    public boolean readsAsJava(byte[] bytes, int start, int end) {
        return this != COMMA && (this != OPEN || end - start < "1.234".length() || bytes[end - ".234".length()] != '.');
    }

    /** The text without thousands marks and with a decimal point; empty if its marks do not fit or leave a doubt. */
    public String plain(String text) {
        if (leavesInDoubt(text)) {
            return "";
        }
        if ((this == COMMA || this == OPEN) && fitsComma(text)) {
            return NumberParser.withPlainMarks(text, true);
        }
        if (this == COMMA) {
            return text.indexOf('.') < 0 ? text : "";
        }
        return text.indexOf(',') >= 0 && fitsPoint(text) ? NumberParser.withPlainMarks(text, false) : text;
    }
}
