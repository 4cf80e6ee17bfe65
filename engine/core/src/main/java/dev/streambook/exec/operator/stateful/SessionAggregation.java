package dev.streambook.exec.operator.stateful;

import dev.streambook.api.OutputMode;
import dev.streambook.data.Chunk;
import dev.streambook.data.ChunkBuilder;
import dev.streambook.data.Field;
import dev.streambook.data.Lists;
import dev.streambook.data.LongVector;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.exec.BatchTime;
import dev.streambook.exec.Waiting;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.Relay;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Aggregate;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.spi.OpenWindows;
import dev.streambook.state.IntervalIndex;
import dev.streambook.state.KeyTable;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.Retention;
import dev.streambook.state.StoredSchema;
import dev.streambook.state.TaggedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * GROUP BY with a session window. Each row starts as a session of its own, one gap long, and sessions of one key that
 * overlap or touch become one.
 *
 * <pre>
 * gap 5    input     state
 *          0, 10     [0, 5) n=1   [10, 15) n=1
 *          5         [0, 15) n=3
 * </pre>
 */
public final class SessionAggregation extends StatefulOperator {
    /** How many single-row sessions may wait to be merged, so that a large batch needs no more memory. */
    private static final int MAX_PENDING = 16 * Chunk.TARGET_ROWS;

    private final Aggregate plan;
    private final Operator input;
    private final int sessionPosition;
    private final Schema sessionType;
    private final int ownerWidth;

    /** The positions in the input of the keys that own a session, and then of the session. */
    private final int[] keyColumns;

    private final List<Type> keyTypes;
    private final AggregateMeasures measures;
    private final TaggedValues ends;
    private final KeyedTable sessions;
    private final LateRowFilter lateRows;
    private final boolean closes;
    private final AggregateMeasures pendingMeasures;
    private final PendingSessions pending = new PendingSessions();

    public SessionAggregation(Aggregate plan, Operator input, Setting setting) {
        super(setting);
        this.plan = plan;
        this.input = input;
        Attribute session = plan.sessionKey().orElseThrow();
        sessionPosition = plan.keys().indexOf(session);
        sessionType = (Schema) session.type();
        List<Attribute> owner = new ArrayList<>(plan.keys());
        owner.remove(sessionPosition);
        ownerWidth = owner.size();
        List<Attribute> keys = Lists.concat(owner, List.of(session));
        keyColumns = Chunks.positions(keys, plan.input().output());
        keyTypes = Chunks.typesOf(keys);

        Type time = sessionType.field(0).type();
        measures = new AggregateMeasures(plan);
        ends = new TaggedValues(measures, new Field("sessionEnd", time));
        Schema keySchema = StoredSchema.of(Attribute.schemaOf(owner), new Field("sessionStart", time));
        sessions = new KeyedTable("default", keySchema, ends, this::indexLoaded).groupedBy(Chunks.typesOf(owner));
        pendingMeasures = new AggregateMeasures(plan);

        boolean watermarked = session.isEventTime() && !setting.isBounded();
        closes = watermarked && !setting.is(OutputMode.COMPLETE);
        lateRows = new LateRowFilter(
                watermarked ? Optional.of(new EventTimeColumn(session, keyColumns[ownerWidth])) : Optional.empty(),
                plan.input(),
                setting.watermark());
    }

    @Override
    protected void runBatch(PipelineRun run, Consumer<Chunk> output) {
        KeyTable lateGroups = new KeyTable(keyTypes);
        Relay relay = new Relay(measures.adders(run), rows -> add(rows, run.context()));
        relay.during(() -> input.run(run, chunk -> {
            Chunk onTime = lateRows.apply(run, chunk, late -> lateGroups.findOrAdd(late.select(keyColumns)));
            relay.pass(onTime.select(keyColumns).beside(pendingMeasures.inputOf(onTime, run.context())));
        }));
        mergePending();
        counts().late = lateGroups.size();
        counts().updated = sessions.changedIds().size();

        Consumer<int[]> emit = ids -> output.accept(rows(ids));
        if (setting().is(OutputMode.APPEND)) {
            evict(run, sessions, emit);
        } else {
            sessions.allIds().forEachSlice(emit);
        }
    }

    /** Takes rows that have the owner's keys, the session, and then what the functions read. */
    private void add(Chunk rows, EvalContext context) {
        int[] owners = sessions.groups().open(Chunks.columns(rows, 0, ownerWidth));
        int[] numbers = pending.add(owners, sessions.groups().groupLimit(), (StructVector) rows.column(ownerWidth));
        pendingMeasures.reserve(pending.size());
        pendingMeasures.add(numbers, Chunks.columns(rows, ownerWidth + 1, rows.width()), context, this::checkMemory);
        if (pending.size() >= MAX_PENDING) {
            mergePending();
        }
    }

