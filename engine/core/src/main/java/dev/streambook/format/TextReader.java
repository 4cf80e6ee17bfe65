package dev.streambook.format;

import dev.streambook.data.Chunk;
import dev.streambook.format.io.Block;
import dev.streambook.format.io.BlockReader;
import dev.streambook.format.io.TextInput;
import dev.streambook.format.io.Utf8;
import dev.streambook.parallel.OrderedTasks;
import dev.streambook.parallel.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads one input through a {@link TextFormat}. The caller's thread cuts it into blocks, spare threads parse them, and
 * the caller gets the rows in order. Only a few blocks are in memory at a time, however long the input is.
 */
public final class TextReader {
    private final TextInput input;
    private final String origin;
    private final BlockReader blocks;
    private final BlockParser parser;
    private ReadReport report = ReadReport.EMPTY;

    private record Parsed(Block block, ParsedBlock rows) {}

    private TextReader(TextInput input, String origin, BlockReader blocks, BlockParser parser) {
        this.input = input;
        this.origin = origin;
        this.blocks = blocks;
        this.parser = parser;
    }

    /** Pushes the given columns of every record to {@code output}. */
    public static ReadReport read(
            TextInput input, String origin, TextFormat format, List<Integer> columns, Consumer<Chunk> output)
            throws IOException {
        BlockReader blocks = new BlockReader(input, format.maxRecordBytes());
        Block head = blocks.peek();
        TextFormat.Plan plan = format.plan(
                new TextHead(origin, head, head.size() < head.bytes().length, input.hadByteOrderMark()), columns);
        blocks.cutAt(plan.boundary());
        return new TextReader(input, origin, blocks, plan.parser()).readAll(output);
    }

    private ReadReport readAll(Consumer<Chunk> output) throws IOException {
        try (OrderedTasks<Parsed> tasks = new OrderedTasks<>(Workers.SPARE)) {
            for (Block block = blocks.next(); block != null; block = blocks.next()) {
                Block current = block;
                if (blocks.isDrained() && tasks.isEmpty()) {
                    // A small input is parsed sooner than another thread could be woken for it.
                    deliver(parse(current), output);
                    break;
                }
                tasks.add(() -> parseElsewhere(current));
                // An outsize block is not left waiting while more are read.
                while (tasks.isFull() || (current.size() > BlockReader.BLOCK_BYTES && !tasks.isEmpty())) {
                    deliver(take(tasks), output);
                }
            }
            while (!tasks.isEmpty()) {
                deliver(take(tasks), output);
            }
        }
        return report;
    }

    private Parsed parseElsewhere(Block block) {
        try {
            return parse(block);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Parsed take(OrderedTasks<Parsed> tasks) throws IOException {
        try {
            return tasks.take();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Parsed parse(Block block) throws IOException {
        if (Utf8.isValid(block.bytes(), 0, block.size())) {
            return new Parsed(block, parser.parse(block));
        }
        if (!input.isEncodingKnown()) {
            Utf8.refuseOtherEncoding(block.bytes(), block.size());
        }
        byte[] repaired = Utf8.repaired(block.bytes(), 0, block.size());
        ParsedBlock rows = parser.parse(new Block(repaired, repaired.length, block.isFirst()));
        ReadReport warning = ReadReport.warning(origin + " holds bytes that are not UTF-8, which were read as \uFFFD."
                + " If it was saved in another encoding, name that with the option encoding.");
        return new Parsed(block, new ParsedBlock(rows.chunks(), warning.plus(rows.report()), rows.recycle()));
    }

    private void deliver(Parsed parsed, Consumer<Chunk> output) {
        for (Chunk chunk : parsed.rows().chunks()) {
            output.accept(chunk);
        }
        report = report.plus(parsed.rows().report());
        parsed.rows().recycle().run();
        blocks.recycle(parsed.block());
    }
}
