package dev.streambook.function.builtin.text;

import static dev.streambook.data.Type.STRING;

import dev.streambook.data.ArrayVector;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.function.GeneratorFunction;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a separator cuts the texts of a chunk. The pieces are views of the texts: nothing is decoded or copied. Each
 * {@link #cut} overwrites the last, so one of these can serve chunk after chunk and make no garbage.
 */
final class SplitPieces {
    /** Room beyond this, which only an outsize text needs, is not kept for the next chunk. */
    private static final int MAX_KEPT = 1 << 16;

    private final Separator separator;
    private int[] starts = new int[0];
    private int[] ends = new int[0];
    private int count;

    /** For each text, its first piece; and after the last text, the count. */
    private int[] firstPieces = new int[0];

    private BytesVector texts = new BytesVector(STRING, 0, new byte[0], starts, ends, null);

    SplitPieces(Separator separator) {
        this.separator = separator;
    }

    /** Cuts each text that is not null into as many pieces as its limit allows; below 1, there is no limit. */
    SplitPieces cut(BytesVector newTexts, long @Nullable [] limits) {
        texts = newTexts;
        count = 0;
        if (starts.length > MAX_KEPT) {
            resize(0);
        }
        if (firstPieces.length <= texts.size()) {
            firstPieces = new int[texts.size() + 1];
        }
        for (int row = 0; row < texts.size(); row++) {
            if (!texts.isNull(row)) {
                cut(texts.starts()[row], texts.ends()[row], limits == null ? 0 : limits[row]);
            }
            firstPieces[row + 1] = count;
        }
        return this;
    }

    /** An array for each text. */
    ArrayVector asArrays() {
        int[] endPieces = Arrays.copyOfRange(firstPieces, 1, texts.size() + 1);
        return new ArrayVector(Split.PIECES, texts.size(), values(), firstPieces, endPieces, texts.nulls());
    }

    /** A row for each piece. */
    GeneratorFunction.Rows asRows() {
        return new GeneratorFunction.Rows(count, this::sourceRows, List.of(values()));
    }

    private BytesVector values() {
        return new BytesVector(STRING, count, texts.data(), starts, ends, null);
    }

    private int[] sourceRows() {
        int[] rows = new int[count];
        for (int row = 0; row < texts.size(); row++) {
            Arrays.fill(rows, firstPieces[row], firstPieces[row + 1], row);
        }
        return rows;
    }

    private void cut(int start, int end, long limit) {
        if (limit <= 0 && separator instanceof Separator.Literal literal && literal.isOneByte()) {
            cutAtByte(literal.firstByte(), start, end);
            return;
        }
        int at = start;
        for (long piece = 1; ; piece++) {
            int found = piece == limit ? end : separator.find(texts.data(), at, end);
            makeRoom(1);
            starts[count] = at;
            ends[count++] = found;
            if (found == end) {
                return;
            }
            at = separator.skip(texts.data(), found, end);
        }
    }

    /** Words end at places that a processor cannot foresee, so this finds them without a branch for each byte. */
    private void cutAtByte(byte wanted, int start, int end) {
        int at = start;
        for (int block = start; block < end; block += Long.SIZE) {
            makeRoom(Long.SIZE);
            long places = Bytes.placesOf(wanted, texts.data(), block, Math.min(Long.SIZE, end - block));
            int piece = count;
            for (; places != 0; places &= places - 1) {
                int found = block + Long.numberOfTrailingZeros(places);
                starts[piece] = at;
                ends[piece++] = found;
                at = found + 1;
            }
            count = piece;
        }
        makeRoom(1);
        starts[count] = at;
        ends[count++] = end;
    }

    private void makeRoom(int more) {
        if (starts.length - count < more) {
            resize(Math.toIntExact(Math.max(8L * texts.size(), 2L * count) + more));
        }
    }

    private void resize(int length) {
        starts = Arrays.copyOf(starts, length);
        ends = Arrays.copyOf(ends, length);
    }
}
