package dev.streambook.format;

import dev.streambook.data.BytesVector;
import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.Lines;
import dev.streambook.format.io.RecordBoundary;
import dev.streambook.format.io.TextInput;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Text as it is: one row for each line, or one for the whole input. The rows point into the block, with no copy. */
public final class PlainText implements TextFormat {
    /** The one column. */
    public static final Schema SCHEMA = Schema.of(new Field("value", Type.STRING));

    public static final Option WHOLE_TEXT = Option.flag("wholetext", "Whether each file is one row.");

    private final Lines lines;
    private final boolean wholeText;
    private final int maxRecordBytes;

    public PlainText(Options options) {
        lines = FormatOptions.lines(options);
        wholeText = options.flag(WHOLE_TEXT);
        maxRecordBytes = FormatOptions.maxRecordBytes(options, wholeText);
    }

    @Override
    public int maxRecordBytes() {
        return maxRecordBytes;
    }

    @Override
    public RecordBoundary boundary() {
        return wholeText ? RecordBoundary.NONE : lines;
    }

    @Override
    public Function<ByteBlock, ParsedBlock> parser(TextInput input, ByteBlock first, List<Integer> columns) {
        return block -> parse(block, columns.size());
    }

    private ParsedBlock parse(ByteBlock block, int width) {
        byte[] bytes = block.bytes();
        int end = block.size();
        List<Chunk> chunks = new ArrayList<>();
        long rowCount = 0;
        for (int at = 0; at < end; ) {
            int[] starts = new int[Math.min(Chunk.TARGET_ROWS, end - at)];
            int[] ends = new int[starts.length];
            int size = 0;
            for (; size < starts.length && at < end; size++) {
                starts[size] = at;
                ends[size] = wholeText ? end : lines.endOfLine(bytes, at, end);
                at = lines.nextLine(bytes, ends[size], end);
            }
            Vector values = new BytesVector(Type.STRING, size, bytes, starts, ends, null);
            chunks.add(new Chunk(Collections.nCopies(width, values), size));
            rowCount += size;
        }
        return new ParsedBlock(block, chunks, ReadReport.of(rowCount), () -> {});
    }
}
