package dev.streambook.session;

import dev.streambook.analyzer.streaming.StreamRules;
import dev.streambook.api.Catalog;
import dev.streambook.api.DataFrameReader;
import dev.streambook.api.DataStreamReader;
import dev.streambook.api.Dataset;
import dev.streambook.api.Encoder;
import dev.streambook.api.Lab;
import dev.streambook.api.MemoryStream;
import dev.streambook.api.Row;
import dev.streambook.api.StreamSession;
import dev.streambook.api.UDFRegistration;
import dev.streambook.api.UserDefinedFunction;
import dev.streambook.api.functions;
import dev.streambook.data.Chunk;
import dev.streambook.exec.Batch;
import dev.streambook.exec.BatchResult;
import dev.streambook.exec.MemoryBudget;
import dev.streambook.exec.Pipeline;
import dev.streambook.exec.PipelineSettings;
import dev.streambook.exec.compile.Pipelines;
import dev.streambook.lab.EngineLab;
import dev.streambook.optimizer.Optimizer;
import dev.streambook.plan.Observe;
import dev.streambook.plan.Plan;
import dev.streambook.plan.TimeZones;
import dev.streambook.session.catalog.Lookup;
import dev.streambook.session.catalog.Names;
import dev.streambook.session.catalog.Planning;
import dev.streambook.session.catalog.SessionSettings;
import dev.streambook.session.dataset.ColumnTerms;
import dev.streambook.session.dataset.EmbeddedDataset;
import dev.streambook.session.dataset.Observations;
import dev.streambook.session.dataset.UserFunctions;
import dev.streambook.session.encoder.ObjectEncoder;
import dev.streambook.session.io.EmbeddedMemoryStream;
import dev.streambook.session.io.StreamReader;
import dev.streambook.session.io.TableReader;
import dev.streambook.session.query.SessionContext;
import dev.streambook.session.query.SessionQueries;
import dev.streambook.session.repeat.BatchPlans;
import dev.streambook.session.tablesaw.FromTablesaw;
import dev.streambook.sql.SqlParser;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import dev.streambook.sql.syntax.Term;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import tech.tablesaw.api.Table;

/** A session whose queries run in this JVM. Any thread may use it. */
public final class EmbeddedSession implements SessionContext {
    private static final String SPARK_VERSION = "4.3.0";

    private final SessionSettings settings = new SessionSettings();
    private final Names names;
    private final SessionQueries queries;

    private final Clock clock;

    public EmbeddedSession() {
        this(Clock.systemUTC());
    }

    /** A session whose queries take their time from this clock. */
    public EmbeddedSession(Clock clock) {
        this.clock = clock;
        names = new Names(this, settings, clock);
        queries = new SessionQueries(this);
    }

    private EmbeddedSession(EmbeddedSession original) {
        clock = original.clock;
        names = original.names.copyFor(this, settings);
        queries = original.queries;
        original.copySettingsTo(this);
    }

