package dev.streambook.session.repeat;

import dev.streambook.connector.BoundedTable;
import dev.streambook.connector.ChunkTable;
import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.format.ReadReport;
import dev.streambook.plan.LeafPlan;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Expressions;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The rows that a {@code foreachBatch} function is given, as a table. */
final class BatchRows implements BoundedTable {
    private final Schema schema;
    private final Supplier<List<Chunk>> chunks;

    BatchRows(Schema schema, Supplier<List<Chunk>> chunks) {
        this.schema = schema;
        this.chunks = chunks;
    }

    /** The plan with these rows in the place of every batch's. */
    Plan into(Plan plan) {
        return plan.transformUp(node -> node instanceof Scan scan && scan.table() instanceof BatchRows
                ? new Scan(this, scan.fields(), scan.output())
                : node);
    }

    /** Whether a plan reads these rows and no others, and draws no random values, which each batch must do anew. */
    boolean areAllThatDecides(Plan plan) {
        for (Plan node : plan.collect(Plan.class)) {
            boolean readsOthers = node instanceof LeafPlan && !(node instanceof Scan scan && equals(scan.table()));
            if (readsOthers || !node.expressions().stream().allMatch(Expressions::isDeterministic)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public ReadReport read(List<Integer> columns, Consumer<Chunk> output) {
        return ChunkTable.push(chunks.get(), columns, output);
    }

    @Override
    public boolean keepsChunks() {
        return true;
    }

    @Override
    public String format() {
        return "foreachBatch";
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String description() {
        return "the rows of one batch";
    }
}
