package dev.streambook.exec.operator.join;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.connector.BoundedTable;
import dev.streambook.data.Chunk;
import dev.streambook.data.Footprint;
import dev.streambook.data.Lists;
import dev.streambook.data.Rows;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.exec.MemoryBudget;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.RowBuffer;
import dev.streambook.function.EvalContext;
import dev.streambook.plan.Join;
import dev.streambook.plan.JoinKeys;
import dev.streambook.plan.JoinType;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Scan;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.state.GroupIndex;
import dev.streambook.state.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins any input, on the left, with a bounded table on the right. The table is read into a hash table, and the left
 * rows flow past it and keep their order. A {@link JoinRange} or {@link AlternativeIndexes} may narrow the
 * search further. With none of these, every row of the table is a candidate.
 */
public final class TableJoin implements Operator {
    private final Join plan;
    private final Operator left;
    private final Operator right;
    private final JoinKey leftKey;
    private final JoinKey rightKey;
    private final Optional<JoinRange> range;
    private final Optional<AlternativeIndexes> alternatives;
    private final Matcher matcher;
    private final Schema leftSchema;
    private final boolean leftIsStream;
    private final boolean keepsTable;
    private final RowBuffer buffer;
    private final MemoryBudget.Account keyAccount;

    /** What a kept table was read from, and the version of each at the time. */
    private final List<BoundedTable> lookups;

    private List<Long> versions = List.of();
    private @Nullable Table table;

    public TableJoin(Join plan, Operator left, Operator right, MemoryBudget budget) {
        this.plan = plan;
        this.left = left;
        this.right = right;
        JoinKeys keys = JoinKeys.of(plan);
        leftKey = new JoinKey(keys, JoinKeys.Pair::left, plan.left());
        rightKey = new JoinKey(keys, JoinKeys.Pair::right, plan.right());
        range = JoinRange.overTable(keys.rest(), plan.left(), plan.right());
        alternatives = AlternativeIndexes.of(plan);
        matcher = new Matcher(keys.rest(), plan.left(), plan.right());
        leftSchema = plan.left().schema();
        leftIsStream = plan.left().isStreaming();
        keepsTable = leftIsStream && isSameInEveryBatch(plan.right());
        lookups = keepsTable
                ? plan.right().collect(Scan.class).stream()
                        .map(scan -> (BoundedTable) scan.table())
                        .toList()
                : List.of();
        buffer = new RowBuffer(plan.right().schema().types(), budget.forRows("The table on the right of a join"));
        keyAccount = budget.forRows(
                "The keys of the table on the right of a join",
                "Join on a shorter key, such as a hash of it, or filter the rows first");
    }

    @Override
    public void run(PipelineRun run, Consumer<Chunk> output) {
        leftKey.startBatch();
        // Asked before the table is read, so that a change during the read shows in the next batch.
        List<Long> versionsNow = Lists.map(lookups, BoundedTable::version);
        if (!versionsNow.equals(versions)) {
            table = null;
            versions = versionsNow;
        }
        Table current = table == null ? load(run) : table;
        table = keepsTable ? current : null;
        try {
            switch (plan.type()) {
                case INNER, LEFT, RIGHT, FULL, SINGLE -> pair(run, current, output);
                case SEMI, ANTI, MARK ->
                    probe(run, current, (chunk, candidates) -> output.accept(test(run, chunk, candidates, current)));
            }
        } finally {
            if (!keepsTable) {
                buffer.clear();
                keyAccount.hold(0);
            }
        }
    }

    private Table load(PipelineRun run) {
        buffer.clear();
        rightKey.startBatch();
        GroupIndex index = new GroupIndex(rightKey.types());
        right.run(
                run,
                chunk -> rightKey.forEachSlice(chunk, run.context(), (rows, keys) -> {
                    index.add(Rows.range(buffer.size(), buffer.size() + rows.size()), keys);
                    // The buffer has counted keys that are plain columns.
                    keyAccount.hold(rightKey.mayGrow() ? index.bytes() : 0);
                    buffer.add(rows);
                }));
        int size = buffer.size();
        range.ifPresent(bounds -> JoinRange.enter(
                Rows.range(0, size), bounds.intervals(buffer.rows(), run.context()), index.intervals()));
        Optional<AlternativeIndexes.Loaded> branches =
                alternatives.flatMap(or -> or.load(buffer.rows(), run.context()));
        keyAccount.hold((rightKey.mayGrow() || range.isPresent() ? index.bytes() : 0)
                + branches.map(AlternativeIndexes.Loaded::bytes).orElse(0L));
        if (plan.type() == JoinType.LEFT || plan.type() == JoinType.FULL || plan.type() == JoinType.SINGLE) {
            buffer.add(Chunks.nulls(plan.right().schema().types(), 1));
        }
        Chunk all = buffer.rows();
        return new Table(index, branches, all, size, Footprint.widestRow(all));
    }

    private Chunk test(PipelineRun run, Chunk chunk, Candidates candidates, Table current) {
        boolean[] matched = matcher.hasMatch(run, chunk, candidates, current);
        if (plan.type() == JoinType.MARK) {
            long[] marks = new long[matched.length];
            Arrays.setAll(marks, row -> matched[row] ? 1 : 0);
            return chunk.beside(Chunks.of(Chunks.longs(Type.BOOLEAN, marks)));
        }
        boolean wantsMatch = plan.type() == JoinType.SEMI;
        Selection kept = Selection.where(chunk.size(), row -> matched[row] == wantsMatch);
        if (leftIsStream) {
            (wantsMatch ? run.unmatched() : run.filtered()).addRest(leftSchema, chunk, kept);
        }
        return kept.from(chunk);
    }

