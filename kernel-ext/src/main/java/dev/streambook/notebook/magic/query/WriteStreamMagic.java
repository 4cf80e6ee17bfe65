package dev.streambook.notebook.magic.query;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.OutputMode;
import dev.streambook.api.StreamException;
import dev.streambook.notebook.chart.ChartChoice;
import dev.streambook.notebook.live.Watch;
import dev.streambook.notebook.magic.Declaration;
import dev.streambook.notebook.magic.Invocation;
import dev.streambook.notebook.magic.JavaNames;
import dev.streambook.notebook.magic.Magic;
import dev.streambook.notebook.magic.Parameter;
import dev.streambook.notebook.netcat.LineServer;
import dev.streambook.notebook.view.OutputView;
import dev.streambook.spi.ConnectorRole;
import dev.streambook.spi.Notice;
import dev.streambook.spi.QuerySpec;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import dev.streambook.workspace.QueryGroup;
import java.util.List;

/** {@code %%writeStream}: starts a query with a live display. */
public final class WriteStreamMagic implements Magic {
    private static final String ALL = "all";
    private static final Option MODE = Option.choice(
                    "outputMode",
                    "Which rows each batch gives the sink. With all, the three modes run side by side, as NAME_append,"
                            + " NAME_update and NAME_complete.",
                    "append",
                    "update",
                    "complete",
                    ALL)
            .withDefault("append");
    private static final Declaration DECLARATION = Declaration.of(
                    "writeStream",
                    "Starts the SQL in its body as a streaming query, with a live display whatever the sink. The cell"
                            + " returns at once. Run again, it checks the new query first, then replaces the old one."
                            + " It also takes the sink's options.")
            .withBody(Declaration.Body.SQL)
            .withParameters(Parameter.of("NAME"))
            .withOptions(MODE)
            .withOption(Triggers.OPTION, context -> Triggers.EXAMPLES)
            .withOptions(QuerySpec.CHECKPOINT, QuerySpec.RESET, QuerySpec.SLOWDOWN)
            .withOptions(OutputView.OPTIONS)
            .withConnector("SINK", ConnectorRole.WRITE_STREAM)
            .withExample("""
                    %%writeStream counts console outputMode=complete trigger="1 second" chart=bar
                    SELECT word, count(*) AS count FROM words GROUP BY word""");

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public void run(Invocation call) {
        String name = call.newName(0);
        if (name.equalsIgnoreCase(ALL)) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_NAME,
                    "A query cannot be named all, which %stop and %await use. Choose another name.");
        }
        Options options = call.options();
        boolean allModes = options.text(MODE).equals(ALL);
        QuerySpec spec = QuerySpec.of(
                name,
                call.body(),
                call.argument(1),
                allModes ? OutputMode.APPEND : OutputMode.parse(options.text(MODE)),
                Triggers.parse(options.text(Triggers.OPTION)),
                call.connectorOptions()
                        .withAll(options.filter(QuerySpec.OPTIONS::declares).asMap()));
        Upstream.drainBefore(call, name, spec.trigger(), () -> call.engine().inputsOf(call.body()));
        boolean replacing = call.workspace().queries().find(name).isPresent();
        QueryGroup started = call.interruptibly(() -> {
            if (ChartChoice.isAskedFor(options)) {
                ChartChoice.prepare(options);
                ChartChoice.check(options, call.engine().columnsOf(call.body()));
            }
            try {
                return allModes ? startAllModes(call, spec) : call.workspace().start(spec, call::say);
            } catch (StreamException refusal) {
                // A query that made way has a new run, which its variable must stand for.
                call.workspace()
                        .queries()
                        .find(name)
                        .ifPresent(earlier ->
                                earlier.queries().forEach(query -> JavaNames.defineQuery(call.context(), query)));
                throw refusal;
            }
        });
        for (Watch watch : call.context().watches().of(started)) {
            if (replacing) {
                watch.remark(Notice.info("Replaced the earlier query named " + name + "."));
            }
            watch.setLook(options.filter(OutputView.OPTIONS::declares));
            JavaNames.defineQuery(call.context(), watch.query());
        }
        ShowMagic.showLive(call, started, options);
    }

    /** Lines that wait on a {@code %netcat} port are held until every mode has connected, so that all see the same. */
    private static QueryGroup startAllModes(Invocation call, QuerySpec spec) {
        List<LineServer> servers = call.context().lineServers().all();
        servers.forEach(server -> server.pause(true));
        try {
            return call.workspace().startAllModes(spec, call::say);
        } finally {
            servers.forEach(server -> server.pause(false));
        }
    }
}
