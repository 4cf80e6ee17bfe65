package dev.streambook.session.io;

import dev.streambook.api.Dataset;
import dev.streambook.api.VoidFunction2;
import dev.streambook.connector.Sink;
import dev.streambook.connector.SinkContext;
import dev.streambook.connector.SinkWriter;
import dev.streambook.data.Schema;
import dev.streambook.exec.MemoryBudget;
import dev.streambook.exec.PipelineSettings;
import dev.streambook.session.encoder.ObjectEncoder;
import dev.streambook.session.encoder.UserCode;
import dev.streambook.session.query.SessionContext;
import dev.streambook.session.repeat.BatchPlans;
import dev.streambook.session.sink.BufferingWriter;
import dev.streambook.session.sink.KeptRows;
import dev.streambook.spi.Delivery;
import dev.streambook.sql.syntax.Relation;

/**
 * Gives the user's function each batch as a bounded dataset, in a session that belongs to this run alone. It holds a
 * whole batch in memory.
 */
public final class ForeachBatchSink<T> implements Sink {
    private final SessionContext starter;
    private final Schema schema;
    private final ObjectEncoder<T> encoder;
    private final VoidFunction2<Dataset<T>, Long> function;
    private SessionContext session;
    private BatchPlans plans;

    public ForeachBatchSink(
            SessionContext starter, Schema schema, ObjectEncoder<T> encoder, VoidFunction2<Dataset<T>, Long> function) {
        this.starter = starter;
        this.session = starter;
        this.schema = schema;
        this.encoder = encoder;
        this.function = function;
        plans = new BatchPlans(schema);
    }

    @Override
    public String description() {
        return "foreachBatch";
    }

    @Override
    public Delivery delivery() {
        return Delivery.AT_LEAST_ONCE;
    }

    @Override
    public void start(SinkContext context) {
        session = starter.copy();
    }

    @Override
    public SinkWriter begin(long batchId) {
        MemoryBudget.Account account = new MemoryBudget(PipelineSettings.USUAL_MEMORY_LIMIT)
                .forRows("The batch that foreachBatch is given", "Make the batches smaller, or use foreach");
        return new BufferingWriter(
                KeptRows.keepingAll(schema, account),
                rows -> plans.onBatch(rows.chunks(), batch -> call(batch, batchId)));
    }

    private void call(Relation batch, long batchId) {
        session.runAsActive(() -> UserCode.run(() -> function.call(session.dataset(batch, encoder), batchId)));
    }

    @Override
    public void close() {
        plans = new BatchPlans(schema);
    }
}
