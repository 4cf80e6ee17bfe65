package dev.streambook.format.io;

import dev.streambook.data.Bytes;

/** Finds where a buffer can be cut without cutting a record. One thread uses it at a time. */
@FunctionalInterface
public interface RecordBoundary {
    /** For a format whose whole file is one record. */
    RecordBoundary NONE = (bytes, end) -> 0;

    /** For a sample, whose size must not depend on the length of a record. It cuts before the last character. */
    RecordBoundary ANY_CHARACTER = (bytes, end) -> Math.max(1, Bytes.startOfCharacter(bytes, 0, end - 1));

    /** The position after the last whole record, or 0 if there is none yet. A record starts at 0. */
    int lastBefore(byte[] bytes, int end);
}
