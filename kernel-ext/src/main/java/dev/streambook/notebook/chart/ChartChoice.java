package dev.streambook.notebook.chart;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.TableCell;
import dev.streambook.api.TextTable;
import dev.streambook.notebook.render.Block;
import dev.streambook.notebook.render.Blocks;
import dev.streambook.notebook.render.Grid;
import dev.streambook.notebook.render.Words;
import dev.streambook.spi.ColumnInfo;
import dev.streambook.spi.SqlResult;
import dev.streambook.spi.option.Nearest;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.OptionSet;
import dev.streambook.spi.option.Options;
import dev.streambook.workspace.Phrases;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a table a chart shows, and how. What the user leaves open is guessed from the columns' types.
 *
 * @param y the columns of numbers; with none, rows are counted
 * @param guessed whether the user asked for no particular chart, so that one that makes no sense is left out
 */
public record ChartChoice(
        Kind kind, List<ColumnInfo> columns, int x, List<Integer> y, OptionalInt series, boolean guessed) {
    private static final Option CHART = Option.choice(
            "chart",
            "The chart beside the table. A live display guesses one unless this is none.",
            "bar",
            "line",
            "area",
            "scatter",
            "pie",
            "none");
    private static final Option X = Option.text("x", "The chart's column of categories, times or numbers.");
    private static final Option Y = Option.text("y", "The chart's column of numbers, or several, as a,b.");
    private static final Option SERIES = Option.text("series", "The column whose values each get their own colour.");

    /** The options of every magic that can draw a chart. */
    public static final OptionSet OPTIONS = OptionSet.of(CHART, X, Y, SERIES);

    /** The kinds of chart. */
    public enum Kind {
        BAR,
        LINE,
        AREA,
        SCATTER,
        PIE
    }

    /** Whether the user gave any of the chart's options. */
    public static boolean isAskedFor(Options options) {
        return OPTIONS.options().stream().anyMatch(options::has);
    }

    /** Begins to load what drawing needs, unless the options want no chart. */
    public static void prepare(Options options) {
        if (!options.find(CHART).equals(Optional.of("none"))) {
            Figure.warmUp();
        }
    }

    /** Refuses options that name a column which does not exist or does not fit. */
    public static void check(Options options, List<ColumnInfo> columns) {
        Stream.of(X, SERIES).forEach(option -> options.find(option).ifPresent(name -> indexOf(option, name, columns)));
        options.find(Y).ifPresent(names -> numberColumns(names, columns));
    }

    /**
     * The chart that the options ask for, or a guess, or nothing. Refuses a column that does not exist or does not fit.
     *
     * @param keys the columns that identify a row, which are never guessed to be its numbers
     */
    public static Optional<ChartChoice> of(Options options, List<ColumnInfo> columns, List<Integer> keys) {
        Optional<String> asked = options.find(CHART);
        if (columns.isEmpty() || asked.equals(Optional.of("none"))) {
            return Optional.empty();
        }
        List<TableCell.Kind> kinds = columns.stream().map(ColumnInfo::kind).toList();
        List<Integer> y = new ArrayList<>();
        options.find(Y).ifPresent(names -> y.addAll(numberColumns(names, columns)));
        Optional<Integer> givenSeries = options.find(SERIES).map(name -> indexOf(SERIES, name, columns));
        List<Integer> free =
                new ArrayList<>(IntStream.range(0, columns.size()).boxed().toList());
        free.removeAll(y);
        givenSeries.ifPresent(free::remove);

        boolean labelsFirst = asked.filter(Set.of("pie")::contains).isPresent();
        Integer x = options.find(X)
                .map(name -> indexOf(X, name, columns))
                .or(() -> first(free, i -> !labelsFirst && kinds.get(i).isTime()))
                .or(() -> first(free, i -> kinds.get(i) != TableCell.Kind.NUMBER))
                .or(() -> first(free, i -> true))
                .orElse(0);
        free.remove(x);
        if (y.isEmpty()) {
            first(free, i -> kinds.get(i) == TableCell.Kind.NUMBER && !keys.contains(i))
                    .ifPresent(y::add);
        }
        boolean guessed = !isAskedFor(options);
        if (guessed && y.isEmpty()) {
            return Optional.empty();
        }
        TableCell.Kind along = kinds.get(x);
        Optional<Integer> series = givenSeries.or(() -> first(
                free,
                i -> y.size() == 1
                        && !y.contains(i)
                        && !kinds.get(i).isTime()
                        && (keys.contains(i)
                                || (along == TableCell.Kind.WINDOW && kinds.get(i) != TableCell.Kind.NUMBER))));
        Kind kind = asked.map(name -> Kind.valueOf(name.toUpperCase(Locale.ROOT)))
                .orElseGet(() -> guessKind(along, keys.contains(x)));
        OptionalInt colourBy = series.filter(i -> kind != Kind.PIE).stream()
                .mapToInt(Integer::intValue)
                .findFirst();
        return Optional.of(new ChartChoice(kind, columns, x, y, colourBy, guessed));
    }

    private static Kind guessKind(TableCell.Kind along, boolean isKey) {
        return switch (along) {
            case OTHER, BYTES, WINDOW -> Kind.BAR;
            case TIME -> isKey ? Kind.LINE : Kind.SCATTER;
            case NUMBER -> isKey ? Kind.BAR : Kind.SCATTER;
        };
    }

    private static Optional<Integer> first(List<Integer> indexes, Predicate<Integer> test) {
        return indexes.stream().filter(test).findFirst();
    }

    private static List<Integer> numberColumns(String typed, List<ColumnInfo> columns) {
        // A name such as round(x, 1) has a comma of its own.
        boolean isOneName = columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(typed));
        List<Integer> indexes = (isOneName ? Stream.of(typed) : Arrays.stream(typed.split(",", -1)))
                .map(name -> indexOf(Y, name.strip(), columns))
                .distinct()
                .toList();
        for (int index : indexes) {
            ColumnInfo column = columns.get(index);
            if (column.kind() != TableCell.Kind.NUMBER) {
                throw new AnalysisException(
                        ErrorCondition.INVALID_OPTION_VALUE,
                        "y= needs a column of numbers, but '%s' is %s. Cast it in the query, or name another."
                                .formatted(column.name(), column.type()));
            }
        }
        return indexes;
    }

    private static int indexOf(Option option, String name, List<ColumnInfo> columns) {
        List<String> names = columns.stream().map(ColumnInfo::name).toList();
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new AnalysisException(
                        ErrorCondition.UNRESOLVED_COLUMN,
                        "%s= names '%s', which the query does not give.%s Its columns are %s."
                                .formatted(
                                        option.name(), name, Nearest.hint(name, names), Phrases.list(names, "and"))));
    }

    /**
     * Draws rows of this choice's columns, beside the table that shows them.
     *
     * @param table makes the table. If the chart has left rows out, it is given the order that puts the chart's first
     */
    public Block drawBeside(
            Function<Optional<Comparator<List<@Nullable TableCell>>>, Block> table,
            ChartRows rows,
            SeriesColours colours) {
        Plotter plotter = new Plotter(this, rows, colours);
        return plotter.plot()
                .map(plot -> Blocks.tableAndChart(
                        table.apply(plotter.drawnFirst()), columns.size(), Figure.draw(plot, Figure.Size.LARGE)))
                .orElseGet(() -> table.apply(Optional.empty()));
    }

    /** Draws a result, beside a table of {@code limit} of its rows. */
    public Block drawBeside(SqlResult result, int limit) {
        TextTable all = result.rows();
        String sample = all.cells().size() < all.totalRows()
                ? "the first " + Words.number(all.cells().size()) + " of " + Words.count(all.totalRows(), "row")
                : "";
        return drawBeside(
                order -> Grid.of(order.map(first -> sorted(all, first)).orElse(all), limit, null),
                new ChartRows(all.cells(), List.of(), result.ordered(), sample),
                new SeriesColours());
    }

    private static TextTable sorted(TextTable table, Comparator<List<@Nullable TableCell>> order) {
        return new TextTable(
                table.columns(),
                table.types(),
                table.kinds(),
                table.cells().stream().sorted(order).toList(),
                table.totalRows());
    }
}
