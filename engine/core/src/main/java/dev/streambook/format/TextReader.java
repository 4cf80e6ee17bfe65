package dev.streambook.format;

import dev.streambook.data.Chunk;
import dev.streambook.format.TextFormat.ParsedBlock;
import dev.streambook.format.io.BlockReader;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.RecordBoundary;
import dev.streambook.format.io.TextInput;
import dev.streambook.parallel.OrderedTasks;
import dev.streambook.parallel.Workers;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Reads one input through a {@link TextFormat}. The caller's thread cuts it into blocks, spare threads parse them, and
 * the caller gets the rows in order. Only a few blocks are in memory at a time, however long the input is.
 */
public final class TextReader {
    private TextReader() {}

    /** Pushes the given columns of every record to {@code output}. */
    public static ReadReport read(TextInput input, TextFormat format, List<Integer> columns, Consumer<Chunk> output)
            throws IOException {
        try (BlockReader blocks = new BlockReader(input, format.boundary(), format.maxRecordBytes());
                OrderedTasks<ParsedBlock> tasks = new OrderedTasks<>(Workers.SPARE)) {
            ReadReport report = ReadReport.EMPTY;
            ByteBlock first = blocks.next();
            if (first == null) {
                return report;
            }
            Function<ByteBlock, ParsedBlock> parser = format.parser(input, blocks.requireDecoded(first), columns);
            for (ByteBlock next = first; next != null; next = blocks.next()) {
                ByteBlock block = next;
                if (block.isLast() && tasks.isEmpty()) {
                    // A small input is parsed sooner than another thread could be woken for it.
                    return report.plus(deliver(
                            parser.apply(block.isFirst() ? block : blocks.requireDecoded(block)), blocks, output));
                }
                tasks.add(() -> parser.apply(blocks.requireDecoded(block)));
                // An outsize block is not left waiting while more are read.
                while (tasks.isFull() || (block.size() > BlockReader.LARGE_BLOCK_BYTES && !tasks.isEmpty())) {
                    report = report.plus(deliver(tasks.take(), blocks, output));
                }
            }
            while (!tasks.isEmpty()) {
                report = report.plus(deliver(tasks.take(), blocks, output));
            }
            return report;
        }
    }

    /** Shows one block after another to {@code wantsMore}, on the caller's thread, until it answers no. */
    public static void scan(
            TextInput input, RecordBoundary boundary, int maxRecordBytes, Predicate<ByteBlock> wantsMore)
            throws IOException {
        try (BlockReader blocks = new BlockReader(input, boundary, maxRecordBytes)) {
            ByteBlock block;
            while ((block = blocks.next()) != null && wantsMore.test(blocks.requireDecoded(block))) {
                blocks.recycle(block);
            }
        }
    }

    private static ReadReport deliver(ParsedBlock parsed, BlockReader blocks, Consumer<Chunk> output) {
        parsed.chunks().forEach(output);
        parsed.recycle().run();
        blocks.recycle(parsed.block());
        return parsed.report();
    }
}
