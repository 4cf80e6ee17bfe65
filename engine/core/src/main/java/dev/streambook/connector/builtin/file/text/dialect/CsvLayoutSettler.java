package dev.streambook.connector.builtin.file.text.dialect;

import dev.streambook.data.Bytes;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.format.BadRecord;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.csv.CsvDialect;
import dev.streambook.format.csv.CsvHeader;
import dev.streambook.format.csv.CsvOptions;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Settles how a table's rows are laid out, from the top of its first file: the separator, the title, and what the header
 * says. It weighs every reading, and refuses a file that leaves two.
 */
final class CsvLayoutSettler {
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

    private final String file;
    private final ByteBlock first;
    private final Optional<Schema> schema;
    private final boolean fromSink;
    private Options options;

    /** Starts from the user's options. A file {@code fromSink} has no title and no padding. */
    CsvLayoutSettler(String file, ByteBlock first, Optional<Schema> schema, Options given, boolean fromSink) {
        this.file = file;
        this.first = first;
        this.schema = schema;
        this.options = given;
        this.fromSink = fromSink;
    }

    /** The given options and the settled ones. */
    Options settle() {
        CsvSample sample = options.has(CsvOptions.SEPARATOR) ? new CsvSample(first, options) : settleSeparator();
        if (sample.rows().isEmpty()) {
            return options;
        }
        int naming = schema.isPresent() ? sample.rowNaming(schema.get().names()) : -1;
        // Names could be data only where every column is text. The reader then asks which they are.
        if (naming >= 0 && schema.orElseThrow().fields().stream().anyMatch(field -> field.type() != Type.STRING)) {
            set(CsvOptions.HEADER, "true");
        }
        boolean header = options.flag(CsvOptions.HEADER);
        int title = 0;
        if (header && !fromSink && !options.has(CsvOptions.SKIP_ROWS)) {
            title = naming >= 0 ? naming : titleRows(sample);
        }
        if (title > 0) {
            set(CsvOptions.SKIP_ROWS, Integer.toString(title));
        }
        List<List<String>> rows = sample.rows().subList(title, sample.rows().size());
        if (!fromSink && isPadded(header ? rows.subList(0, 1) : rows)) {
            set(CsvOptions.TRIM_LEADING, "true");
        }
        if (!fromSink && hasTrailingSeparator(rows, sample.width(), header)) {
            set(CsvOptions.TRAILING_SEPARATOR, "true");
        }
        if (header && !options.has(CsvOptions.BY_NAME) && !options.has(CsvOptions.ENFORCE_SCHEMA)) {
            settleNames(
                    CsvHeader.read(first, CsvDialect.forFiles(options), options).cells());
        }
        return options;
    }

    private CsvSample settleSeparator() {
        CsvSample commas = new CsvSample(first, options);
        List<CsvSample> readings = new ArrayList<>();
        for (String separator : SEPARATORS) {
            byte letter = (byte) separator.charAt(0);
            if (Bytes.indexOf(first.bytes(), 0, first.size(), letter, letter) == first.size()
                    || options.text(CsvOptions.QUOTE).equals(separator)) {
                continue;
            }
            Options tried = options.with(CsvOptions.SEPARATOR.name(), separator);
            CsvSample sample = letter == ',' ? commas : new CsvSample(first, tried);
            if (CsvHeader.afterSeparatorLine(first, CsvDialect.forFiles(tried)) > 0) {
                return choose(sample);
            }
            if (sample.width() > 1 || (sample == commas && sample.firstSplit() == 0)) {
                readings.add(sample);
            }
        }
        boolean header = options.flag(CsvOptions.HEADER);
        if (schema.isPresent()) {
            List<String> names = schema.get().names();
            if (names.size() == 1
                    && readings.stream().noneMatch(sample -> sample.rowNaming(names) == sample.firstSplit())) {
                return commas;
            }
            narrow(readings, sample -> sample.rowNaming(names) >= 0);
            narrow(
                    readings,
                    sample -> sample.width() == names.size()
                            || (sample.width() == names.size() + 1
                                    && endsWithSeparator(sample.rows(), sample.width())));
        } else if (fromSink && !header && !readings.contains(commas)) {
            return commas;
        }
        // Under a first row that is not split, values such as calm|warm are one column unless every row is split alike.
        readings.removeIf(sample ->
                schema.isEmpty() && sample.separator().equals("|") && sample.firstSplit() > 0 && !sample.isRegular());
        narrow(readings, CsvSample::quotesFit);
        if (readings.size() > 1 && readings.contains(commas) && !fromSink) {
            narrow(
                    readings,
                    sample -> sample != commas
                            && !sample.separator().equals("|")
                            && sample.isRegular()
                            && sample.firstSplit() <= commas.firstSplit()
                            && sample.hasCommasOnlyInNumbers(header));
        }
        narrow(readings, sample -> sample.firstSplit() == 0 && sample.isRegular());
        narrow(readings, sample -> sample.firstSplit() == 0 && sample.width() > 1);
        narrow(readings, CsvSample::isRegular);

        narrow(
                readings,
                sample -> fromSink
                        ? sample == commas
                        : sample.separator().equals("\t")
                                && file.toLowerCase(Locale.ROOT).contains(".tsv"));
        if (readings.size() > 1) {
            throw FormatOptions.ambiguous(
                    file, "two separators fit its rows", describe(readings.get(0)), describe(readings.get(1)));
        }
        // With no header to vouch for it, a separator that the first row lacks is text.
        boolean unsplit = readings.isEmpty()
                || (!header
                        && schema.isEmpty()
                        && readings.get(0).firstSplit() > 0
                        && !readings.get(0).isRegular());
        return unsplit ? commas : choose(readings.get(0));
    }

