package dev.streambook.exec.operator.join;

import dev.streambook.analyzer.streaming.JoinBounds;
import dev.streambook.data.Chunk;
import dev.streambook.data.LongVector;
import dev.streambook.data.Schema;
import dev.streambook.exec.BatchTime;
import dev.streambook.exec.Waiting;
import dev.streambook.exec.expression.Condition;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.operator.stateful.LateRowFilter;
import dev.streambook.exec.operator.stateful.StateSchemas;
import dev.streambook.exec.operator.stateful.StatefulOperator;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.Relay;
import dev.streambook.plan.Join;
import dev.streambook.plan.JoinKeys;
import dev.streambook.plan.JoinType;
import dev.streambook.plan.Plan;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.state.IntList;
import dev.streambook.state.KeyedTable;
import dev.streambook.state.Retention;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Joins two streams. Each arriving row is paired with the stored rows of the other side, and is then stored itself,
 * since its partner may be yet to come.
 *
 * <pre>
 * ON a.k = b.k AND b.t BETWEEN a.t AND a.t + 10      a LEFT JOIN b
 * a (x, 1), a (y, 2)      both are stored
 * b (x, 5)                gives (x, 1, x, 5)
 * watermark past 12       no b can match y any more: gives (y, 2, NULL, NULL), and both a's go
 * </pre>
 */
public final class StreamJoin extends StatefulOperator {
    private final Join plan;
    private final Side left;
    private final Side right;

    public StreamJoin(Join plan, Operator leftInput, Operator rightInput, Setting setting, ZoneId zone) {
        super(setting);
        this.plan = plan;
        left = new Side(true, leftInput, zone);
        right = new Side(false, rightInput, zone);
    }

    @Override
    protected void runBatch(PipelineRun run, Consumer<Chunk> output) {
        // One side goes first and is stored, so that the other finds this batch's pairs, once. A semi join starts with
        // the right, because a left row that matches at once need not be stored.
        for (Side side : plan.type() == JoinType.SEMI ? List.of(right, left) : List.of(left, right)) {
            side.read(run, output);
        }
        for (Side side : List.of(left, right)) {
            evict(run, side.buffer.table(), ids -> side.giveUp(run, side.buffer.unmatchedRows(ids), output));
        }
    }

    @Override
    public boolean needsBatchWithoutData(BatchTime last, BatchTime next) {
        return (left.buffer.release().isPresent() || right.buffer.release().isPresent())
                && super.needsBatchWithoutData(last, next);
    }

    @Override
    public Optional<Waiting> waiting() {
        return Stream.of(left, right)
                .filter(side -> side.isOuter)
                .flatMap(side ->
                        waiting("rows in an outer join", side.buffer.table().expiry()).stream())
                .reduce((first, second) -> new Waiting(
                        first.what(),
                        first.count() + second.count(),
                        Math.min(first.nextWatermark(), second.nextWatermark())));
    }

    @Override
    public String name() {
        return "symmetricHashJoin";
    }

    @Override
    public String shape() {
        StateSchemas shapes = new StateSchemas(plan);
        return plan.type().name().toLowerCase(Locale.ROOT) + " join of "
                + shapes.list(plan.left().output()) + " with "
                + shapes.list(plan.right().output()) + " on "
                + shapes.list(left.buffer.key().expressions()) + " = "
                + shapes.list(right.buffer.key().expressions());
    }

    @Override
    public Retention retention() {
        return new Retention(
                "the rows of both streams, until nothing more can match them",
                left.buffer.describeRelease() + " " + right.buffer.describeRelease(),
                left.buffer.growsForever() || right.buffer.growsForever());
    }

    @Override
    public List<KeyedTable> tables() {
        return List.of(left.buffer.table(), right.buffer.table());
    }

    /** What the join does with the rows of one input. */
    private final class Side {
        private final boolean isLeft;
        private final boolean isOuter;
        private final Operator input;
        private final Schema schema;
        private final LateRowFilter lateRows;

        /** The part of the condition that reads only this side. */
        private final Condition canMatch;

        private final Matcher matcher;
        private final BufferedSide buffer;

        Side(boolean isLeft, Operator input, ZoneId zone) {
            this.isLeft = isLeft;
            this.input = input;
            Plan own = isLeft ? plan.left() : plan.right();
            Plan other = isLeft ? plan.right() : plan.left();
            isOuter = plan.type() == JoinType.FULL || plan.type() == (isLeft ? JoinType.LEFT : JoinType.RIGHT);
            schema = own.schema();
            lateRows = LateRowFilter.over(own, watermark());

            JoinKeys keys = JoinKeys.of(plan);
            List<Expression> ownParts =
                    keys.rest().stream().filter(part -> readsOnly(part, own)).toList();
            canMatch = new Condition(Expressions.and(ownParts), own.output());
            matcher = new Matcher(
                    keys.rest().stream()
                            .filter(part -> !readsOnly(part, own) && !readsOnly(part, other))
                            .toList(),
                    own,
                    other);

            Function<JoinKeys.Pair, Expression> half = isLeft ? JoinKeys.Pair::left : JoinKeys.Pair::right;
            JoinBounds bounds = JoinBounds.of(plan);
            Optional<BufferedSide.Release> release = bounds.eventTimePair()
                    .map(pair -> new BufferedSide.Release(half.apply(pair), 0, OptionalLong.empty()))
                    .or(() -> (isLeft ? bounds.left() : bounds.right())
                            .map(bound -> new BufferedSide.Release(
                                    bound.column(), bound.lagMillis(), bound.ceilingMillis())));

            buffer = new BufferedSide(
                    name(),
                    own,
                    new JoinKey(keys, half, own),
                    JoinRange.overStream(keys.rest(), other, own),
                    release,
                    zone);
        }

