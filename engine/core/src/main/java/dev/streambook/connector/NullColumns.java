package dev.streambook.connector;

import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.data.StructVector;
import dev.streambook.data.Vector;
import dev.streambook.format.FormatOptions;
import dev.streambook.spi.option.Options;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Watches rows go by and names the columns that have never held a value, which usually means a wrong name or type in
 * the schema. One thread observes, and any may ask.
 */
public final class NullColumns {
    private final Set<String> unwatched;
    private final Set<String> hadValue = new HashSet<>();
    private final Set<String> alwaysNull = new LinkedHashSet<>();

    /** Watches every column but the one for corrupt records, which is null when all is well. */
    public NullColumns(Options options) {
        unwatched = Set.of(options.text(FormatOptions.CORRUPT_COLUMN));
    }

    /** Passes chunks on to {@code output}, which hold the given {@code columns} of {@code schema}. */
    public Consumer<Chunk> watching(Schema schema, List<Integer> columns, Consumer<Chunk> output) {
        return chunk -> {
            for (int i = 0; i < columns.size(); i++) {
                if (columns.get(i) < schema.size()) {
                    observe(schema.field(columns.get(i)).name(), chunk.column(i));
                }
            }
            output.accept(chunk);
        };
    }

    /** One sentence on the columns that have always been null, if there are any. */
    public synchronized Optional<String> warning() {
        if (alwaysNull.isEmpty()) {
            return Optional.empty();
        }
        List<String> names = alwaysNull.stream().limit(10).toList();
        return Optional.of(
                (names.size() == 1 ? "The column " : "The columns ") + String.join(", ", names)
                        + (alwaysNull.size() > names.size() ? " and more" : "") + (names.size() == 1 ? " is" : " are")
                        + " always null so far. Check the names, their letter case and the types in the schema against the data.");
    }

    /** Notes whether some rows had any value in a column. */
    public synchronized void observe(String name, boolean anyValue) {
        if (anyValue) {
            hadValue.add(name);
            alwaysNull.remove(name);
        } else if (!hadValue.contains(name) && !unwatched.contains(name)) {
            alwaysNull.add(name);
        }
    }

    /** Notes all that was seen of later rows. */
    public void add(NullColumns later) {
        later.hadValue.forEach(name -> observe(name, true));
        later.alwaysNull.forEach(name -> observe(name, false));
    }

    private void observe(String name, Vector values) {
        boolean anyValue = values.hasAnyValue();
        observe(name, anyValue);
        if (anyValue && values instanceof StructVector struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                observe(
                        name + "." + struct.type().field(i).name(),
                        struct.fields().get(i));
            }
        }
    }
}
