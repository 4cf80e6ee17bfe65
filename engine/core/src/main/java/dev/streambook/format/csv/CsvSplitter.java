package dev.streambook.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Bytes;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.io.Lines;
import dev.streambook.format.io.RecordBoundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of one record after another, for one thread. It notes where each lies and copies nothing, so a
 * field that nobody asks for costs only the search for its end.
 *
 * <p>A quoted field must end with a quote and then a separator or a line break. One that does not is kept as it was
 * written, up to the next separator, as Spark keeps it: {@code "a"b,c} gives {@code "a"b} and {@code c}. Quoting that
 * would lose or change text is a {@link #problem}.
 */
public final class CsvSplitter implements RecordBoundary {
    /** What {@link #split} returns when the record may go on beyond the bytes at hand. */
    private static final int INCOMPLETE = -1;

    private enum Closing {
        PROPER,
        /** A quote is followed by more of the field. */
        STRAY,
        NEVER
    }

    private final CsvDialect dialect;
    private final byte[] separator;
    private final Lines lines;
    private final boolean oneRecord;
    private final boolean isSimple;
    private final ByteSink unescaped = new ByteSink();
    private byte[] bytes = new byte[0];
    private int end;
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    /** For a quoted field, the escape character that it uses; 0 for a plain one. */
    private byte[] escapes = new byte[16];

    private int count;
    private int recordStart;
    private int recordEnd;
    private int nextLine;
    private int lineEnd;
    private int lastQuote;
    private boolean spansLines;
    private byte shownEscape;
    private @Nullable String problem;

    int valueStart;
    int valueEnd;

    public CsvSplitter(CsvDialect dialect) {
        this.dialect = dialect;
        this.separator = dialect.separator().getBytes(UTF_8);
        this.lines = dialect.lines();
        this.oneRecord = dialect.lineBreaks() == CsvDialect.LineBreaks.DATA;
        this.isSimple = separator.length == 1 && lines == Lines.USUAL && !dialect.trimTrailing();
    }

    /** A splitter of the records of a block, from the line that starts at {@code from}. */
    public CsvSplitter(CsvDialect dialect, ByteBlock block, int from) {
        this(dialect);
        reset(block.bytes(), block.size());
        nextLine = from;
    }

    /** Starts on bytes whose records end at or before {@code limit}. */
    public void reset(byte[] input, int limit) {
        bytes = input;
        end = limit;
        lineEnd = -1;
    }

    /** Splits the next record, past any blank lines and comments. False at the end. */
    public boolean next() {
        nextLine = skipToRecord(nextLine);
        return nextEvenIfBlank();
    }

    /** Splits the record on the next line, whatever that holds. False at the end. */
    boolean nextEvenIfBlank() {
        if (nextLine == end) {
            return false;
        }
        split(nextLine);
        return true;
    }

    private int skipToRecord(int from) {
        int at = from;
        while (at < end
                && (Bytes.isSpace(bytes[at]) || bytes[at] == dialect.comment() || bytes[at] == lines.firstByte())) {
            int stop = lines.endOfLine(bytes, at, end);
            if (!Bytes.isBlank(bytes, at, stop) && (dialect.comment() == 0 || bytes[at] != dialect.comment())) {
                break;
            }
            at = lines.nextLine(bytes, stop, end);
        }
        return at;
    }

    /** Splits the record at {@code start}. */
    public void split(int start) {
        recordStart = start;
        nextLine = split(start, false);
    }

    public int recordStart() {
        return recordStart;
    }

    /** Where the line after the record starts. */
    public int nextLine() {
        return nextLine;
    }

    /** How many fields the record has. */
    public int count() {
        return count;
    }

    /** Why the record's quoting cannot be trusted, or null. */
    @Nullable
    public String problem() {
        return problem;
    }

    /** Whether the record has a quote in a field that is not in quotes. */
    public boolean hasStrayQuote() {
        for (int field = 0; field < count; field++) {
            if (escapes[field] == 0
                    && Bytes.indexOf(bytes, starts[field], ends[field], dialect.quote(), dialect.quote())
                            < ends[field]) {
                return true;
            }
        }
        return false;
    }

    /** The escape character that a field of the record can only be read with, while that is open; or else 0. */
    public byte shownEscape() {
        return shownEscape;
    }

    /** Whether the record has a line break in quotes, and yet each of its lines is a whole record. */
    boolean isAlsoSeveralRecords() {
        if (!spansLines || dialect.lineBreaks() != CsvDialect.LineBreaks.DATA_IF_CLOSED) {
            return false;
        }
        int width = 0;
        for (int at = recordStart; at < recordEnd; ) {
            int stop = lines.endOfLine(bytes, at, recordEnd);
            int fields = 1;
            for (int i = at; i < stop; i++) {
                fields += separatesAt(i) ? 1 : 0;
            }
            width = at == recordStart ? fields : width;
            boolean lacksNumber =
                    Character.isDigit(bytes[recordStart]) && !Character.isDigit(bytes[at]) && bytes[at] != separator[0];
            if (stop > at && (fields != width || fields < count || lacksNumber)) {
                return false;
            }
            at = lines.nextLine(bytes, stop, recordEnd);
        }
        return true;
    }

    /** Where the record ends, before its line break. */
    int recordEnd() {
        return recordEnd;
    }

    /** Whether a field has nothing in it, not even quotes. */
    boolean isAbsent(int field) {
        return starts[field] == ends[field] && escapes[field] == 0;
    }

    /** Whether a field is in quotes. */
    public boolean isQuoted(int field) {
        return escapes[field] != 0;
    }

    /** Whether a field is written as exactly this text. */
    boolean holds(int field, byte[] text) {
        return ends[field] - starts[field] == text.length && Bytes.startsWith(bytes, starts[field], ends[field], text);
    }

    /** Whether every field from {@code first} on is absent. */
    public boolean isAbsentFrom(int first) {
        for (int field = first; field < count; field++) {
            if (!isAbsent(field)) {
                return false;
            }
        }
        return true;
    }

    /** The array that holds a field, with its escapes undone, from {@link #valueStart} up to {@link #valueEnd}. */
    byte[] select(int field) {
        valueStart = starts[field];
        valueEnd = ends[field];
        byte escape = escapes[field];
        return escape != 0 && Bytes.indexOf(bytes, valueStart, valueEnd, escape, escape) < valueEnd
                ? unescape(escape)
                : bytes;
    }

    /** The record's fields as new strings. */
    public List<String> texts() {
        List<String> texts = new ArrayList<>(count);
        for (int field = 0; field < count; field++) {
            texts.add(Bytes.text(select(field), valueStart, valueEnd));
        }
        return texts;
    }

    @Override
    public int lastBefore(byte[] input, int limit) {
        int lastLine = lines.lastBefore(input, limit);
        byte quote = dialect.quote();
        if (dialect.lineBreaks() == CsvDialect.LineBreaks.END_RECORD
                || Bytes.indexOf(input, 0, lastLine, quote, quote) == lastLine) {
            return lastLine;
        }
        reset(input, lastLine);
        int at = skipToRecord(0);
        while (at < lastLine) {
            int next = split(at, true);
            if (next == INCOMPLETE) {
                return at;
            }
            at = skipToRecord(next);
        }
        return lastLine;
    }

    private int split(int start, boolean moreFollows) {
        count = 0;
        spansLines = false;
        shownEscape = 0;
        problem = null;
        int at = start;
        while (true) {
            at = dialect.trimLeading() ? skipSpaces(at) : (isSimple ? simpleFields(at) : at);
            if (at < end && bytes[at] == dialect.quote() && dialect.quote() != 0) {
                at = quotedField(at, moreFollows);
                if (at == INCOMPLETE) {
                    return INCOMPLETE;
                }
            } else {
                at = plainField(at, at);
            }
            if (!separatesAt(at)) {
                recordEnd = at;
                return lines.nextLine(bytes, at, end);
            }
            at += separator.length;
        }
    }

    /** Takes fields for as long as each is plain text before a separator, and returns where the first other one starts. */
    private int simpleFields(int from) {
        byte wanted = separator[0];
        byte quote = dialect.quote();
        int start = from;
        for (int at = from; at < end; at += Long.BYTES) {
            long marks = Bytes.marks(Bytes.wordAt(bytes, at), wanted, quote, ' ');
            for (; marks != 0; marks &= marks - 1) {
                int stop = at + Bytes.firstMarked(marks);
                if (stop >= end || bytes[stop] != wanted) {
                    return start;
                }
                add(start, stop, (byte) 0);
                start = stop + 1;
            }
        }
        return start;
    }

    private int plainField(int start, int searchFrom) {
        int stop = Bytes.indexOfOrControl(bytes, searchFrom, end, separator[0], lines.firstByte());
        while (!endsFieldAt(stop)) {
            stop = Bytes.indexOfOrControl(bytes, stop + 1, end, separator[0], lines.firstByte());
        }
        int last = stop;
        while (dialect.trimTrailing() && last > start && Bytes.isSpace(bytes[last - 1])) {
            last--;
        }
        add(start, last, (byte) 0);
        return stop;
    }

    private int quotedField(int open, boolean moreFollows) {
        if (lineEnd < open) {
            lineEnd = oneRecord ? end : lines.endOfLine(bytes, open, end);
        }
        int limit = dialect.lineBreaks() == CsvDialect.LineBreaks.END_RECORD ? lineEnd : end;
        Closing closing = dialect.escapeOpen() ? addByEitherEscape(open, limit) : addIfClosed(open, limit);
        if (closing == Closing.PROPER) {
            spansLines |= lastQuote > lineEnd;
            return skipSpaces(lastQuote + 1);
        }
        if (closing == Closing.NEVER && moreFollows) {
            return INCOMPLETE;
        }
        if (lastQuote < lineEnd) {
            if (bytes[lastQuote - 1] == '\\' || (lastQuote + 1 < end && bytes[lastQuote + 1] == dialect.quote())) {
                problem =
                        "a quote inside quotes is not escaped as the option escape says; escape='\"' reads \"\", and escape=\\ reads \\\"";
            }
            return plainField(open, lastQuote);
        }
        problem = "a quote is opened and not closed; if quotes are ordinary characters here, set quote=\"\"";
        limit = dialect.lineBreaks() == CsvDialect.LineBreaks.DATA_IN_QUOTES ? end : lineEnd;
        if (lastQuote < limit) {
            return plainField(open, lastQuote);
        }
        add(open + 1, limit, escape());
        return limit;
    }

    private Closing addIfClosed(int open, int limit) {
        Closing closing = findClosingQuote(open, limit, escape());
        if (closing == Closing.PROPER) {
            add(open + 1, lastQuote, escape());
        }
        return closing;
    }

    /** Reads a field with doubled quotes or with backslashes, whichever fits. If both do, they must agree. */
    private Closing addByEitherEscape(int open, int limit) {
        byte quote = dialect.quote();
        byte backslash = dialect.escape();
        Closing doubled = findClosingQuote(open, limit, quote);
        int doubledEnd = lastQuote;
        int special = Bytes.indexOf(bytes, open + 1, doubledEnd, quote, backslash);
        Closing escaped = special == doubledEnd ? doubled : findClosingQuote(open, limit, backslash);
        if (doubled == Closing.PROPER) {
            if (special < doubledEnd && (escaped != Closing.PROPER || hasLoneBackslash(special, doubledEnd))) {
                shownEscape = quote;
            } else if (special < doubledEnd) {
                problem =
                        "a backslash inside quotes may be text or an escape; set escape='\"' to keep it, or escape=\\ to read it as Spark does";
            }
            lastQuote = doubledEnd;
            add(open + 1, lastQuote, quote);
            return doubled;
        }
        if (escaped == Closing.PROPER) {
            shownEscape = backslash;
            add(open + 1, lastQuote, backslash);
        }
        return escaped == Closing.STRAY ? doubled : escaped;
    }

    /** A writer that escapes with backslashes doubles each one that is text. */
    private boolean hasLoneBackslash(int from, int to) {
        for (int at = from; at < to; at++) {
            if (escapesAt(at, end, dialect.escape())) {
                at++;
            } else if (bytes[at] == dialect.escape()) {
                return true;
            }
        }
        return false;
    }

    /** Sets {@link #lastQuote} to the first quote that is not escaped, or to the limit. */
    private Closing findClosingQuote(int open, int limit, byte escape) {
        byte quote = dialect.quote();
        int at = Bytes.indexOf(bytes, open + 1, limit, quote, escape);
        while (at < limit) {
            if (escapesAt(at, limit, escape)) {
                at++;
            } else if (bytes[at] == quote) {
                lastQuote = at;
                return endsFieldAt(skipSpaces(at + 1)) ? Closing.PROPER : Closing.STRAY;
            }
            at = Bytes.indexOf(bytes, at + 1, limit, quote, escape);
        }
        lastQuote = limit;
        return Closing.NEVER;
    }

    private byte escape() {
        return dialect.escape() == 0 ? dialect.quote() : dialect.escape();
    }

    private boolean escapesAt(int at, int limit, byte escape) {
        return bytes[at] == escape && at + 1 < limit && (bytes[at + 1] == dialect.quote() || bytes[at + 1] == escape);
    }

    private byte[] unescape(byte escape) {
        unescaped.truncate(0);
        for (int at = valueStart; at < valueEnd; at++) {
            at += escapesAt(at, valueEnd, escape) ? 1 : 0;
            unescaped.add(bytes[at]);
        }
        valueStart = 0;
        valueEnd = unescaped.size();
        return unescaped.bytes();
    }

    private int skipSpaces(int from) {
        int at = from;
        while (!endsFieldAt(at) && Bytes.isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    private boolean endsFieldAt(int at) {
        return at >= end || separatesAt(at) || (!oneRecord && lines.breaksAt(bytes, at, end));
    }

    private boolean separatesAt(int at) {
        return at < end
                && bytes[at] == separator[0]
                && (separator.length == 1 || Bytes.startsWith(bytes, at, end, separator));
    }

    private void add(int start, int stop, byte escape) {
        if (count == dialect.maxColumns()) {
            throw new StreamException(
                    ErrorCondition.RECORD_TOO_LARGE,
                    "A record has more than the limit of " + count
                            + " fields. Check the separator and the line breaks, or raise the option maxColumns.");
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
            escapes = Arrays.copyOf(escapes, 2 * count);
        }
        starts[count] = start;
        ends[count] = stop;
        escapes[count++] = escape;
    }
}
