package dev.streambook.format.json;

import static dev.streambook.format.value.ValueParser.appendWhole;

import dev.streambook.data.Bytes;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.Kind;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.VectorBuilder;
import dev.streambook.format.value.NumberParser;
import dev.streambook.format.value.ValueParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A short cut through records whose fields stand as those of an earlier record did, which in a stream is nearly all. */
final class KnownLayouts {
    /** The field of a name that the schema does not have. */
    static final int UNWANTED = -1;

    /** Where names are data, no layout comes twice, and learning must stop. */
    private static final int MAX_LEADS = 256;

    /** Reads the scanner's next value, whatever it is, for a struct's field. */
    interface ValueReader {
        void read(JsonShape struct, int field, VectorBuilder target);
    }

    /** What the first lead of every record follows. */
    final FieldLead start = new FieldLead(new byte[0], UNWANTED);

    private final JsonShape root;
    private final JsonScanner scanner;
    private final ValueParser texts;
    private final NumberParser numbers = new NumberParser();
    private long leads;

    KnownLayouts(JsonShape root, JsonScanner scanner, ValueParser texts) {
        this.root = root;
        this.scanner = scanner;
        this.texts = texts;
    }

    /** Reads a record whose names stand as those of an earlier one did. For any other, it changes nothing. */
    boolean read(StructBuilder target, ValueReader others) {
        byte[] bytes = scanner.bytes;
        int end = scanner.end;
        int first = scanner.position;
        int row = target.size();
        int at = first;
        scanner.depth++;
        FieldLead lead = start.follower(bytes, at, end);
        for (; lead != null && lead.field != FieldLead.END; lead = lead.follower(bytes, at, end)) {
            VectorBuilder column = lead.field < 0 ? null : target.field(lead.field);
            at += lead.text.length;
            if (at == end || (column == null ? lead.field != UNWANTED : column.size() > row)) {
                break;
            }
            Kind kind = column == null ? Kind.NULL : root.children[lead.field].kind;
            int next = bytes[at] == '"'
                    ? takePlainString(bytes, at, end, kind, column)
                    : takeDigits(bytes, at, end, kind, column);
            if (next == at) {
                scanner.position = at;
                if (column == null) {
                    scanner.skipValue();
                } else {
                    others.read(root, lead.field, column);
                }
                next = scanner.position;
            }
            at = next;
        }
        scanner.depth--;
        if (lead == null || lead.field != FieldLead.END) {
            scanner.position = first;
            target.truncate(row);
            return false;
        }
        scanner.position = at + lead.text.length;
        target.endPartialRow();
        return true;
    }

    /** Takes a string with no escapes, as text or a timestamp, and returns where it ends. For any other, {@code at}. */
    private int takePlainString(byte[] bytes, int at, int end, Kind kind, @Nullable VectorBuilder column) {
        int stop = Bytes.indexOfOrControl(bytes, at + 1, end, (byte) '"', (byte) '\\');
        if (stop == end || bytes[stop] != '"') {
            return at;
        }
        if (kind == Kind.STRING && column instanceof BytesBuilder text) {
            text.add(bytes, at + 1, stop);
            return stop + 1;
        }
        return column == null || (kind == Kind.TIMESTAMP && texts.append(bytes, at + 1, stop, column)) ? stop + 1 : at;
    }

    /** The same for a whole number with no sign. */
    private int takeDigits(byte[] bytes, int at, int end, Kind kind, @Nullable VectorBuilder column) {
        int stop = numbers.parseLeadingDigits(bytes, at);
        boolean plain = stop > at
                && stop < end
                && (bytes[stop] == ',' || bytes[stop] == '}')
                && (bytes[at] != '0' || stop == at + 1);
        boolean fits = kind == Kind.LONG || (kind == Kind.INT && numbers.whole() <= Integer.MAX_VALUE);
        return plain && (column == null || (fits && appendWhole(column, numbers.whole()))) ? stop : at;
    }

    /** Notes what the bytes from {@code from} to the scanner's position lead to. Null once nothing more is learnt. */
    @Nullable
    FieldLead learn(@Nullable FieldLead previous, int from, int field) {
        FieldLead known = previous == null ? null : previous.follower(scanner.bytes, from, scanner.position);
        return known != null || previous == null || leads++ >= MAX_LEADS + root.children.length
                ? known
                : previous.addFollower(new FieldLead(Arrays.copyOfRange(scanner.bytes, from, scanner.position), field));
    }
}
