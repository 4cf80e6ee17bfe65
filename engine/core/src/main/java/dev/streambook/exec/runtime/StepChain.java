package dev.streambook.exec.runtime;

import dev.streambook.data.Lists;
import java.util.List;
import java.util.function.Supplier;

/**
 * An operator, and the steps that its chunks then take. Each thread can have its own copy of the steps, so they must
 * give the same rows on any thread and in any order of chunks.
 *
 * @param keepsChunks whether the source's chunks stay as they are, so that another thread needs no copy
 * @param steps each makes a new copy of its step
 */
public record StepChain(Operator source, boolean keepsChunks, List<Supplier<Step>> steps) {
    public static StepChain of(Operator source) {
        return new StepChain(source, false, List.of());
    }

    public StepChain then(Supplier<Step> step) {
        return new StepChain(source, keepsChunks, Lists.concat(steps, List.of(step)));
    }

    /** A new copy of all the steps, as one. */
    public Step newSteps() {
        Step all = (run, chunk, output) -> output.accept(chunk);
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step first = steps.get(i).get();
            Step rest = all;
            all = (run, chunk, output) ->
                    first.apply(run, chunk, PipelineRun.guard(rows -> rest.apply(run, rows, output)));
        }
        return all;
    }

    /** The source and its steps, all on the caller's thread. */
    public Operator onOneThread() {
        return steps.isEmpty() ? source : newSteps().over(source);
    }
}
