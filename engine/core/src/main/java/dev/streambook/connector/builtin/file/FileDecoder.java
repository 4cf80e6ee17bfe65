package dev.streambook.connector.builtin.file;

import dev.streambook.data.Chunk;
import dev.streambook.format.ReadReport;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Turns files into chunks. Several threads may use one decoder at once. */
@FunctionalInterface
public interface FileDecoder {
    /**
     * Pushes the rows of one file to {@code output}, on the caller's thread. The caller puts the file's name on a
     * failure, and skips the rest of the file after an {@link IOException} if {@code ignoreCorruptFiles} is set.
     *
     * @param columns positions in the decoder's schema, in the order that the chunks should have; may be empty
     */
    ReadReport read(DataFile file, List<Integer> columns, Consumer<Chunk> output) throws IOException;

    /** The same for a file that is to be summed. A format that reads every byte in order can do both at once. */
    default ReadReport readAndSum(DataFile file, InputChecksum sum, List<Integer> columns, Consumer<Chunk> output)
            throws IOException {
        sum.finish();
        return read(file, columns, output);
    }
}
