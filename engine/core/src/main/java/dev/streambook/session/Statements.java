package dev.streambook.session;

import dev.streambook.analyzer.Analyzer;
import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.data.Field;
import dev.streambook.plan.NamedPlans;
import dev.streambook.session.catalog.Lookup;
import dev.streambook.session.catalog.NamedTable;
import dev.streambook.session.catalog.Planning;
import dev.streambook.session.catalog.SessionSettings;
import dev.streambook.session.catalog.SourceNames;
import dev.streambook.session.query.Explanations;
import dev.streambook.session.table.StatementResults;
import dev.streambook.session.table.TableReports;
import dev.streambook.session.table.TableStatements;
import dev.streambook.spi.option.Secrets;
import dev.streambook.sql.syntax.Relation;
import dev.streambook.sql.syntax.SessionStatement;
import dev.streambook.sql.syntax.Statement;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one SQL statement. A command takes effect at once; a query is only analysed. */
record Statements(EmbeddedSession session) {

    Relation run(Statement statement) {
        if (statement instanceof Statement.Select select) {
            return session.analyzeOnce(select.query());
        } else if (statement instanceof Statement.Template template) {
            return run(complete(template));
        } else if (statement instanceof Statement.OnSession onSession) {
            return new SessionStatements(session).run(onSession.statement());
        } else if (statement instanceof Statement.Setting setting) {
            return set(setting.key(), setting.value());
        } else if (statement instanceof Statement.Describe describe) {
            return TableReports.describe(session.analyze(describe.query()).schema());
        } else if (statement instanceof Statement.OnTable onTable) {
            return new TableStatements(session).run(onTable.statement());
        } else if (statement instanceof Statement.Explain explain) {
            return StatementResults.text(
                    List.of("plan"),
                    List.of(List.of(Explanations.text(
                            Explanations.of(
                                    session.analyze(explain.query()).result(),
                                    session.conf().zone(),
                                    new NamedPlans(source -> SourceNames.of(source, session.names()))),
                            false))));
        } else if (statement instanceof Statement.ShowTables show) {
            return new TableReports(session).list(show.viewsOnly(), show.pattern());
        } else if (statement instanceof Statement.Reset reset) {
            reset(reset.key());
        } else if (statement instanceof Statement.CreateView view) {
            session.names().define(new NamedTable(view.name(), view.query(), null), view.replace());
        } else {
            drop((Statement.DropView) statement);
        }
        return StatementResults.nothing();
    }

    private Statement complete(Statement.Template template) {
        Lookup lookup = new Lookup(session.names(), session.conf().zone());
        Statement statement = Planning.guarded(() -> template.complete().apply(new Analyzer(lookup).names()));
        if (!lookup.reads().isEmpty()
                && statement instanceof Statement.OnSession onSession
                && onSession.statement() instanceof SessionStatement.CreateFunction) {
            throw new AnalysisException(
                    ErrorCondition.NOT_A_CONSTANT_STRING__NOT_CONSTANT,
                    "In a function, IDENTIFIER cannot take a name from a variable. Write the name out.");
        }
        return statement;
    }

    private Relation set(@Nullable String key, @Nullable String value) {
        if (key != null && value != null && session.names().variables().containsKey(key)) {
            throw new AnalysisException(
                    ErrorCondition.UNSUPPORTED_FEATURE__SET_VARIABLE_USING_SET,
                    key + " is a variable, and SET changes only settings. Write SET VAR " + Field.quoteIfNeeded(key)
                            + " = value.");
        }
        SessionSettings settings = session.conf();
        if (key != null && value != null) {
            Secrets.remember(key, value);
            settings.set(key, value);
        }
        Collection<String> keys = key == null ? settings.getAll().keySet() : List.of(key);
        return StatementResults.text(
                List.of("key", "value"),
                keys.stream()
                        .map(name -> List.of(
                                name,
                                settings.getOption(name)
                                        .map(shown -> Secrets.mask(name, shown))
                                        .orElse("<undefined>")))
                        .toList());
    }

    private void reset(@Nullable String key) {
        if (key == null) {
            session.conf().clear();
        } else {
            session.conf().unset(key);
        }
    }

    private void drop(Statement.DropView view) {
        if (session.names().dropTempView(view.name())) {
            return;
        }
        if (session.names().existing(List.of(view.name())).isPresent() && !view.ifExists()) {
            throw new AnalysisException(
                    ErrorCondition.WRONG_COMMAND_FOR_OBJECT_TYPE,
                    "'" + view.name() + "' is a stored table, not a view. To delete it with its rows, use DROP TABLE.");
        } else if (!view.ifExists()) {
            throw new AnalysisException(
                    ErrorCondition.TABLE_OR_VIEW_NOT_FOUND,
                    "There is no view '" + view.name() + "' to drop. Check the name, or write DROP VIEW IF EXISTS.");
        }
    }
}
