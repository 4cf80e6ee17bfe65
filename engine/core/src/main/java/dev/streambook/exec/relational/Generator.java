package dev.streambook.exec.relational;

import dev.streambook.data.Chunk;
import dev.streambook.data.ChunkBuilder;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.exec.expression.Projection;
import dev.streambook.exec.expression.Scope;
import dev.streambook.exec.runtime.Chunks;
import dev.streambook.exec.runtime.Run;
import dev.streambook.exec.runtime.Step;
import dev.streambook.function.ArrayKernel;
import dev.streambook.function.EvalContext;
import dev.streambook.function.GeneratorFunction;
import dev.streambook.plan.Generate;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Call;
import dev.streambook.state.IntList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Repeats each row for every row that a generator makes from it.
 *
 * <pre>
 * line       explode(split(line, ' '))
 * "to be"    ("to be", "to"), ("to be", "be")
 * NULL       nothing, or (NULL, NULL) if the generator is outer
 * </pre>
 *
 * <p>{@code explode} is fused with a {@code split} directly inside it: no array is made, and the next step gets the
 * places of the words in two buffers that every slice reuses.
 *
 * <p>It takes its input in slices that give about one chunk each. So the words of a line, which are views of its bytes,
 * reach the next operator while they are still in the processor's cache, and a large fan-out needs little memory.
 */
public final class Generator implements Step {
    private static final int FIRST_SLICE_ROWS = 64;

    private final Generate plan;
    private final GeneratorFunction.RowsKernel kernel;
    private final Projection arguments;
    private final int[] repeatedColumns;

    /** The output is the {@code repeated} columns of the input, and then the generated ones. */
    public Generator(Generate plan, List<Attribute> repeated) {
        this.plan = plan;
        List<Attribute> columns = plan.input().output();
        repeatedColumns = Chunks.positions(repeated, columns);
        if (givesPlainElements(plan.generator())
                && plan.arguments().get(0) instanceof Call call
                && call.function().kernel() instanceof ArrayKernel arrays) {
            kernel = arrays.newExploder();
            arguments = new Projection(call.arguments(), columns);
        } else {
            kernel = plan.generator().kernel();
            arguments = new Projection(plan.arguments(), columns);
        }
    }

    /** {@code explode} and {@code explode_outer} do. {@code posexplode} and {@code inline} give other columns. */
    private static boolean givesPlainElements(GeneratorFunction.Bound generator) {
        return generator.name().startsWith("explode");
    }

    @Override
    public void apply(Run run, Chunk chunk, Consumer<Chunk> output) {
        int sliceRows = FIRST_SLICE_ROWS;
        for (int start = 0; start < chunk.size(); ) {
            Chunk slice = chunk.slice(start, Math.min(chunk.size(), start + sliceRows));
            Chunk rows = generate(slice, run.context());
            output.accept(rows);
            start += slice.size();
            sliceRows =
                    (int) Math.max(1, (long) Chunk.TARGET_ROWS * slice.size() / Math.max(slice.size(), rows.size()));
        }
    }

    private Chunk generate(Chunk chunk, EvalContext context) {
        Vector[] values = arguments.evaluate(Scope.of(chunk, context));
        GeneratorFunction.Rows rows = kernel.generate(values, chunk.size(), context);
        if (plan.outer()) {
            return withBarrenRows(chunk, rows.sourceRows(), rows.values());
        }
        return repeatedColumns.length == 0 ? rows.values() : repeat(chunk, rows.sourceRows(), rows.values());
    }

    private Chunk repeat(Chunk chunk, int[] sources, Chunk generated) {
        return chunk.select(repeatedColumns).gather(sources, sources.length).beside(generated);
    }

    private Chunk withBarrenRows(Chunk chunk, int[] sources, Chunk generated) {
        List<Type> types = Chunks.typesOf(plan.generated());
        Chunk nothing = Chunks.nulls(types, 1);
        ChunkBuilder padded = new ChunkBuilder(types, sources.length);
        IntList allSources = new IntList();
        int next = 0;
        for (int row = 0; row < chunk.size(); row++) {
            if (next == sources.length || sources[next] != row) {
                padded.appendFrom(nothing, 0);
                allSources.add(row);
            }
            for (; next < sources.length && sources[next] == row; next++) {
                padded.appendFrom(generated, next);
                allSources.add(row);
            }
        }
        return repeat(chunk, allSources.toArray(), padded.build());
    }
}
