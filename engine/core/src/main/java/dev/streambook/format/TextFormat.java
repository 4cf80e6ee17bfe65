package dev.streambook.format;

import dev.streambook.data.Chunk;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.RecordBoundary;
import dev.streambook.format.io.TextInput;
import java.util.List;
import java.util.function.Function;

/** A format of records in text, with its options and schema settled. Several threads may use it at once. */
public interface TextFormat {
    /** The rows of one block. Once nothing reads them any more, {@code recycle} lets their memory be used again. */
    record ParsedBlock(ByteBlock block, List<Chunk> chunks, ReadReport report, Runnable recycle) {}

    /** The longest record that it takes. */
    int maxRecordBytes();

    /** Where one input may be cut into blocks. */
    RecordBoundary boundary();

    /**
     * The parser of one input's blocks of valid UTF-8, or an error if its header does not fit. Chunks may point into a block.
     *
     * @param columns the positions in the schema that are wanted
     */
    Function<ByteBlock, ParsedBlock> parser(TextInput input, ByteBlock first, List<Integer> columns);
}
