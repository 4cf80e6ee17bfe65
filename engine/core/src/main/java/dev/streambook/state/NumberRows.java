package dev.streambook.state;

import dev.streambook.data.Chunk;
import dev.streambook.data.Heap;
import dev.streambook.data.Layout;
import dev.streambook.data.Lists;
import dev.streambook.data.LongVector;
import dev.streambook.data.Schema;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out rows that hold only whole numbers and times, also inside structs such as a window, as a fixed count of longs.
 * The first has a bit for each value that is null, and a null's own long is zero, so equal rows have equal longs.
 */
final class NumberRows {
    private final List<Type> types;
    private final int width;

    NumberRows(List<Type> types) {
        this.types = List.copyOf(types);
        width = 1 + (int) parts(types).filter(type -> !(type instanceof Schema)).count();
    }

    static boolean canHold(List<Type> types) {
        return parts(types).count() <= Long.SIZE
                && parts(types).allMatch(type -> type instanceof Schema || type.layout() == Layout.LONG);
    }

    private static Stream<Type> parts(List<Type> types) {
        return types.stream()
                .flatMap(type -> type instanceof Schema struct
                        ? Stream.concat(Stream.of(type), parts(struct.types()))
                        : Stream.of(type));
    }

    /** How many longs a row takes. */
    int width() {
        return width;
    }

    /** The array, or a longer copy of it, with room for this many rows. */
    long[] withRoom(long[] words, int rows) {
        if ((long) rows * width <= words.length) {
            return words;
        }
        int length = Capacity.toHold((long) rows * width);
        Heap.checkGrowth((long) Long.BYTES * words.length, (long) Long.BYTES * length);
        return Arrays.copyOf(words, length);
    }

    /** Writes each row at the place that {@code places} gives for it. */
    void write(Chunk rows, int[] places, long[] words) {
        for (int place : places) {
            words[place * width] = 0;
        }
        Cursor cursor = new Cursor(places, words);
        rows.columns().forEach(cursor::write);
    }

    Chunk read(int[] places, long[] words) {
        Cursor cursor = new Cursor(places, words);
        for (int place : places) {
            cursor.nullBits |= words[place * width];
        }
        return new Chunk(Lists.map(types, cursor::read), places.length);
    }

    /** Goes through the columns, depth first. */
    private final class Cursor {
        private final int[] places;
        private final long[] words;
        private int nextWord = 1;
        private int nextBit;
        /** The values that are null in any of the rows being read. */
        private long nullBits;

        Cursor(int[] places, long[] words) {
            this.places = places;
            this.words = words;
        }

        void write(Vector column) {
            long bit = 1L << nextBit++;
            boolean[] nulls = column.nulls();
            for (int row = 0; nulls != null && row < places.length; row++) {
                words[places[row] * width] |= nulls[row] ? bit : 0;
            }
            if (column instanceof StructVector struct) {
                for (int field = 0; field < struct.fields().size(); field++) {
                    write(struct.field(field));
                }
                return;
            }
            long[] values = ((LongVector) column).values();
            int word = nextWord++;
            for (int row = 0; row < places.length; row++) {
                words[places[row] * width + word] = nulls != null && nulls[row] ? 0 : values[row];
            }
        }

        Vector read(Type type) {
            boolean[] nulls = nulls(1L << nextBit++);
            if (type instanceof Schema struct) {
                return new StructVector(struct, places.length, Lists.map(struct.types(), this::read), nulls);
            }
            long[] values = new long[places.length];
            int word = nextWord++;
            for (int row = 0; row < places.length; row++) {
                values[row] = words[places[row] * width + word];
            }
            return new LongVector(type, places.length, values, nulls);
        }

        private boolean @Nullable [] nulls(long bit) {
            if ((nullBits & bit) == 0) {
                return null;
            }
            boolean[] nulls = new boolean[places.length];
            for (int row = 0; row < places.length; row++) {
                nulls[row] = (words[places[row] * width] & bit) != 0;
            }
            return nulls;
        }
    }
}
