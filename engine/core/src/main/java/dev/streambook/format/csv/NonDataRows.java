package dev.streambook.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.data.Bytes;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.spi.option.Options;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises, in one block, the rows that a report holds beside its data: units, totals and the header again. */
public final class NonDataRows {
    private static final Set<String> TOTALS = Set.of(
            "total",
            "totals",
            "grand total",
            "sum",
            "summe",
            "gesamt",
            "gesamtergebnis",
            "totale",
            "totaal",
            "total général",
            "total general",
            "итого",
            "合计",
            "总计",
            "合計",
            "総計",
            "합계");
    private static final Set<String> MISSING =
            Set.of("", "-", "na", "n/a", "nan", "null", "none", "inf", "-inf", "\\n");
    private static final int ROWS_BELOW_UNITS = 20;

    private final boolean wanted;
    private final List<String> header;
    private final byte[] lastName;
    private final int firstRow;
    private final boolean startsWithUnits;
    /** Where the file's last value ends, if that is in this block. */
    private int lastValueEnd = Integer.MAX_VALUE;

    /** For a block of the file that has this {@code top}. */
    public NonDataRows(ByteBlock block, CsvHeader top, CsvDialect dialect, Options options) {
        wanted = top.cells().size() > 1
                && (!options.has(CsvOptions.SKIP_NON_DATA_ROWS) || options.flag(CsvOptions.SKIP_NON_DATA_ROWS));
        header = wanted && options.flag(CsvOptions.HEADER) ? top.cells() : List.of();
        lastName = (header.isEmpty() ? "" : header.get(header.size() - 1)).getBytes(UTF_8);
        CsvSplitter below = top.rowsOf(block, dialect);
        firstRow = block.isFirst() && below.next() ? below.recordStart() : -1;
        startsWithUnits = firstRow >= 0 && !header.isEmpty() && holdsUnits(below);
        for (int end = block.size(); block.isLast() && end > 0; end--) {
            lastValueEnd = end;
            if (!Bytes.isSpace(block.bytes()[end - 1]) && dialect.separator().indexOf(block.bytes()[end - 1]) < 0) {
                break;
            }
        }
    }

    /** What a record seems to be, or null if it is data. */
    public @Nullable String describe(CsvSplitter record) {
        if (record.recordStart() == firstRow && startsWithUnits) {
            return "a row of units";
        }
        // The first name is left out, since files that were joined end to end have a byte order mark before it.
        int names = header.size();
        if (names > 0 && record.count() >= names && record.holds(names - 1, lastName)) {
            List<String> cells = record.texts();
            if (cells.get(0).endsWith(header.get(0)) && cells.subList(1, names).equals(header.subList(1, names))) {
                return "the header again";
            }
        }
        if (!wanted || record.recordEnd() < lastValueEnd || record.recordStart() == firstRow) {
            return null;
        }
        List<String> cells = record.texts().stream()
                .map(NonDataRows::plain)
                .filter(cell -> !MISSING.contains(cell))
                .toList();
        boolean totals = cells.size() > 1
                && TOTALS.contains(cells.get(0).replace(":", ""))
                && cells.stream().skip(1).allMatch(cell -> cell.chars().anyMatch(Character::isDigit));
        return totals ? "a row of totals" : null;
    }

    /** Whether the first row has only words, and each is in brackets or stands above nothing but numbers or dates. */
    private boolean holdsUnits(CsvSplitter rows) {
        List<String> units = rows.texts().stream().map(NonDataRows::plain).toList();
        if (rows.count() < header.size() || units.stream().anyMatch(CsvHeader::isValue)) {
            return false;
        }
        int values = 0;
        for (int row = 0; row < ROWS_BELOW_UNITS && rows.next(); row++) {
            List<String> cells = rows.texts();
            for (int field = 0; field < Math.min(cells.size(), units.size()); field++) {
                if (!MISSING.contains(units.get(field)) && !MISSING.contains(plain(cells.get(field)))) {
                    if (CsvHeader.isValue(cells.get(field))) {
                        values++;
                    } else if (!units.get(field).matches("[(\\[].*[)\\]]")) {
                        return false;
                    }
                }
            }
        }
        return values > 1;
    }

    private static String plain(String cell) {
        return cell.strip().toLowerCase(Locale.ROOT);
    }
}