        /** Matching looks only at the other side's rows, so a worker can store this side's meanwhile. */
        void read(PipelineRun run, Consumer<Chunk> output) {
            buffer.startBatch(run);
            Relay storing = new Relay(run.settings().workers(), entries -> {
                buffer.store(run.batch().id(), entries);
                checkMemory();
            });
            storing.during(() -> input.run(run, arrived -> {
                Chunk chunk = lateRows.apply(run, arrived, late -> counts().late += late.size());
                chunk = keep(run, chunk, canMatch.select(chunk, run.context()), output);
                buffer.key()
                        .forEachSlice(
                                chunk, run.context(), (rows, keys) -> storing.pass(join(run, rows, keys, output)));
            }));
        }

        /** Gives the matches of some rows, and returns what is to be stored of them. */
        private Chunk join(PipelineRun run, Chunk chunk, Chunk keys, Consumer<Chunk> output) {
            // Against SQL's rules, Spark's full join of two streams matches a null key with a null key.
            int[] firstWithKey = plan.type() == JoinType.FULL
                    ? other().buffer.index().firstMembers(keys)
                    : buffer.key().firstCandidates(keys, other().buffer.index());
            Candidates candidates = other().buffer.candidates(chunk, run.context(), firstWithKey);
            boolean[] matched = plan.type() == JoinType.SEMI
                    ? semiJoin(run, chunk, candidates, output)
                    : pair(run, chunk, candidates, output);
            Selection stays = toStore(run, chunk, matched, output);
            counts().updated += stays.size();
            return buffer.entries(chunk, keys, matched, stays, run.context());
        }

        /** Ends the wait of rows that never matched: an outer join gives them now, beside nulls. */
        void giveUp(PipelineRun run, Chunk rows, Consumer<Chunk> output) {
            if (isOuter) {
                output.accept(joined(rows, Chunks.nulls(other().schema.types(), rows.size())));
            } else if (plan.type() == JoinType.INNER || (plan.type() == JoinType.SEMI && isLeft)) {
                run.unmatched().addAll(schema, rows);
            }
        }

        private Chunk keep(PipelineRun run, Chunk chunk, Selection kept, Consumer<Chunk> output) {
            if (!kept.isAll()) {
                giveUp(run, kept.rest().from(chunk), output);
            }
            return kept.from(chunk);
        }

        private boolean[] pair(PipelineRun run, Chunk chunk, Candidates candidates, Consumer<Chunk> output) {
            BufferedSide stored = other().buffer;
            boolean[] matched = new boolean[chunk.size()];
            matcher.forEachMatch(run, chunk, candidates, stored, pairs -> {
                Matcher.mark(matched, pairs.rows());
                stored.markMatched(pairs.ids());
                output.accept(joined(chunk.gather(pairs.rows(), pairs.size()), pairs.stored()));
            });
            return matched;
        }

        /** A left row is given once, at its first match, and is of no use after that. */
        private boolean[] semiJoin(PipelineRun run, Chunk chunk, Candidates candidates, Consumer<Chunk> output) {
            BufferedSide stored = other().buffer;
            if (isLeft) {
                boolean[] matched = matcher.hasMatch(run, chunk, candidates, stored);
                output.accept(Selection.where(chunk.size(), row -> matched[row]).from(chunk));
                return matched;
            }
            IntList found = new IntList();
            matcher.forEachMatch(
                    run,
                    chunk,
                    candidates,
                    stored,
                    pairs -> Arrays.stream(stored.markMatched(pairs.ids())).forEach(found::add));
            found.forEachSlice(ids -> {
                output.accept(stored.rows(ids));
                stored.table().remove(ids);
            });
            counts().removed += found.size();
            return new boolean[chunk.size()];
        }

        private Selection toStore(PipelineRun run, Chunk chunk, boolean[] matched, Consumer<Chunk> output) {
            if (isLeft) {
                return Selection.where(chunk.size(), row -> plan.type() != JoinType.SEMI || !matched[row]);
            }
            // A right row that this batch would evict is stored only if its eviction has a row to give.
            LongVector due = buffer.dueTimes(chunk, run.context());
            long dueBy = dueBy(run);
            Selection stays = Selection.where(
                    chunk.size(), row -> due.isNull(row) || due.values()[row] > dueBy || (isOuter && !matched[row]));
            int[] passing = stays.rest().rows();
            int[] unmatched =
                    Selection.where(passing.length, i -> !matched[passing[i]]).from(passing);
            giveUp(run, chunk.gather(unmatched, unmatched.length), output);
            return stays;
        }

        private Chunk joined(Chunk own, Chunk others) {
            return isLeft ? own.beside(others) : others.beside(own);
        }

        private Side other() {
            return isLeft ? right : left;
        }

        private String name() {
            return isLeft ? "left" : "right";
        }
    }

    private static boolean readsOnly(Expression part, Plan side) {
        return Expressions.isDeterministic(part) && side.output().containsAll(part.references());
    }
}
