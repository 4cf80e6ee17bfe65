package dev.streambook.format;

import dev.streambook.data.Bytes;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.Chunk;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.Type;
import dev.streambook.format.TextFormat.ParsedBlock;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.TextInput;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers the rows of one block, and applies the {@link ParseMode} to bad records. A parser appends a record's rows to
 * {@link #rows}, then calls {@link #accept} or {@link #reject}.
 */
public final class RowCollector {
    static final int SAMPLE_BYTES = 800;

    private final RecordProjection projection;
    private final ParseMode mode;
    private final TextInput input;
    private final ByteBlock block;
    private final int rowsPerChunk;
    private final boolean keepsCorruptText;
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<StructBuilder> builders = new ArrayList<>();
    private final List<BadRecord> samples = new ArrayList<>();
    private StructBuilder rows;
    private BytesBuilder corruptText = new BytesBuilder(Type.STRING, 0);
    private int settled;
    private long rowCount;
    private long badRecords;

    /** Starts with no rows. */
    public RowCollector(RecordProjection projection, ParseMode mode, TextInput input, ByteBlock block) {
        this.projection = projection;
        this.mode = mode;
        this.input = input;
        this.block = block;
        this.rowsPerChunk = Chunk.rowsThatFit(
                (long) Long.BYTES * Math.max(1, projection.parsed().size()));
        this.keepsCorruptText = projection.wantsCorruptText();
        this.rows = projection.takeBuilder();
        builders.add(rows);
    }

    /** Where the next record's values go. */
    public StructBuilder rows() {
        return rows;
    }

    /** Takes the rows just appended. */
    public void accept() {
        settled = rows.size();
        while (keepsCorruptText && corruptText.size() < settled) {
            corruptText.appendNull();
        }
    }

    /** Counts a bad record, whose partial rows were just appended. If there are none, it stands for one row of nulls. */
    public void reject(int start, int end, String reason) {
        if (mode == ParseMode.FAILFAST) {
            throw ParseMode.failure(input, block, start, end, reason);
        }
        note(start, end, reason);
        if (mode == ParseMode.DROPMALFORMED) {
            rows.truncate(settled);
            return;
        }
        if (rows.size() == settled) {
            rows.endPartialRow();
        }
        settled = rows.size();
        if (keepsCorruptText && projection.explainsCorrupt()) {
            String text = reason + ". The record is: "
                    + BadRecord.shorten(Bytes.excerpt(block.bytes(), start, end, SAMPLE_BYTES));
            while (corruptText.size() < settled) {
                corruptText.add(text);
            }
        } else if (keepsCorruptText) {
            keepCorruptText(block.bytes(), start, end);
        }
    }

    /** Counts a bad record without applying the mode to it. */
    public void note(int start, int end, String reason) {
        badRecords++;
        if (samples.size() < ReadReport.MAX_KEPT) {
            samples.add(new BadRecord(input.name(), Bytes.excerpt(block.bytes(), start, end, SAMPLE_BYTES), reason));
        }
    }

    /** Starts another chunk if this one has enough rows. Call it between records. */
    public void cutIfFull() {
        if (settled >= rowsPerChunk) {
            addChunk();
            rows = projection.takeBuilder();
            builders.add(rows);
            corruptText = new BytesBuilder(Type.STRING, 0);
            settled = 0;
        }
    }

    /** Everything gathered. */
    public ParsedBlock finish() {
        if (settled > 0) {
            addChunk();
        }
        return new ParsedBlock(
                block,
                chunks,
                new ReadReport(rowCount, badRecords, samples, List.of()),
                () -> projection.recycle(builders));
    }

    /** One record can make thousands of rows, so each gets its text only while that costs little. */
    private void keepCorruptText(byte[] bytes, int start, int end) {
        boolean whole = (long) (settled - corruptText.size()) * (end - start) <= Math.max(end - start, 1 << 20);
        corruptText.add(bytes, start, end);
        while (corruptText.size() < settled) {
            corruptText.add(Bytes.excerpt(bytes, start, end, whole ? end - start : 32));
        }
    }

    private void addChunk() {
        chunks.add(projection.assemble(rows.build(), corruptText.build()));
        rowCount += settled;
    }
}
