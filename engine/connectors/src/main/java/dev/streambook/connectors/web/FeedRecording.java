package dev.streambook.connectors.web;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.connector.SourceContext;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.Chunk;
import dev.streambook.format.io.ByteSink;
import dev.streambook.spi.ErrorLog;
import dev.streambook.spi.Notice;
import dev.streambook.storage.JsonObject;
import dev.streambook.storage.LogFile;
import dev.streambook.storage.Storage;
import dev.streambook.storage.StorageException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds a feed's events to a file, one on each line, so that playback gives the same table. The checkpoint notes where each
 * entry's lines will begin, so a restart can finish those that a crash cut short. Nothing in the file is ever overwritten.
 */
final class FeedRecording {
    private final Path path;
    private final boolean isJson;
    private final boolean isPlainText;
    private final Storage storage;
    private final Path note;
    private volatile @Nullable RandomAccessFile file;
    private volatile Optional<Notice> notice = Optional.empty();

    FeedRecording(Path path, boolean isJson, SourceContext context) {
        this.path = path;
        this.isJson = isJson;
        isPlainText = path.toString().matches("(?is).*\\.(txt|log)");
        storage = context.storage();
        note = context.logDirectory().resolve("recorded");
    }

    /** Takes the file, unless another query has it: two that read one table would record each event twice. */
    void open(long lastEntry, Supplier<Chunk> lastEvents) {
        try {
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            RandomAccessFile opened = new RandomAccessFile(path.toFile(), "rw");
            file = opened;
            if (!lock(opened)) {
                close();
                notice = Optional.of(Notice.info("Another query is recording to " + path + ", so this one does not."));
                return;
            }
            Optional<JsonObject> noted = LogFile.findObject(storage, note)
                    .filter(last -> last.number("entry") == lastEntry
                            && last.text("file").equals(name()));
            if (noted.isPresent()) {
                finish(opened, noted.get().number("position"), linesOf(lastEvents.get()));
            } else if (opened.length() > 0) {
                notice = Optional.of(Notice.info("The events are added to those that " + path + " holds already."));
            }
            endLastLine(opened);
        } catch (IOException e) {
            throw new StorageException("write", path, e);
        }
    }

    /** Notes where the lines of an entry that is about to be journalled will begin. */
    void prepare(long entry) {
        RandomAccessFile opened = file;
        try {
            if (opened != null) {
                LogFile.writeObject(
                        storage,
                        note,
                        new JsonObject().put("entry", entry).put("file", name()).put("position", opened.length()));
            }
        } catch (IOException e) {
            throw new StorageException("write", path, e);
        }
    }

    void append(Chunk events) {
        RandomAccessFile opened = file;
        try {
            if (opened != null) {
                opened.seek(opened.length());
                opened.write(linesOf(events));
            }
        } catch (IOException e) {
            throw new StorageException("write", path, e);
        }
    }

    Optional<Notice> notice() {
        return notice;
    }

    void close() {
        try (RandomAccessFile opened = file) {
            file = null;
        } catch (IOException failed) {
            ErrorLog.note(FeedRecording.class, "Closing a recording failed", failed);
        }
    }

    private String name() {
        return String.valueOf(path.getFileName());
    }

    private static boolean lock(RandomAccessFile opened) throws IOException {
        try {
            // A byte far past the end, since Windows would keep readers from one that is locked.
            return opened.getChannel().tryLock(Long.MAX_VALUE - 1, 1, false) != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    /** Writes the rest of {@code lines}, if the file ends with a part of them at {@code position}. */
    private static void finish(RandomAccessFile opened, long position, byte[] lines) throws IOException {
        long written = opened.length() - position;
        if (written >= 0 && written < lines.length) {
            byte[] part = new byte[(int) written];
            opened.seek(position);
            opened.readFully(part);
            if (Bytes.startsWith(lines, 0, lines.length, part)) {
                opened.write(lines, part.length, lines.length - part.length);
            }
        }
    }

    private static void endLastLine(RandomAccessFile opened) throws IOException {
        if (opened.length() > 0) {
            opened.seek(opened.length() - 1);
            if (opened.read() != '\n') {
                opened.write('\n');
            }
        }
    }

    private byte[] linesOf(Chunk events) {
        ByteSink lines = new ByteSink();
        for (int row = 0; row < events.size(); row++) {
            lines.add(lineOf(((BytesVector) events.column(FeedEvent.VALUE)).string(row)));
            lines.add('\n');
        }
        return Arrays.copyOf(lines.bytes(), lines.size());
    }

    private String lineOf(String value) {
        String oneLine = value.replace('\r', ' ').replace('\n', ' ');
        if (isJson) {
            return oneLine;
        }
        if (isPlainText && !oneLine.equals(value)) {
            throw new StreamException(
                    ErrorCondition.FEED_FAILED,
                    "An event has several lines, which " + path
                            + " would play as several events. Record to a file whose name ends in .jsonl.");
        }
        return isPlainText ? value : new JsonObject().put("value", value).toString();
    }
}
