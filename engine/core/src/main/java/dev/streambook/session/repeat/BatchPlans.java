package dev.streambook.session.repeat;

import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.exec.BatchResult;
import dev.streambook.exec.Pipeline;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Expression;
import dev.streambook.session.catalog.Lookup;
import dev.streambook.session.catalog.Planning;
import dev.streambook.sql.syntax.QuerySyntax;
import dev.streambook.sql.syntax.Relation;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The plans of one {@code foreachBatch} function. Most functions build the same queries in every batch, so what the
 * last batch analysed and compiled is used again, on the new rows.
 *
 * <pre>
 * batch.where("n &gt; 1").count()              planned in the first batch only
 * batch.withColumn("id", lit(batchId))      planned in each, as is any step after it, since it is another query
 * </pre>
 *
 * <p>Each dataset still holds the rows of its own batch, so one that the function keeps does not change.
 */
public final class BatchPlans {
    /** A pipeline that holds more is not kept from one batch to the next, and took far longer to run than to compile. */
    private static final long MAX_IDLE_BYTES = 1 << 20;

    private static final ThreadLocal<@Nullable BatchPlans> IN_USE = new ThreadLocal<>();

    /** A pipeline that reads whichever batch is at hand. */
    private record Compiled(Plan plan, ZoneId zone, Pipeline pipeline) {}

    private final Schema schema;
    private final BatchRows anyRows;
    private final Scan scan;
    private final RepeatedSteps steps;
    private final LastBatch<Compiled> pipelines = new LastBatch<>();
    private List<Chunk> chunks = List.of();
    private BatchRows rows;

    public BatchPlans(Schema schema) {
        this.schema = schema;
        anyRows = new BatchRows(schema, () -> chunks);
        rows = anyRows;
        scan = Scan.of(anyRows);
        steps = new RepeatedSteps(anyRows);
    }

    /** The plans of the function that this thread is in the middle of. */
    public static Optional<BatchPlans> ofThisThread() {
        return Optional.ofNullable(IN_USE.get());
    }

    /** Gives the function a batch, in chunks that nobody will change. */
    public void onBatch(List<Chunk> batchChunks, Consumer<Relation> function) {
        chunks = batchChunks;
        rows = new BatchRows(schema, () -> batchChunks);
        Relation batch = Relation.of(rows.into(scan));
        steps.beginBatch(batch);
        IN_USE.set(this);
        try {
            function.accept(batch);
        } finally {
            IN_USE.remove();
            steps.endBatch();
            pipelines.endBatch();
            chunks = List.of();
            rows = anyRows;
        }
    }

    /** Analyses a step on a dataset, or a query from SQL text, which holds no dataset. */
    public Relation analyze(QuerySyntax query, Lookup lookup) {
        return Planning.guarded(() -> steps.analyze(query, rows, lookup));
    }

    /** Runs a plan, on the last batch's pipeline if there is one. */
    public BatchResult run(
            Plan plan, ZoneId zone, Function<Plan, Pipeline> compiler, Function<Pipeline, BatchResult> runner) {
        if (pipelines.isFull() || !Planning.guarded(() -> rows.areAllThatDecides(plan))) {
            return runner.apply(compiler.apply(plan));
        }
        Compiled compiled = Planning.guarded(() -> {
            Plan general = anyRows.into(plan);
            return pipelines
                    .take(old ->
                            old.zone().equals(zone) && old.plan().equals(general) && shareCalls(old.plan(), general))
                    .orElseGet(() -> new Compiled(general, zone, compiler.apply(general)));
        });
        BatchResult result = runner.apply(compiled.pipeline());
        if (compiled.pipeline().budget().held() <= MAX_IDLE_BYTES) {
            pipelines.keep(compiled);
        }
        return result;
    }

    /** Calls are equal if their names are, so two equal plans are sure to do the same only if one analysis made both. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean shareCalls(Plan first, Plan second) {
        List<Expression> own = first.expressions();
        List<Expression> others = second.expressions();
        for (int i = 0; i < own.size(); i++) {
            if (own.get(i) != others.get(i) && !(own.get(i) instanceof Attribute)) {
                return false;
            }
        }
        for (int i = 0; i < first.inputs().size(); i++) {
            if (!shareCalls(first.inputs().get(i), second.inputs().get(i))) {
                return false;
            }
        }
        return true;
    }
}
