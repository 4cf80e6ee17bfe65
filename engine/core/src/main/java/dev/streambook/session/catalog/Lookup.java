package dev.streambook.session.catalog;

import dev.streambook.analyzer.Analyzer;
import dev.streambook.analyzer.AnalyzerCatalog;
import dev.streambook.analyzer.SessionVariable;
import dev.streambook.analyzer.SqlFunction;
import dev.streambook.analyzer.TracedTables;
import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Chunk;
import dev.streambook.data.Lists;
import dev.streambook.data.Type;
import dev.streambook.data.time.Micros;
import dev.streambook.exec.compile.Pipelines;
import dev.streambook.exec.expression.EvalScope;
import dev.streambook.exec.expression.Evaluator;
import dev.streambook.function.EvalContext;
import dev.streambook.function.builtin.FunctionRegistry;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Recursion;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.spi.Definition;
import dev.streambook.spi.option.Options;
import dev.streambook.sql.SqlParser;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One analysis of one query. It expands each view once unless that draws random values, and notes which definitions the query depends on. */
public final class Lookup implements AnalyzerCatalog {
    private final Names names;
    private final ZoneId zone;
    private final Map<String, Relation> expanded = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<StoredRead, Relation> stored = new HashMap<>();
    private final List<String> expanding = new ArrayList<>();
    private final List<Definition> reads = new ArrayList<>();
    private final List<String> viewsRead = new ArrayList<>();
    private boolean hasReadClock;

    /** Two uses of one table, read the same way, are one source. */
    private record StoredRead(Path directory, boolean streaming, Options options) {}

    public Lookup(Names names, ZoneId zone) {
        this.names = names;
        this.zone = zone;
    }

    public Relation analyze(QuerySyntax query) {
        return Planning.guarded(() -> new Analyzer(this).analyze(query));
    }

    /** The definitions from magics, and the functions and variables, that were read, each after those that it uses. */
    public List<Definition> reads() {
        return List.copyOf(reads);
    }

    /** The views that were read, directly or through others. */
    public List<String> viewsRead() {
        return List.copyOf(viewsRead);
    }

    /** Whether the query means something else at another time, as one with {@code TIMESTAMP 'now'} does. */
    public boolean hasReadClock() {
        return hasReadClock;
    }

    /** All else that a query's meaning may follow from, besides its tables. Equal lists give it the same meaning. */
    public List<Object> surroundings() {
        return List.of(zone, names.conf().getAll(), names.functions().own(), Map.copyOf(names.variables()));
    }

    /** The dataset that a view is a name for, unless it was defined in SQL. */
    public Optional<Relation> dataset(String view) {
        return names.find(view)
                .map(table -> table.query() instanceof QuerySyntax.Analyzed fixed ? fixed.relation() : null);
    }

    Relation expand(NamedTable table) {
        viewsRead.add(table.name());
        expanding.add(table.name());
        Relation relation =
                table.query() instanceof QuerySyntax.Analyzed fixed ? fixed.relation() : analyze(table.query());
        expanding.remove(expanding.size() - 1);
        // Copies of one plan draw the same random numbers, and two uses of a view must not.
        if (relation.plan().collect(Plan.class).stream()
                .flatMap(node -> node.expressions().stream())
                .allMatch(Expressions::isDeterministic)) {
            expanded.put(table.name(), relation);
        }
        if (table.definition() != null) {
            noteRead(table.definition());
        }
        return relation;
    }

    private void noteRead(Definition definition) {
        if (!reads.contains(definition)) {
            reads.add(definition);
        }
    }

    @Override
    public Optional<SessionVariable> variable(String name) {
        Optional<SessionVariable> found = Optional.ofNullable(names.variables().get(name));
        found.ifPresent(variable -> noteRead(variable.definition()));
        return found;
    }

    @Override
    public Collection<String> variableNames() {
        return names.variables().keySet();
    }

    @Override
    public void noteCall(SqlFunction function) {
        noteRead(function.definition());
    }

    @Override
    public Optional<Relation> table(String name) {
        if (expanding.stream().anyMatch(name::equalsIgnoreCase)) {
            throw new AnalysisException(
                    ErrorCondition.RECURSIVE_VIEW,
                    "The view '" + name + "' would read itself: " + String.join(" -> ", expanding) + " -> " + name
                            + ". Give the new view another name.");
        }
        return Optional.ofNullable(expanded.get(name)).or(() -> names.find(name).map(this::expandInQuery));
    }

    private Relation expandInQuery(NamedTable table) {
        try {
            return expand(table);
        } catch (AnalysisException broken) {
            if (broken.condition() == ErrorCondition.RECURSIVE_VIEW) {
                throw new AnalysisException(broken.condition(), broken.getSimpleMessage());
            }
            // The position is in the view's text, not in the query at hand, so it is dropped.
            throw new AnalysisException(
                    broken.condition(),
                    "The view '" + table.name() + "' no longer fits the tables that it reads, so define it again. "
                            + broken.getSimpleMessage(),
                    broken);
        }
    }

    @Override
    public Optional<Relation> storedTable(List<String> name, boolean streaming, Map<String, String> given) {
        Options options = Options.of(given);
        return names.tables()
                .find(name)
                .map(table -> stored.computeIfAbsent(
                        new StoredRead(table.directory(), streaming, options),
                        read -> Relation.of(Scan.of(table.rows(streaming, options)))));
    }

    @Override
    public Collection<String> tableNames() {
        return Lists.concat(
                Lists.map(names.all(), NamedTable::name), names.tables().names());
    }

    @Override
    public TracedTables tracedTables() {
        return names.tracedTables();
    }

    @Override
    public boolean isSet(String key) {
        return names.conf().getAll().containsKey(key);
    }

    @Override
    public Recursion.Limits recursionLimits() {
        return names.conf().recursionLimits();
    }

    @Override
    public FunctionRegistry functions() {
        return names.functions();
    }

    @Override
    public Type parseType(String text) {
        return SqlParser.type(text);
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public Clock clock() {
        hasReadClock = true;
        return names.clock();
    }

    @Override
    public @Nullable Object evaluate(Expression constant) {
        return Pipelines.evaluate(constant, zone);
    }

    @Override
    public @Nullable Object evaluateNow(Expression fixed) {
        EvalContext now = EvalContext.standalone(zone, () -> Micros.of(clock().instant()));
        return Evaluator.of(fixed, List.of())
                .evaluate(EvalScope.of(new Chunk(List.of(), 1), now))
                .get(0);
    }
}
