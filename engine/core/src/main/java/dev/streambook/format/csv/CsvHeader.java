package dev.streambook.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Bytes;
import dev.streambook.format.BadRecord;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.spi.option.Nearest;
import dev.streambook.spi.option.Options;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The top of one file, under settled options.
 *
 * @param cells the first row below any title; empty if there is none
 * @param dataStart where the lines below the title and the header start in the first block
 */
public record CsvHeader(List<String> cells, int dataStart) {
    /** Reads the top of a file's first block. */
    public static CsvHeader read(ByteBlock first, CsvDialect dialect, Options options) {
        CsvSplitter splitter = belowTitle(first, dialect, options);
        int top = splitter.nextLine();
        if (!splitter.next()) {
            return new CsvHeader(List.of(), top);
        }
        boolean trailing = options.flag(CsvOptions.TRAILING_SEPARATOR) && splitter.isAbsent(splitter.count() - 1);
        return new CsvHeader(
                splitter.texts().subList(0, splitter.count() - (trailing ? 1 : 0)),
                options.flag(CsvOptions.HEADER) ? splitter.nextLine() : top);
    }

    /** A splitter of a file's first block that has passed the rows to skip. */
    public static CsvSplitter belowTitle(ByteBlock first, CsvDialect dialect, Options options) {
        CsvSplitter splitter = new CsvSplitter(dialect, first, afterSeparatorLine(first, dialect));
        for (long row = options.findNumber(CsvOptions.SKIP_ROWS).orElse(0L); row > 0; row--) {
            splitter.next();
        }
        return splitter;
    }

    /** A splitter of the rows that one of the file's blocks holds below this header. */
    public CsvSplitter rowsOf(ByteBlock block, CsvDialect dialect) {
        return new CsvSplitter(dialect, block, block.isFirst() ? dataStart : 0);
    }

    /** Passes over a first line such as {@code sep=;}, which tells Excel the separator. */
    public static int afterSeparatorLine(ByteBlock first, CsvDialect dialect) {
        byte[] line = ("sep=" + dialect.separator()).getBytes(UTF_8);
        boolean found = Bytes.startsWith(first.bytes(), 0, first.size(), line)
                && dialect.lines().endOfLine(first.bytes(), 0, first.size()) == line.length;
        return found ? line.length : 0;
    }

    /** The columns' names as Spark makes them: {@code _c2} for a blank one, and the position added to a repeated one. */
    public static List<String> columnNames(List<String> cells) {
        Map<String, Integer> uses = new HashMap<>();
        for (String name : cells) {
            uses.merge(name.strip().toLowerCase(Locale.ROOT), 1, Integer::sum);
        }
        List<String> names = new ArrayList<>();
        for (String cell : cells) {
            String name = cell.strip();
            boolean repeated = uses.getOrDefault(name.toLowerCase(Locale.ROOT), 0) > 1;
            names.add(name.isEmpty() ? "_c" + names.size() : (repeated ? name + names.size() : name));
        }
        return names;
    }

    /** Names as they are compared: in any letter case, and without the commas that {@code headerNames} cannot hold. */
    public static List<String> keys(List<String> names) {
        return names.stream()
                .map(name -> name.replace(",", "").strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Whether a cell is a number or a date in figures. */
    public static boolean isValue(String cell) {
        return cell.chars().anyMatch(Character::isDigit)
                && cell.chars().allMatch(letter -> "0123456789+-.,:/ TZE".indexOf(letter) >= 0)
                && !Character.isLetter(cell.strip().charAt(0));
    }

    /** Whether this is a header whose names say where the columns are. If not, they go by position. */
    public boolean placesColumns(Options options) {
        boolean byName = options.has(CsvOptions.BY_NAME)
                ? options.flag(CsvOptions.BY_NAME)
                : !options.flag(CsvOptions.ENFORCE_SCHEMA);
        return byName && options.flag(CsvOptions.HEADER) && !cells.isEmpty();
    }

    /** The field that holds each of the named columns, or an error if this header lacks one. */
    public List<Integer> fieldsOf(List<String> columns, String file, Options options) {
        if (!placesColumns(options)) {
            return IntStream.range(0, columns.size()).boxed().toList();
        }
        List<String> expected = options.has(CsvOptions.HEADER_NAMES)
                ? List.of(options.text(CsvOptions.HEADER_NAMES).split(",", -1))
                : columns;
        if (expected.size() != columns.size()) {
            throw FormatOptions.invalid(
                    CsvOptions.HEADER_NAMES, String.join(",", expected), "one name for each column of the schema");
        }
        List<String> wanted = keys(expected);
        List<String> found = keys(columnNames(cells));
        Map<String, Integer> places = new HashMap<>();
        for (int field = 0; field < found.size(); field++) {
            places.putIfAbsent(found.get(field), field);
        }
        boolean same = found.equals(wanted);
        boolean inOrderOnly = options.has(CsvOptions.ENFORCE_SCHEMA) && !options.has(CsvOptions.BY_NAME);
        List<Integer> fields = new ArrayList<>();
        for (int column = 0; column < wanted.size(); column++) {
            Integer field = same ? Integer.valueOf(column) : places.get(wanted.get(column));
            if (field == null || (inOrderOnly && !same)) {
                String name = expected.get(column);
                throw mismatch(
                        file, expected, field == null ? " It has no '" + name + "'." + Nearest.hint(name, cells) : "");
            }
            fields.add(field);
        }
        return fields;
    }

    /** The refusal of a file for this header. */
    public StreamException mismatch(String file, List<String> expected, String detail) {
        return new StreamException(
                ErrorCondition.CSV_HEADER_MISMATCH,
                "The header of " + file + " is (" + BadRecord.shorten(String.join(", ", cells))
                        + "), where the table has ("
                        + BadRecord.shorten(String.join(", ", expected)) + ")." + detail
                        + " Correct the file or the schema, and check the options sep, header and skipRows, which hold for"
                        + " every file. To read columns by position, set enforceSchema=true.");
    }
}
