package dev.streambook.notebook.chart;

import dev.streambook.notebook.render.Block;
import dev.streambook.notebook.render.Blocks;
import dev.streambook.notebook.render.Html;
import dev.streambook.notebook.render.Words;
import dev.streambook.spi.ErrorLog;
import java.awt.AWTError;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * A plot as a part of a display. Title and legend are HTML, since the browser has fonts that the kernel's machine may
 * lack. Where that machine cannot draw the axis either, the bars are HTML too.
 */
public final class Figure {
    private static final int MAX_LABEL = 60;
    private static final int MAX_HTML_BARS = 24;
    private static final AtomicBoolean WARMED = new AtomicBoolean();

    /** How large a chart is on the page. */
    public enum Size {
        LARGE(520, 290),
        SMALL(305, 205),
        WIDE(900, 280);

        final int width;
        final int height;

        Size(int width, int height) {
            this.width = width;
            this.height = height;
        }
    }

    private Figure() {}

    /** Draws a plot. Never fails: a chart is not worth a display. */
    public static Block draw(Plot plot, Size size) {
        String title = Words.line(plot.title(), 4 * MAX_LABEL);
        boolean empty = plot.points().findAny().isEmpty();
        if (empty) {
            warmUp();
        }
        Consumer<Html> body = empty ? html -> placeholder(html, size) : body(plot, size);
        Block figure = Blocks.of(
                html -> {
                    html.element("div", "margin:4px 0 2px 0;font-size:14px;font-weight:bold;", title);
                    body.accept(html);
                    if (!plot.remark().isEmpty()) {
                        Blocks.caption(plot.remark()).writeTo(html);
                    }
                },
                "");
        return Blocks.narrow(size.width, figure);
    }

    /** The first chart takes a second or two to load fonts and classes, which is best spent before there are rows. */
    static void warmUp() {
        if (WARMED.getAndSet(true)) {
            return;
        }
        Plot.Series bar = new Plot.Series("", Plot.Style.SOLID, 0, false, List.of(new Plot.Point(0, 1)));
        Plot plot = new Plot("", Plot.Shape.STACKED_BARS, Plot.Axis.CATEGORY, List.of("a"), List.of(bar), "", "");
        Thread thread = new Thread(() -> paint(plot, Size.SMALL), "streambook-first-chart");
        thread.setDaemon(true);
        thread.start();
    }

    private static void placeholder(Html html, Size size) {
        String style = "padding:" + (size.height / 2 - 12) + "px 0;text-align:center;opacity:0.6;border-radius:6px;"
                + "border:1px dashed rgba(128,128,128,0.6);";
        html.element("div", style, "Nothing to draw yet");
    }

    private static Optional<byte[]> paint(Plot plot, Size size) {
        try {
            return Painter.paint(plot, size);
        } catch (RuntimeException | LinkageError | InternalError | AWTError cannotDraw) {
            // A machine with no fonts, or a Java with no graphics library, fails in any of these ways.
            ErrorLog.note(Figure.class, "A chart could not be painted", cannotDraw);
            return Optional.empty();
        }
    }

    private static Consumer<Html> body(Plot plot, Size size) {
        Optional<String> source = paint(plot, size)
                .map(png -> "data:image/png;base64," + Base64.getEncoder().encodeToString(png));
        return html -> {
            if (source.isPresent()) {
                // A fixed size keeps the page from jumping while the next frame is decoded.
                html.empty(
                        "img",
                        "display:block;margin:0;max-width:100%;height:auto;",
                        "src",
                        source.get(),
                        "width",
                        Integer.toString(size.width),
                        "height",
                        Integer.toString(size.height),
                        "alt",
                        PlotDescription.of(plot));
            } else {
                bars(html, plot);
            }
            legend(html, plot);
        };
    }

    private record Bar(Plot.Series series, Plot.Point point) {}

    private static void bars(Html html, Plot plot) {
        List<Bar> all = plot.series().stream()
                .flatMap(series -> series.points().stream().map(point -> new Bar(series, point)))
                .filter(bar -> !Double.isNaN(bar.point().y()))
                .sorted(Comparator.comparingDouble(bar -> bar.point().x()))
                .toList();
        List<Bar> bars = all.subList(Math.max(0, all.size() - MAX_HTML_BARS), all.size());
        double longest = bars.stream()
                .mapToDouble(bar -> Math.abs(bar.point().y()))
                .max()
                .orElse(0);
        html.open("div", "margin:4px 0;padding-left:2px;");
        for (Bar bar : bars) {
            double value = bar.point().y();
            long percent = longest == 0 ? 0 : Math.round(55 * Math.abs(value) / longest);
            String cell = "display:inline-block;vertical-align:middle;";
            String fill = "background-color:" + css(bar.series().colour()) + ";"
                    + (bar.series().faint() ? "opacity:0.4;" : "");
            html.open("div", "white-space:nowrap;margin:3px 0;", "class", "streambook-bar")
                    .element(
                            "span",
                            cell + "width:27%;margin-right:8px;text-align:right;overflow:hidden;",
                            Words.line(plot.label(bar.point().x()), MAX_LABEL))
                    .element("span", cell + "height:18px;border-radius:2px;width:" + percent + "%;" + fill, "")
                    .element("span", cell + "margin-left:6px;font-size:13px;", Words.measure(value))
                    .close();
        }
        html.close();
        if (bars.size() < all.size()) {
            Blocks.caption("the last " + bars.size() + " of " + Words.count(all.size(), "value"))
                    .writeTo(html);
        }
    }

    private static void legend(Html html, Plot plot) {
        boolean ofSlices = plot.shape() == Plot.Shape.PIE;
        Map<String, Integer> entries = new LinkedHashMap<>();
        plot.series()
                .forEach(series -> entries.putIfAbsent(
                        ofSlices ? PlotDescription.slice(plot, series) : Words.line(series.name(), MAX_LABEL),
                        series.colour()));
        if (entries.size() < 2 && !ofSlices) {
            return;
        }
        html.open("div", "font-size:13px;");
        entries.forEach((name, colour) -> html.open("span", "display:inline-block;margin-right:9px;")
                .element(
                        "span",
                        "display:inline-block;width:11px;height:11px;margin-right:4px;border-radius:2px;"
                                + "background-color:" + css(colour) + ";",
                        "")
                .text(name)
                .close());
        html.close();
    }

    private static String css(int colour) {
        return String.format(Locale.ROOT, "#%06x", colour);
    }
}
