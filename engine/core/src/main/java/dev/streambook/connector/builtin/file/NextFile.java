package dev.streambook.connector.builtin.file;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sums the file that is next in line, so that a worker does that while the batch before it is being committed. */
final class NextFile implements AutoCloseable {
    private record Begun(Path path, FileStamp stamp, InputChecksum sum) {}

    private @Nullable Begun begun;

    void expect(DataFile file) {
        close();
        if (file.size() > InputChecksum.PIECE_BYTES) {
            begun = FileStamp.of(file.path())
                    .map(stamp -> new Begun(file.path(), stamp, new InputChecksum(file.path(), stamp.size())))
                    .orElse(null);
        }
    }

    /** As {@link LoggedFile#of}. The sum that was begun counts only if the file has not been touched since. */
    Optional<LoggedFile> take(Path path) {
        Begun ahead = begun;
        try {
            return ahead != null
                            && ahead.path().equals(path)
                            && FileStamp.of(path).equals(Optional.of(ahead.stamp()))
                    ? Optional.of(
                            new LoggedFile(path, ahead.stamp(), ahead.sum().finish()))
                    : LoggedFile.of(path);
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        if (begun != null) {
            begun.sum().close();
            begun = null;
        }
    }
}
