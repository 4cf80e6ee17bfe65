package dev.streambook.exec.operator.join;

import dev.streambook.data.Chunk;
import dev.streambook.data.Lists;
import dev.streambook.data.Rows;
import dev.streambook.exec.expression.Condition;
import dev.streambook.exec.expression.EvalScope;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.expression.Selection;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.Slicer;
import dev.streambook.plan.Plan;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import java.util.List;
import java.util.function.Consumer;

/** Pairs arriving rows with the other side's rows that have the same key and meet the rest of the condition. */
final class Matcher {
    /** The rows of one side of a join, by id. */
    interface Stored {
        Chunk rows(int[] ids);

        /** No row takes more bytes than this. */
        long widestRow();
    }

    /** How many times more candidates each round of {@link #hasMatch} tries than the one before. */
    private static final int ROUND_GROWTH = 8;

    private final Condition rest;
    private final boolean mayGrow;

    Matcher(List<Expression> rest, Plan arriving, Plan stored) {
        this.rest = new Condition(Expressions.and(rest), Lists.concat(arriving.output(), stored.output()));
        mayGrow = rest.stream().anyMatch(Projection::mayGrow);
    }

    /** Gives every pair that matches, in pieces. */
    void forEachMatch(PipelineRun run, Chunk chunk, Candidates candidates, Stored stored, Consumer<Pairs> output) {
        int[] all = Rows.range(0, chunk.size());
        test(run, chunk, new PairSearch(chunk, all, candidates, Integer.MAX_VALUE, stored), output);
    }

    /** Says for each arriving row whether anything matches it. One match is enough, so it tries a few candidates first. */
    boolean[] hasMatch(PipelineRun run, Chunk chunk, Candidates candidates, Stored stored) {
        boolean[] matched = new boolean[chunk.size()];
        int[] open = Rows.range(0, chunk.size());
        for (long round = 1; open.length > 0; round *= ROUND_GROWTH) {
            PairSearch search =
                    new PairSearch(chunk, open, candidates, (int) Math.min(round, Integer.MAX_VALUE), stored);
            test(run, chunk, search, pairs -> mark(matched, pairs.rows()));
            int[] withMore = search.rowsWithMore();
            open = Selection.where(withMore.length, i -> !matched[withMore[i]]).from(withMore);
        }
        return matched;
    }

    static void mark(boolean[] flags, int[] places) {
        for (int place : places) {
            flags[place] = true;
        }
    }

    private void test(PipelineRun run, Chunk chunk, PairSearch search, Consumer<Pairs> output) {
        EvalScope arriving = EvalScope.of(chunk, run.context());
        search.forEachPiece(run.settings().workers(), pairs -> {
            PipelineRun.stopIfInterrupted();
            if (rest.isAlwaysTrue()) {
                output.accept(pairs);
            } else if (mayGrow) {
                Slicer.forEachSlice(pairs.size(), (start, end) -> select(arriving, pairs.slice(start, end), output));
            } else {
                select(arriving, pairs, output);
            }
        });
    }

    /** Returns the bytes that the condition took to compute. */
    private long select(EvalScope arriving, Pairs pairs, Consumer<Pairs> output) {
        EvalScope both = arriving.extend(pairs.rows(), pairs.stored().columns());
        output.accept(pairs.select(rest.select(both)));
        return both.bytesMade();
    }
}
