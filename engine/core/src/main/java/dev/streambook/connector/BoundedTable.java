package dev.streambook.connector;

import dev.streambook.data.Chunk;
import dev.streambook.format.ReadReport;
import java.util.List;
import java.util.function.Consumer;

/** A table with an end. It can be read any number of times, from any thread. */
public non-sealed interface BoundedTable extends TableDefinition {
    /** Pushes every row to {@code output}, under the rules of {@link RangeReader#read}. */
    ReadReport read(List<Integer> columns, Consumer<Chunk> output);

    /** Pushes every record, under the rules of {@link RangeReader#readRecords}. */
    default void readRecords(List<Integer> columns, Consumer<SourceRecords> output) {
        read(columns, rows -> output.accept(SourceRecords.sound(rows)));
    }

    /** The table as it is now, if later changes can be kept out. A query that scans it twice must see the same rows. */
    default BoundedTable pinned() {
        return this;
    }

    /**
     * A number that changes whenever the rows may have, and is much cheaper to get than they are. A stream that joins
     * this table asks before each batch, and reads the table again if the answer differs.
     */
    default long version() {
        return 0;
    }

    /** Whether the chunks that it gives never change, so that a reader may keep them without a copy. */
    default boolean keepsChunks() {
        return false;
    }

    /** Whether a stream that joins this table reads it again for each batch, since it has no {@link #version}. */
    default boolean reloadsEachBatch() {
        return false;
    }
}
