package dev.streambook.checkpoint.state;

import dev.streambook.data.Chunk;
import dev.streambook.state.OperatorState;
import dev.streambook.state.StateTable;
import dev.streambook.storage.PendingFile;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Saves one operator's state after each batch, and deletes the files that no kept batch needs.
 *
 * <p>A snapshot is due when the deltas since the last one outweigh it. So snapshots cost, on average, no more than the
 * deltas do, however many keys are held; and a restart reads about twice the state at most.
 */
public final class StateSaver {
    private static final int MIN_DELTAS_BETWEEN_SNAPSHOTS = 10;

    /** What the smallest file costs the disk, so that tiny deltas cannot pile up without end. */
    private static final long MIN_FILE_WEIGHT = 4096;

    private final StateDirectory directory;
    private final OperatorState operator;
    private final ColumnEncoder encoder = new ColumnEncoder();
    private final NavigableSet<Long> snapshots;
    private long oldestFile;
    private long snapshotWeight;
    private long deltaWeight;
    private int deltas;

    /** Goes on from the files of the batches before {@code nextBatchId}. */
    public StateSaver(StateDirectory directory, OperatorState operator, long nextBatchId) {
        this.directory = directory;
        this.operator = operator;
        snapshots = new TreeSet<>(directory.snapshots().headSet(nextBatchId));
        oldestFile = directory.batches().stream().findFirst().orElse(0L);
        for (Path file : directory.chain(nextBatchId - 1)) {
            weigh(
                    file.toString().endsWith(StateDirectory.SNAPSHOT),
                    directory.storage().size(file));
        }
    }

    /**
     * Writes the batch's file. The choice of its kind depends only on earlier files, so a second attempt repeats it.
     */
    public void save(long batchId) {
        boolean snapshot = deltas >= MIN_DELTAS_BETWEEN_SNAPSHOTS && deltaWeight >= snapshotWeight;
        StateHeader header =
                new StateHeader(directory.queryId(), batchId, operator.id(), StateHeader.tablesOf(operator));
        try (PendingFile file =
                        directory.storage().create(snapshot ? directory.snapshot(batchId) : directory.delta(batchId));
                StateFileWriter writer = new StateFileWriter(file, encoder, header)) {
            for (int i = 0; i < operator.tables().size(); i++) {
                int index = i;
                StateTable table = operator.tables().get(index);
                Consumer<Chunk> upserts = rows -> writer.write(StateBlock.UPSERTS, index, rows);
                if (snapshot) {
                    table.forEachRow(upserts);
                } else {
                    table.forEachRemoval(keys -> writer.write(StateBlock.REMOVALS, index, keys));
                    table.forEachChange(upserts, additions -> writer.write(index, additions));
                }
            }
            weigh(snapshot, writer.commit());
        }
        if (snapshot) {
            snapshots.add(batchId);
        }
    }

    private void weigh(boolean snapshot, long bytes) {
        if (snapshot) {
            snapshotWeight = bytes;
            deltaWeight = 0;
            deltas = 0;
        } else {
            deltaWeight += Math.max(bytes, MIN_FILE_WEIGHT);
            deltas++;
        }
    }

    /** Deletes the files that are not needed for the state after {@code batchId} or after a later batch. */
    public void keepFrom(long batchId) {
        Long base = snapshots.floor(batchId);
        for (; base != null && oldestFile < base; oldestFile++) {
            directory
                    .storage()
                    .delete(
                            snapshots.contains(oldestFile)
                                    ? directory.snapshot(oldestFile)
                                    : directory.delta(oldestFile));
            snapshots.remove(oldestFile);
        }
    }
}
