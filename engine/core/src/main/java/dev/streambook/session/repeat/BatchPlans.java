package dev.streambook.session.repeat;

import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.exec.BatchResult;
import dev.streambook.exec.Pipeline;
import dev.streambook.plan.Limit;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Project;
import dev.streambook.plan.Scan;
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

    /** A pipeline that reads whichever batch is at hand. {@code step} is the part of its plan that is a template's. */
    private record Compiled(Plan step, Plan plan, ZoneId zone, Pipeline pipeline) {
        /** Calls are equal if their names are, so a step that was analysed again may be equal and yet do something else. */
        @SuppressWarnings("ReferenceEquality")
        boolean runs(Plan otherStep, Plan otherPlan, ZoneId otherZone) {
            return step == otherStep && plan.equals(otherPlan) && zone.equals(otherZone);
        }
    }

    private final BatchRows anyRows;
    private final Relation anyBatch;
    private final RepeatedSteps steps = new RepeatedSteps();
    private final LastBatch<Compiled> pipelines = new LastBatch<>();
    private List<Chunk> chunks = List.of();
    private Counterparts batch;

    public BatchPlans(Schema schema) {
        anyRows = new BatchRows(schema, () -> chunks);
        anyBatch = Relation.of(Scan.of(anyRows));
        batch = new Counterparts(anyRows, anyRows);
    }

    /** The plans of the function that this thread is in the middle of. */
    public static Optional<BatchPlans> ofThisThread() {
        return Optional.ofNullable(IN_USE.get());
    }

    /** Gives the function a batch, in chunks that nobody will change. */
    public void onBatch(List<Chunk> batchChunks, Consumer<Relation> function) {
        chunks = batchChunks;
        batch = new Counterparts(new BatchRows(anyRows.schema(), () -> batchChunks), anyRows);
        IN_USE.set(this);
        try {
            function.accept(batch.instance(anyBatch, new QuerySyntax.OneRow()));
        } finally {
            IN_USE.remove();
            steps.endBatch();
            pipelines.endBatch();
            chunks = List.of();
            batch = new Counterparts(anyRows, anyRows);
        }
    }

    /** Analyses a step on a dataset, or a query from SQL text, which holds no dataset. */
    public Relation analyze(QuerySyntax query, Lookup lookup) {
        return Planning.guarded(() -> steps.analyze(query, batch, lookup));
    }

    /** Runs a plan, on the last batch's pipeline if there is one. */
    public BatchResult run(
            Plan plan, ZoneId zone, Function<Plan, Pipeline> compiler, Function<Pipeline, BatchResult> runner) {
        Plan below = plan;
        // An action adds a limit, and a choice of columns, to its dataset's plan.
        while (!batch.hasTemplate(below) && (below instanceof Limit || below instanceof Project)) {
            below = below.inputs().get(0);
        }
        if (pipelines.isFull() || !batch.hasTemplate(below)) {
            return runner.apply(compiler.apply(plan));
        }
        Plan step = batch.template(below);
        Plan template = Planning.guarded(() -> batch.template(plan));
        Compiled compiled = pipelines
                .take(old -> old.runs(step, template, zone))
                .orElseGet(() -> new Compiled(step, template, zone, compiler.apply(template)));
        BatchResult result = runner.apply(compiled.pipeline());
        if (compiled.pipeline().budget().held() <= MAX_IDLE_BYTES) {
            pipelines.keep(compiled);
        }
        return result;
    }
}
