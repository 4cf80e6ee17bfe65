package dev.streambook.connector.builtin.file;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A file that was given to a batch, with what it takes to tell later whether it is still the same.
 *
 * @param stamp the file's stamp when its content was last known to be the same
 * @param checksum of its content; a file that has none is judged by its size
 */
public record LoggedFile(Path path, FileStamp stamp, OptionalLong checksum) {
    /** The file as it is now, or empty if there is no such file. */
    public static Optional<LoggedFile> of(Path path) {
        // The stamp comes first, so that a write during the sum leaves the stamp out of date.
        return FileStamp.of(path).map(stamp -> new LoggedFile(path, stamp, InputChecksum.of(path, stamp.size())));
    }

    /** The same with no checksum yet. It gets that of the bytes that its batch reads, before a sink commits the batch. */
    static Optional<LoggedFile> toBeSummed(Path path) {
        return FileStamp.of(path).map(stamp -> new LoggedFile(path, stamp, OptionalLong.empty()));
    }

    /** A file whose content has not been looked at. */
    static LoggedFile bySize(DataFile file) {
        return new LoggedFile(file.path(), new FileStamp(file.size(), file.modified(), 0), OptionalLong.empty());
    }

    DataFile file() {
        return new DataFile(path, stamp.size(), stamp.modified());
    }

    /** Whether it came from {@link #toBeSummed}. A file that is judged by its size alone has no time of change. */
    boolean awaitsChecksum() {
        return checksum.isEmpty() && stamp.changed() != 0;
    }

    LoggedFile withChecksum(OptionalLong sum) {
        return new LoggedFile(path, stamp, sum);
    }

    /** The file as it is now, which is summed again only if it has been touched. One that is gone stays as it was. */
    public LoggedFile refreshed() {
        return FileStamp.of(path).equals(Optional.of(stamp)) ? this : of(path).orElse(this);
    }

    /** How the file differs now, in words. A file that is gone, or was only touched or copied, does not. */
    Optional<String> change() {
        return FileStamp.of(path).filter(now -> !now.equals(stamp)).flatMap(this::changeAt);
    }

    /** Like {@link #change}, but it compares the content whatever the times say. */
    Optional<String> changeAt(FileStamp now) {
        if (stamp.size() == 0) {
            // Nothing came of it, and it is read as a new file once it has content.
            return Optional.empty();
        }
        if (now.size() != stamp.size()) {
            return Optional.of("it had " + stamp.size() + " bytes, and has " + now.size() + " now");
        }
        if (awaitsChecksum() && now.modified() != stamp.modified()) {
            // Only a checksum could tell an edit from a touch, and a sink such as foreach may have rows of the file.
            return Optional.of("its time of modification is no longer " + Instant.ofEpochMilli(stamp.modified())
                    + ", and its batch ended before it had a checksum");
        }
        OptionalLong sum = checksum.isPresent() ? InputChecksum.of(path, now.size()) : checksum;
        return sum.isEmpty() || sum.equals(checksum)
                ? Optional.empty()
                : Optional.of("it has the same size, but other content");
    }
}
