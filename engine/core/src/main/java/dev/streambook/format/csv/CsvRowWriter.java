package dev.streambook.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.ArrayVector;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.CalendarInterval;
import dev.streambook.data.DoubleVector;
import dev.streambook.data.LongVector;
import dev.streambook.data.MapVector;
import dev.streambook.data.Schema;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.time.IntervalText;
import dev.streambook.format.RowWriter;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.value.TimePatterns;
import dev.streambook.spi.option.Options;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;

/** Writes rows as Spark's CSV writer and {@code to_csv} do, for one thread. */
public final class CsvRowWriter implements RowWriter {
    private final CsvDialect dialect;
    private final byte[] separator;
    private final TimePatterns times;
    private final boolean quoteAll;
    private final boolean escapeQuotes;
    private final boolean trimLeading;
    private final boolean trimTrailing;
    private final String nullValue;
    private final String emptyValue;
    private final ByteSink spelled = new ByteSink();

    /** Checks the options. */
    public CsvRowWriter(Options options, ZoneId zone) {
        dialect = CsvDialect.forFiles(options);
        separator = dialect.separator().getBytes(UTF_8);
        times = TimePatterns.forWriting(options, zone);
        quoteAll = options.flag(CsvOptions.QUOTE_ALL);
        escapeQuotes = options.flag(CsvOptions.ESCAPE_QUOTES);
        trimLeading = dialect.trimLeading() || !options.has(CsvOptions.TRIM_LEADING);
        trimTrailing = dialect.trimTrailing() || !options.has(CsvOptions.TRIM_TRAILING);
        nullValue = options.text(CsvOptions.NULL_VALUE);
        String quote = dialect.quote() == 0 ? "" : Character.toString(dialect.quote());
        emptyValue = options.find(CsvOptions.EMPTY_VALUE).orElse(quote + quote);
    }

    /** The header line for these columns. */
    public String header(Schema schema) {
        ByteSink line = new ByteSink();
        write(
                schema.names().stream()
                        .map(name -> Vector.repeat(Type.STRING, name, 1))
                        .toList(),
                0,
                line);
        return line.toString();
    }

    @Override
    public void write(List<Vector> columns, int row, ByteSink out) {
        for (int i = 0; i < columns.size(); i++) {
            if (i > 0) {
                out.add(separator);
            }
            Vector column = columns.get(i);
            if (column instanceof BytesVector text && column.type() == Type.STRING && !column.isNull(row)) {
                writeTrimmed(text.data(), text.starts()[row], text.ends()[row], i == 0, out);
                continue;
            }
            spelled.truncate(0);
            spell(column, row);
            if (spelled.size() > 0 || quoteAll) {
                writeField(spelled.bytes(), 0, spelled.size(), i == 0, out);
            }
        }
    }

    private void spell(Vector values, int row) {
        Type type = values.type();
        if (values.isNull(row)) {
            spelled.add(nullValue);
        } else if (values instanceof LongVector longs) {
            long value = longs.values()[row];
            switch (type.kind()) {
                case BOOLEAN -> spelled.add(Boolean.toString(value != 0));
                case BYTE, SHORT, INT, LONG -> spelled.addDigits(value);
                default -> spelled.add(times.format(value, type));
            }
        } else if (type.isNested()) {
            spellNested(values, row);
        } else if (values.get(row) instanceof byte[] bytes) {
            spelled.add("[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]");
        } else if (values.get(row) instanceof CalendarInterval interval) {
            spelled.add(IntervalText.format(interval));
        } else if (type == Type.FLOAT) {
            spelled.add(Float.toString((float) ((DoubleVector) values).values()[row]));
        } else {
            spelled.add(String.valueOf(values.get(row)));
        }
    }

    private void spellNested(Vector values, int row) {
        spelled.add(values instanceof ArrayVector ? '[' : '{');
        if (values instanceof ArrayVector array) {
            for (int at = array.starts()[row]; at < array.ends()[row]; at++) {
                spellPart(at == array.starts()[row] ? "" : ",", array.elements(), at);
            }
        } else if (values instanceof MapVector map) {
            for (int at = map.starts()[row]; at < map.ends()[row]; at++) {
                spellPart(at == map.starts()[row] ? "" : ",", map.keys(), at);
                spellPart(" ->", map.values(), at);
            }
        } else {
            List<Vector> fields = ((StructVector) values).fields();
            for (int i = 0; i < fields.size(); i++) {
                spellPart(i == 0 ? "" : ",", fields.get(i), row);
            }
        }
        spelled.add(values instanceof ArrayVector ? ']' : '}');
    }

    private void spellPart(String lead, Vector values, int row) {
        spelled.add(lead.isEmpty() || (values.isNull(row) && nullValue.isEmpty()) ? lead : lead + " ");
        spell(values, row);
    }

    private void writeTrimmed(byte[] bytes, int from, int to, boolean first, ByteSink out) {
        int start = from;
        int end = to;
        while (trimLeading && start < end && Bytes.isSpace(bytes[start])) {
            start++;
        }
        while (trimTrailing && end > start && Bytes.isSpace(bytes[end - 1])) {
            end--;
        }
        if (start == end) {
            out.add(emptyValue);
        } else {
            writeField(bytes, start, end, first, out);
        }
    }

    private void writeField(byte[] bytes, int start, int end, boolean first, ByteSink out) {
        byte quote = dialect.quote();
        if (quote == 0 || !(quoteAll || needsQuotes(bytes, start, end, first))) {
            out.add(bytes, start, end);
            return;
        }
        byte escape = dialect.escape() == 0 ? quote : dialect.escape();
        out.add(quote);
        for (int at = start; at < end; at++) {
            if (bytes[at] == quote || bytes[at] == escape) {
                out.add(escape);
            }
            out.add(bytes[at]);
        }
        out.add(quote);
    }

    private boolean needsQuotes(byte[] bytes, int start, int end, boolean first) {
        if (bytes[start] == dialect.quote() || (first && bytes[start] == '#')) {
            return true;
        }
        for (int at = start; at < end; at++) {
            byte letter = bytes[at];
            // Part of a long separator is quoted too, since the separator that follows could complete it.
            if (letter == separator[0]
                    || letter == '\n'
                    || letter == '\r'
                    || letter == dialect.lines().firstByte()
                    || (escapeQuotes && letter == dialect.quote())) {
                return true;
            }
        }
        return false;
    }
}