    private CsvSample choose(CsvSample sample) {
        if (!sample.separator().equals(",")) {
            set(CsvOptions.SEPARATOR, sample.separator().replace("\t", "\\t"));
        }
        return sample;
    }

    /** Keeps the readings that pass, unless none does. */
    private static void narrow(List<CsvSample> readings, Predicate<CsvSample> test) {
        if (readings.size() > 1 && readings.stream().anyMatch(test)) {
            readings.removeIf(test.negate());
        }
    }

    private static String describe(CsvSample sample) {
        return sep(sample.separator()) + " (" + sample.width() + " columns)";
    }

    private static String sep(String separator) {
        return "sep=\"" + separator.replace("\t", "\\t") + "\"";
    }

    private int titleRows(CsvSample sample) {
        int start = sample.width() > 1 ? sample.tableStart() : 0;
        if (start == 0 || sample.topIsHeader(start)) {
            return 0;
        }
        if (sample.isHeaderBelowTitle(start)) {
            return start;
        }
        List<String> top = sample.rows().get(0);
        // A header of one field needs a separator that the rows do not hold.
        String other = top.size() > 1 ? sample.separator() : (sample.separator().equals("\t") ? "," : "\t");
        throw FormatOptions.ambiguous(
                file,
                "its first row, '" + BadRecord.shorten(String.join(sample.separator(), top))
                        + "', may be a title or the header",
                sep(sample.separator()) + " skipRows=" + start + " (a title)",
                sep(other) + " skipRows=0 (the header)");
    }

    /** Whether a space follows each separator. */
    private static boolean isPadded(List<List<String>> rows) {
        return rows.stream()
                .allMatch(row -> row.size() > 1 && row.stream().skip(1).allMatch(cell -> cell.startsWith(" ")));
    }

    /** Whether every row ends in an empty field for which neither the schema nor the header has a name. */
    private boolean hasTrailingSeparator(List<List<String>> rows, int width, boolean header) {
        return width > 1
                && schema.map(columns -> columns.size() < width).orElse(header)
                && endsWithSeparator(rows, width);
    }

    private static boolean endsWithSeparator(List<List<String>> rows, int width) {
        return rows.stream()
                .allMatch(row -> row.size() != width || row.get(width - 1).isEmpty());
    }

    /** A header that names no column in another place may call the columns otherwise. Later files must then do the same. */
    private void settleNames(List<String> cells) {
        List<String> names = CsvHeader.columnNames(cells);
        List<String> columns = schema.isPresent() ? schema.get().names() : names;
        List<String> found = CsvHeader.keys(names);
        List<String> wanted = CsvHeader.keys(columns);
        boolean inPlace = found.size() == wanted.size();
        boolean exact = inPlace;
        for (int i = 0; inPlace && i < found.size(); i++) {
            inPlace = found.get(i).equals(wanted.get(i)) || !found.contains(wanted.get(i));
            exact &= cells.get(i).equalsIgnoreCase(columns.get(i));
        }
        if (!inPlace || exact || options.has(CsvOptions.HEADER_NAMES)) {
            return;
        }
        for (int i = 0; schema.isPresent() && Collections.disjoint(found, wanted) && i < cells.size(); i++) {
            if (schema.get().field(i).type() != Type.STRING && CsvHeader.isValue(cells.get(i))) {
                throw FormatOptions.ambiguous(
                        file,
                        "its first row, '" + BadRecord.shorten(String.join(", ", cells))
                                + "', looks like data and names no column",
                        "header=false (in place of header=true: it is data)",
                        "enforceSchema=true (it is a header, and columns go by position)");
            }
        }
        set(CsvOptions.HEADER_NAMES, String.join(",", found));
    }

    private void set(Option option, String value) {
        options = options.has(option) ? options : options.with(option.name(), value);
    }
}
