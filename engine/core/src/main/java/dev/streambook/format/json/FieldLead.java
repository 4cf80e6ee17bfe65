package dev.streambook.format.json;

import dev.streambook.data.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that lead up to a value in a record, such as {@code , "price": }, or to the record's end. When they come again,
 * one comparison replaces parsing the name and looking it up. The leads form a tree, in which each path is a layout.
 */
final class FieldLead {
    /** The {@link #field} of the bytes that close a record. */
    static final int END = Integer.MAX_VALUE;

    /** The position in the struct of the field that it names; negative if there is none. */
    final int field;

    final byte[] text;
    private final long head;
    private final long headMask;
    private final long tail;
    private final long tailMask;
    private @Nullable FieldLead firstFollower;
    private @Nullable FieldLead alternative;

    FieldLead(byte[] text, int field) {
        this.text = text;
        this.field = field;
        head = Bytes.wordAt(text, 0);
        tail = Bytes.wordAt(text, Long.BYTES);
        headMask = Bytes.mask(text.length);
        tailMask = Bytes.mask(text.length - Long.BYTES);
    }

    /** The lead that has followed this one's value before, and stands at {@code at}. */
    @Nullable
    FieldLead follower(byte[] bytes, int at, int end) {
        FieldLead next = firstFollower;
        while (next != null && !next.standsAt(bytes, at, end)) {
            next = next.alternative;
        }
        return next;
    }

    private boolean standsAt(byte[] bytes, int at, int end) {
        return (Bytes.wordAt(bytes, at) & headMask) == head
                && (Bytes.wordAt(bytes, at + Long.BYTES) & tailMask) == tail
                && (text.length <= 2 * Long.BYTES ? text.length <= end - at : Bytes.startsWith(bytes, at, end, text));
    }

    FieldLead addFollower(FieldLead next) {
        next.alternative = firstFollower;
        firstFollower = next;
        return next;
    }
}