    @Override
    public EmbeddedSession copy() {
        return new EmbeddedSession(this);
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public Names names() {
        return names;
    }

    @Override
    public Relation analyze(QuerySyntax query) {
        return query instanceof QuerySyntax.Step step && step.input() instanceof QuerySyntax.Analyzed
                ? analyzeOnce(query)
                : new Lookup(names, settings.zone()).analyze(query);
    }

    /** For a step on a dataset, or a query from SQL text, which a {@code foreachBatch} function is likely to repeat. */
    Relation analyzeOnce(QuerySyntax query) {
        Lookup lookup = new Lookup(names, settings.zone());
        return BatchPlans.ofThisThread()
                .map(plans -> plans.analyze(query, lookup))
                .orElseGet(() -> lookup.analyze(query));
    }

    @Override
    public void runAsActive(Runnable code) {
        EmbeddedImplementation.withActive(this, code);
    }

    @Override
    public <T> Dataset<T> dataset(Relation relation, ObjectEncoder<T> encoder) {
        return new EmbeddedDataset<>(this, relation, encoder);
    }

    @Override
    public Dataset<Row> dataFrame(Relation relation) {
        return EmbeddedDataset.ofRows(this, relation);
    }

    @Override
    public BatchResult collect(Plan plan, Function<MemoryBudget, Consumer<Chunk>> output) {
        List<Observe> observed = Planning.guarded(() -> plan.collect(Observe.class));
        return observed.isEmpty() ? run(plan, output) : Observations.reporting(observed, () -> run(plan, output));
    }

    private BatchResult run(Plan plan, Function<MemoryBudget, Consumer<Chunk>> output) {
        ZoneId zone = settings.zone();
        Function<Pipeline, BatchResult> runner =
                pipeline -> pipeline.execute(Batch.bounded(clock.millis()), output.apply(pipeline.budget()));
        return BatchPlans.ofThisThread()
                .map(plans -> plans.run(plan, zone, other -> compile(other, zone), runner))
                .orElseGet(() -> runner.apply(compile(plan, zone)));
    }

    private static Pipeline compile(Plan plan, ZoneId zone) {
        return Planning.guarded(() -> {
            StreamRules.checkBounded(plan);
            return Pipelines.forTable(
                    Optimizer.optimize(TimeZones.readIn(plan, zone), zone),
                    new PipelineSettings(zone, new Random().nextLong()));
        });
    }

    @Override
    public Dataset<Row> sql(String query, Map<String, ?> parameters) {
        Map<String, Term> values = new HashMap<>();
        parameters.forEach((name, value) -> values.put(name, new ColumnTerms(settings, null).of(functions.lit(value))));
        return dataFrame(new Statements(this).run(SqlParser.statement(query, values)));
    }

    @Override
    public Dataset<Row> table(String name) {
        return dataFrame(analyze(new QuerySyntax.Table(names.parse(name), null)));
    }

    @Override
    public DataFrameReader read() {
        return new TableReader(this);
    }

    @Override
    public DataStreamReader readStream() {
        return new StreamReader(this);
    }

    @Override
    public SessionQueries streams() {
        return queries;
    }

    @Override
    public UDFRegistration udf() {
        return (name, function) -> {
            UserDefinedFunction named = function.withName(name);
            names.functions().register(UserFunctions.declare(named, settings));
            return named;
        };
    }

    @Override
    public SessionSettings conf() {
        return settings;
    }

    @Override
    public Catalog catalog() {
        return names;
    }

    @Override
    public <T> Dataset<T> createDataset(List<T> data, Encoder<T> encoder) {
        ObjectEncoder<T> objects = ObjectEncoder.from(encoder);
        List<Chunk> chunks = new ArrayList<>();
        objects.writeChunks(data.iterator(), chunks::add);
        return new EmbeddedDataset<>(this, SessionContext.rowsOf(objects.columns(), chunks), objects);
    }

    @Override
    public Dataset<Row> createDataFrame(Table table) {
        return dataFrame(SessionContext.rowsOf(FromTablesaw.schema(table), FromTablesaw.chunks(table)));
    }

    @Override
    public <T> MemoryStream<T> memoryStream(Encoder<T> encoder) {
        return new EmbeddedMemoryStream<>(this, ObjectEncoder.from(encoder));
    }

    @Override
    public Lab lab() {
        return new EngineLab(new SessionLabHost(this));
    }

    @Override
    public StreamSession newSession() {
        EmbeddedSession other = new EmbeddedSession(clock);
        copySettingsTo(other);
        return other;
    }

    private void copySettingsTo(EmbeddedSession other) {
        other.settings.setBaseDirectory(settings.baseDirectory());
        settings.getAll().forEach(other.settings::set);
    }

    @Override
    public String version() {
        return SPARK_VERSION;
    }

    /**
     * {@inheritDoc}
     *
     * <p>The session can be used again, and is then as new. A notebook's session only stops its queries, so that the
     * last line of a pasted program does not take away what other cells have defined.
     */
    @Override
    public void stop() {
        queries.stopAll();
        queries.host().stopped(() -> {
            queries.forgetAll();
            names.clear();
            settings.clear();
        });
    }
}
