package dev.streambook.connector.builtin.file;

import dev.streambook.connector.Offset;
import dev.streambook.connector.OffsetRange;
import dev.streambook.data.Lists;
import dev.streambook.storage.DamagedFileException;
import dev.streambook.storage.JsonObject;
import dev.streambook.storage.LogFile;
import dev.streambook.storage.Storage;
import dev.streambook.storage.StorageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Which files each batch of a directory source reads. The offset {@code {"logOffset":7}} means "up to entry 7", and
 * the file {@code 7} lists that entry's files. Paths are relative, so the project can be moved.
 *
 * <p>Entries that are no longer needed one by one are folded, a hundred at a time, into {@code 99.compact},
 * {@code 199.compact} and so on. Each holds only its own hundred, so folding costs the same however long the log is.
 */
final class FileSourceLog {
    private static final String OFFSET_FIELD = "logOffset";
    private static final String FOLDED = ".compact";
    private static final int FOLD_SIZE = 100;

    private final Storage storage;
    private final Path directory;
    private final Path root;
    /** The entry written last, which is nearly always the one read next. */
    private long newestEntry = -1;

    private List<LoggedFile> newestFiles = List.of();
    private long firstUnfolded;

    FileSourceLog(Storage storage, Path directory, Path root) {
        this.storage = storage;
        this.directory = directory;
        this.root = root;
    }

    static Offset offsetOf(long entry) {
        return new Offset("{\"" + OFFSET_FIELD + "\":" + entry + "}");
    }

    /** The last entry that an offset covers. With no offset, that is the one before entry 0. */
    static long entryOf(Optional<Offset> offset) {
        return offset.isPresent() ? offset.get().number(OFFSET_FIELD) : -1;
    }

    /** Writes an entry, replacing any that a crashed run wrote but never used. */
    void write(long entry, List<LoggedFile> files) {
        List<String> lines = new ArrayList<>();
        for (LoggedFile file : files) {
            JsonObject line = new JsonObject()
                    .put("path", FileNames.lastNames(file.path(), file.path().getNameCount() - root.getNameCount()))
                    .put("size", file.stamp().size())
                    .put("timestamp", file.stamp().modified())
                    .put("batchId", entry);
            if (file.stamp().changed() != 0) {
                line.put("changed", file.stamp().changed());
            }
            file.checksum().ifPresent(sum -> line.put("checksum", sum));
            lines.add(line.toString());
        }
        LogFile.write(storage, singleFile(entry), lines);
        newestEntry = entry;
        newestFiles = List.copyOf(files);
    }

    /** Writes the entries of a range again, with the checksums that reading has found. Returns the files that got one. */
    List<LoggedFile> addChecksums(OffsetRange range, Map<Path, OptionalLong> sums) {
        List<LoggedFile> summed = new ArrayList<>();
        for (long entry = entryOf(range.start()) + 1;
                !sums.isEmpty() && entry <= entryOf(Optional.of(range.end()));
                entry++) {
            List<LoggedFile> files = Lists.map(
                    filesOf(entry, entry), file -> file.withChecksum(sums.getOrDefault(file.path(), file.checksum())));
            write(entry, files);
            files.stream().filter(file -> sums.containsKey(file.path())).forEach(summed::add);
        }
        return summed;
    }

    List<LoggedFile> filesOf(OffsetRange range) {
        return filesOf(entryOf(range.start()) + 1, entryOf(Optional.of(range.end())));
    }

    /** The files of the entries from {@code first} to {@code last}, both included. */
    List<LoggedFile> filesOf(long first, long last) {
        if (first == last && last == newestEntry) {
            return newestFiles;
        }
        List<LoggedFile> files = new ArrayList<>();
        for (long entry = first; entry <= last; ) {
            boolean folded = storage.exists(foldedFile(entry));
            try {
                addFiles(folded ? foldedFile(entry) : singleFile(entry), entry, last, files);
                entry = folded ? lastOfFold(entry) + 1 : entry + 1;
            } catch (DamagedFileException | StorageException e) {
                // A running query may have folded the entry a moment ago; then the loop finds it there.
                if (folded || !storage.exists(foldedFile(entry))) {
                    throw e;
                }
            }
        }
        return files;
    }

    /** Notes that reading these entries failed before any sink could take their batch. */
    void markFailed(long first, long last) {
        LogFile.writeObject(
                storage, failureFile(), new JsonObject().put("first", first).put("last", last));
    }

    /** Comes before a sink takes a batch: from then on, the batch's files must stay as they are. */
    void clearFailure() {
        if (storage.exists(failureFile())) {
            storage.delete(failureFile());
        }
    }

    /**
     * Logs the files of a batch that {@link #markFailed failed} as they are now, so that a bad file can be corrected or
     * taken away. Returns the batch's last entry, if there is such a batch.
     */
    OptionalLong reviseFailed() {
        try {
            JsonObject failed = LogFile.findObject(storage, failureFile()).orElse(null);
            if (failed == null) {
                return OptionalLong.empty();
            }
            for (long entry = failed.number("first"); entry <= failed.number("last"); entry++) {
                write(
                        entry,
                        filesOf(entry, entry).stream()
                                .flatMap(file -> LoggedFile.of(file.path()).stream())
                                .toList());
            }
            return OptionalLong.of(failed.number("last"));
        } catch (DamagedFileException rolledBack) {
            // Such entries are either planned again, or reported when their batch is read.
            return OptionalLong.empty();
        }
    }

    /** Folds each full hundred up to {@code entry}. The fold is written first, so a crash loses nothing. */
    void foldUpTo(long entry) {
        for (; lastOfFold(firstUnfolded) <= entry; firstUnfolded += FOLD_SIZE) {
            long last = lastOfFold(firstUnfolded);
            if (!storage.exists(foldedFile(last))) {
                List<String> lines = new ArrayList<>();
                for (long single = firstUnfolded; single <= last; single++) {
                    lines.addAll(LogFile.read(storage, singleFile(single)));
                }
                LogFile.write(storage, foldedFile(last), lines);
            }
            if (storage.exists(singleFile(last))) {
                for (long single = firstUnfolded; single <= last; single++) {
                    storage.delete(singleFile(single));
                }
            }
        }
    }

    private void addFiles(Path logFile, long first, long last, List<LoggedFile> files) {
        for (String line : LogFile.read(storage, logFile)) {
            try {
                JsonObject file = JsonObject.parse(line);
                if (file.number("batchId") >= first && file.number("batchId") <= last) {
                    files.add(new LoggedFile(
                            FileNames.resolve(root, file.text("path")),
                            new FileStamp(
                                    file.number("size"),
                                    file.number("timestamp"),
                                    file.has("changed") ? file.number("changed") : 0),
                            file.has("checksum") ? OptionalLong.of(file.number("checksum")) : OptionalLong.empty()));
                }
            } catch (IllegalArgumentException e) {
                throw new DamagedFileException(logFile, "is not a list of input files: " + e.getMessage());
            }
        }
    }

    private Path failureFile() {
        return directory.resolve("failed");
    }

    private Path singleFile(long entry) {
        return directory.resolve(Long.toString(entry));
    }

    private Path foldedFile(long entry) {
        return directory.resolve(lastOfFold(entry) + FOLDED);
    }

    private static long lastOfFold(long entry) {
        return entry - entry % FOLD_SIZE + FOLD_SIZE - 1;
    }
}
