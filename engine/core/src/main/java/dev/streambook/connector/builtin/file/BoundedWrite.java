package dev.streambook.connector.builtin.file;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.SaveMode;
import dev.streambook.connector.SinkWriter;
import dev.streambook.data.Chunk;
import dev.streambook.storage.Storage;
import dev.streambook.storage.StorageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Writes the result of a bounded query. The files gather in a hidden directory and move into place at the commit, so a
 * query that fails leaves the old data as it was, and one may overwrite the very files that it reads. They are synced
 * before any old file is deleted, so a power cut never takes both. A write that deletes nothing commits by one rename,
 * and if it is cut off after that, the next reader moves the rest of its files into place.
 */
final class BoundedWrite implements SinkWriter {
    static final String STAGING = ".staging-";
    /** What the staging directory is renamed to when a write that deletes nothing commits. */
    static final String COMMITTED = ".committed-";

    static final String SUCCESS = "_SUCCESS";
    /** Marks a directory from before its first old file goes until its last new one is in place. */
    static final String UNFINISHED = "_OVERWRITE_UNFINISHED";

    private final Storage storage;
    private final Path root;
    private final Path staging;
    private final Path committed;
    private final boolean overwrite;
    private final PartFiles files;
    private boolean oldDataMayBeGone;

    private BoundedWrite(OutputLayout layout, boolean overwrite, Storage storage) {
        this.storage = storage;
        String id = UUID.randomUUID().toString();
        this.root = layout.root();
        this.staging = storage.isDirectory(root) ? root.resolve(STAGING + id) : root.resolveSibling(STAGING + id);
        this.committed = root.resolve(COMMITTED + id);
        this.overwrite = overwrite;
        this.files = new PartFiles(layout, storage, staging, "part-00000-" + id);
    }

    static SinkWriter start(OutputLayout layout, SaveMode existing, Storage storage) {
        Path root = layout.root();
        if (Files.exists(root)) {
            switch (existing) {
                case ErrorIfExists ->
                    throw new AnalysisException(
                            ErrorCondition.PATH_ALREADY_EXISTS,
                            "The path " + root
                                    + " already exists. Choose another, or use the mode overwrite or append.");
                case Ignore -> {
                    return SinkWriter.discarding(Outcome.SKIPPED_AS_REPEAT);
                }
                case Append -> {
                    if (SinkLog.existsIn(root) || !Files.isDirectory(root)) {
                        throw new AnalysisException(
                                ErrorCondition.INVALID_PATH,
                                "Cannot add files to " + root
                                        + ": it is a single file, or a stream's output, where readers would not see them. Choose another directory.");
                    }
                }
                case Overwrite -> {
                    if (FileSelection.identityOf(layout.baseDirectory()).startsWith(FileSelection.identityOf(root))) {
                        throw new AnalysisException(
                                ErrorCondition.INVALID_PATH,
                                "Overwriting " + root
                                        + " would delete the working directory. Write to a directory inside it.");
                    }
                    // Asked now, so that the refusal does not wait for the whole query.
                    TableOutput.in(root);
                }
            }
        }
        return new BoundedWrite(layout, existing == SaveMode.Overwrite, storage);
    }

    @Override
    public void write(Chunk chunk) {
        files.write(chunk);
    }

    @Override
    public Outcome commit() {
        files.ensureOneFile();
        List<SinkLog.Line> written = files.finish();
        if (overwrite) {
            removeOldData();
            for (SinkLog.Line line : written) {
                Path file = line.file().path();
                storage.move(file, root.resolve(staging.relativize(file)));
            }
            storage.move(root.resolve(UNFINISHED), root.resolve(SUCCESS));
            storage.deleteTree(staging);
        } else {
            // With partitions, a result that has no rows has no files, and so nothing was staged.
            if (!written.isEmpty()) {
                storage.move(staging, committed);
                moveUp(storage, committed, root);
            }
            storage.write(root.resolve(SUCCESS), new byte[0]);
        }
        return Outcome.WRITTEN;
    }

    /** Finishes the committed writes among a directory's entries, and says whether there were any. */
    static boolean finishAny(Path directory, List<Path> entries) {
        List<Path> writes = entries.stream()
                .filter(entry -> String.valueOf(entry.getFileName()).startsWith(COMMITTED))
                .toList();
        writes.forEach(write -> moveUp(Storage.synced(), write, directory));
        return !writes.isEmpty();
    }

    /** The writer and any number of readers may be doing this at once, so a file that has gone has been moved. */
    private static void moveUp(Storage storage, Path from, Path to) {
        for (Path entry : FileSelection.entriesOf(from)) {
            Path target = to.resolve(entry.getFileName());
            try {
                if (storage.isDirectory(entry)) {
                    moveUp(storage, entry, target);
                } else if (storage.exists(entry)) {
                    storage.move(entry, target);
                }
            } catch (StorageException failure) {
                if (storage.exists(entry)) {
                    throw failure;
                }
            }
        }
        storage.delete(from);
    }

    @Override
    public void abort() {
        files.discard(false);
        // From then on, the staged files may be the only copy of the rows.
        if (!oldDataMayBeGone) {
            PartFiles.quietly(() -> storage.deleteTree(staging));
        }
    }

    /** Lists the directory again, since someone may have put a file there while the query ran. */
    private void removeOldData() {
        TableOutput old = TableOutput.in(root);
        storage.write(root.resolve(UNFINISHED), new byte[0]);
        oldDataMayBeGone = true;
        storage.delete(root.resolve(SUCCESS));
        for (Path entry : old.entries()) {
            if (!entry.equals(staging) && !entry.equals(root.resolve(UNFINISHED))) {
                storage.deleteTree(entry);
            }
        }
        for (Path partition : old.partitions()) {
            if (storage.list(partition).isEmpty()) {
                storage.delete(partition);
            }
        }
    }
}