    private void pair(PipelineRun run, Table current, Consumer<Chunk> output) {
        boolean keepsRight = plan.type() == JoinType.RIGHT || plan.type() == JoinType.FULL;
        boolean[] rightMatched = new boolean[keepsRight ? current.size() : 0];
        probe(run, current, (chunk, candidates) -> {
            Pairing pairing = new Pairing(chunk, current, output);
            matcher.forEachMatch(run, chunk, candidates, current, pairs -> {
                if (keepsRight) {
                    Matcher.mark(rightMatched, pairs.ids());
                }
                pairing.add(pairs);
            });
            pairing.finish(run);
        });
        int[] unmatched =
                Selection.where(rightMatched.length, id -> !rightMatched[id]).rows();
        RowBuffer.emit(
                current.all(),
                unmatched,
                rows -> output.accept(
                        Chunks.nulls(leftSchema.types(), rows.size()).beside(rows)));
    }

    /** Gives the left rows, and the rows of the table that may match them. */
    private void probe(PipelineRun run, Table current, BiConsumer<Chunk, Candidates> action) {
        left.run(
                run,
                chunk -> leftKey.forEachSlice(
                        chunk,
                        run.context(),
                        (rows, keys) -> action.accept(rows, candidates(rows, keys, run.context(), current))));
    }

    private Candidates candidates(Chunk rows, Chunk keys, EvalContext context, Table current) {
        GroupIndex index = current.index();
        return current.branches()
                .flatMap(branches -> branches.candidates(rows, context))
                .orElseGet(() -> Candidates.of(rows, context, leftKey.firstCandidates(keys, index), index, range));
    }

    private static boolean isSameInEveryBatch(Plan plan) {
        if (plan instanceof Scan scan) {
            return scan.table() instanceof BoundedTable source && !source.reloadsEachBatch();
        }
        return plan.inputs().stream().allMatch(TableJoin::isSameInEveryBatch)
                && plan.expressions().stream().allMatch(Expressions::isPure);
    }

    /** The right side. For a join that keeps unmatched left rows, a row of nulls follows its {@code size} rows. */
    private record Table(
            GroupIndex index, Optional<AlternativeIndexes.Loaded> branches, Chunk all, int size, long widestRow)
            implements Matcher.Stored {
        @Override
        public Chunk rows(int[] ids) {
            return all.gather(ids, ids.length);
        }

        boolean hasNullRow() {
            return all.size() > size;
        }
    }

    /** Gives the pairs of one left chunk, with its unmatched rows in their places if the join keeps them. */
    private final class Pairing {
        private final Chunk chunk;
        private final Table current;
        private final Consumer<Chunk> output;
        private final boolean[] matched;
        private final IntList paddedRows = new IntList();
        private final IntList paddedIds = new IntList();
        private int nextRow;

        Pairing(Chunk chunk, Table current, Consumer<Chunk> output) {
            this.chunk = chunk;
            this.current = current;
            this.output = output;
            this.matched = new boolean[chunk.size()];
        }

        void add(Pairs pairs) {
            int[] rows = pairs.rows();
            if (!current.hasNullRow()) {
                Matcher.mark(matched, rows);
                output.accept(chunk.gather(rows, rows.length).beside(pairs.stored()));
                return;
            }
            for (int i = 0; i < rows.length; i++) {
                if (plan.type() == JoinType.SINGLE && rows[i] < nextRow) {
                    throw new StreamException(
                            ErrorCondition.SCALAR_SUBQUERY_TOO_MANY_ROWS,
                            "A subquery that is used as a value gave more than one row. Aggregate it, or add LIMIT 1.");
                }
                padUpTo(rows[i]);
                paddedRows.add(rows[i]);
                paddedIds.add(pairs.ids()[i]);
                nextRow = rows[i] + 1;
            }
            emitPadded();
        }

        void finish(PipelineRun run) {
            if (current.hasNullRow()) {
                padUpTo(chunk.size());
                emitPadded();
            } else if (leftIsStream) {
                run.unmatched().addRest(leftSchema, chunk, Selection.where(chunk.size(), row -> matched[row]));
            }
        }

        private void padUpTo(int row) {
            for (; nextRow < row; nextRow++) {
                paddedRows.add(nextRow);
                paddedIds.add(current.size());
            }
        }

        private void emitPadded() {
            int[] rows = paddedRows.toArray();
            int[] ids = paddedIds.toArray();
            paddedRows.clear();
            paddedIds.clear();
            // Unmatched rows come on top of the pairs, and a wide table's nulls take as much room as its values.
            int step = Chunk.rowsThatFit((long) Long.BYTES * current.all().width());
            for (int start = 0; start < rows.length; start += step) {
                int end = Math.min(rows.length, start + step);
                output.accept(chunk.gather(Arrays.copyOfRange(rows, start, end), end - start)
                        .beside(current.rows(Arrays.copyOfRange(ids, start, end))));
            }
        }
    }
}