    private void mergePending() {
        SessionMerge merge = new SessionMerge(pending, sessions.groups());
        int[] numbers = Rows.range(0, pending.size());
        int[] absorbed = merge.absorbedIds();
        ChunkBuilder parts = new ChunkBuilder(measures.schema().types(), numbers.length + absorbed.length);
        parts.appendAll(pendingMeasures.read(numbers));
        parts.appendAll(measures.read(absorbed));
        pendingMeasures.clear(numbers);
        pending.clear();

        int[] ids = store(merge);
        sessions.remove(absorbed);
        counts().removed += absorbed.length;
        int[] order = merge.partsInOrder();
        measures.merge(
                Rows.gather(ids, merge.sessionOfPart(), order.length),
                parts.build().gather(order, order.length));
        checkMemory();
    }

    /** Gives the merged sessions their ends, and returns their ids. */
    private int[] store(SessionMerge merge) {
        int[] ids = merge.storedIds();
        long[] starts = merge.starts();
        long[] mergedEnds = merge.ends();
        int[] added =
                Selection.where(ids.length, i -> ids[i] == SessionMerge.NEW).rows();
        int[] owners = Rows.gather(merge.owners(), added, added.length);
        Vector newStarts = Chunks.longs(sessionType.field(0).type(), starts).gather(added, added.length);
        int[] newIds = sessions.append(sessions.groups().keys(owners).beside(Chunks.of(newStarts)));
        sessions.groups().add(newIds, owners);
        IntervalIndex spans = sessions.groups().intervals();
        for (int i = 0; i < added.length; i++) {
            ids[added[i]] = newIds[i];
            spans.add(newIds[i], starts[added[i]], mergedEnds[added[i]]);
        }
        for (int i = 0; i < ids.length; i++) {
            ends.setTag(ids[i], mergedEnds[i]);
            spans.setHigh(ids[i], mergedEnds[i]);
        }
        scheduleClosing(ids);
        sessions.markChanged(ids);
        return ids;
    }

    private void indexLoaded(int[] ids, Chunk keys, Chunk values) {
        sessions.groups().add(ids, Chunks.columns(keys, 0, ownerWidth));
        long[] starts = ((LongVector) keys.column(ownerWidth)).values();
        for (int row = 0; row < ids.length; row++) {
            sessions.groups().intervals().add(ids[row], starts[row], ends.tag(ids[row]));
        }
        scheduleClosing(ids);
    }

    private void scheduleClosing(int[] ids) {
        if (closes) {
            for (int id : ids) {
                sessions.expiry().schedule(id, ends.tag(id));
            }
        }
    }

    private Chunk rows(int[] ids) {
        return keys(ids).beside(measures.results(ids));
    }

    private Chunk keys(int[] ids) {
        List<Vector> columns = new ArrayList<>(sessions.keys(ids).columns());
        Vector start = columns.remove(ownerWidth);
        Vector end = Chunks.longs(
                start.type(), Arrays.stream(ids).mapToLong(ends::tag).toArray());
        columns.add(sessionPosition, new StructVector(sessionType, ids.length, List.of(start, end), null));
        return new Chunk(columns, ids.length);
    }

    @Override
    protected void preview(PipelineRun run, Consumer<Chunk> output) {
        sessions.expiry().inOrder().forEachRemaining(ids -> output.accept(rows(ids)));
    }

    @Override
    public boolean needsBatchWithoutData(BatchTime last, BatchTime next) {
        return !setting().is(OutputMode.COMPLETE) && super.needsBatchWithoutData(last, next);
    }

    @Override
    public Optional<Waiting> waiting() {
        return waiting("open sessions", sessions.expiry());
    }

    @Override
    public List<OpenWindows.Window> openWindows(int limit) {
        return OpenWindowIndex.first(limit, sessions, ids -> keys(ids).column(sessionPosition));
    }

    @Override
    public String name() {
        return "sessionWindowStateStoreSaveExec";
    }

    @Override
    public String shape() {
        return "session " + StateSchemas.of(plan);
    }

    @Override
    public Retention retention() {
        return new Retention(
                StateSchemas.measuresByKey(plan),
                closes
                        ? "A session goes when the watermark reaches its end."
                        : "Nothing: complete mode gives every session in every batch. Append mode with a watermark"
                                + " would let a session go when it ends.",
                !closes);
    }

    @Override
    public List<KeyedTable> tables() {
        return List.of(sessions);
    }
}
