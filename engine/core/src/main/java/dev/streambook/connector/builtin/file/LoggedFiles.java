package dev.streambook.connector.builtin.file;

import dev.streambook.connector.OffsetRange;
import dev.streambook.connector.RangeReader;
import dev.streambook.connector.SourceContext;
import dev.streambook.connector.SourceRecords;
import dev.streambook.data.Chunk;
import dev.streambook.format.ReadReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Reads the files that a {@link FileSourceLog} gives to a range of batches, and refuses one that has changed since. */
final class LoggedFiles implements RangeReader {
    private final FileSourceLog log;
    private final FileSelection selection;

    private final CleanedFiles cleaned;
    private final KeptDialect kept;

    /** It has no dialect until that is known. */
    private volatile FileRows rows;

    LoggedFiles(SourceContext context, FileSelection selection, FileRows declared) {
        this.log = new FileSourceLog(context.storage(), context.logDirectory(), selection.root());
        this.selection = selection;
        this.cleaned = new CleanedFiles(context.storage(), context.logDirectory(), selection.root());
        this.kept = new KeptDialect(context, declared.format().readOptions(), declared.given());
        this.rows = kept.read(() -> declared.dialectOf(selection))
                .map(declared::withDialect)
                .orElse(declared);
    }

    FileSourceLog log() {
        return log;
    }

    CleanedFiles cleaned() {
        return cleaned;
    }

    FileSelection selection() {
        return selection;
    }

    /** How the files are read, as far as that is known. Any thread may ask. */
    FileRows rows() {
        return rows;
    }

    /** Puts the dialect in the checkpoint. Returns false if it is not known yet. */
    boolean keepDialect() {
        rows.dialect().ifPresent(kept::keep);
        return rows.dialect().isPresent();
    }

    @Override
    public ReadReport read(OffsetRange range, List<Integer> columns, Consumer<Chunk> output) {
        return read(range, columns, output, new HashMap<>());
    }

    /** The same, and puts into {@code sums} the checksums of the files that had none yet, even if reading fails. */
    ReadReport read(OffsetRange range, List<Integer> columns, Consumer<Chunk> output, Map<Path, OptionalLong> sums) {
        List<LoggedFile> files = log.filesOf(range);
        ReadReport report = ReadReport.EMPTY;
        List<LoggedFile> stored = locate(files);
        for (LoggedFile file : stored) {
            report = report.plus(checkUnchanged(file));
        }
        if (rows.dialect().isEmpty()) {
            List<DataFile> present = stored.stream()
                    .map(LoggedFile::file)
                    .filter(file -> Files.exists(file.path()))
                    .toList();
            rows = rows.settle(present, selection).map(rows::withDialect).orElse(rows);
        }
        for (int i = 0; i < files.size(); i++) {
            LoggedFile file = stored.get(i);
            Optional<InputChecksum> sum = file.awaitsChecksum()
                    ? Optional.of(new InputChecksum(file.path(), file.stamp().size()))
                    : Optional.empty();
            try {
                report = report.plus(rows.read(files.get(i).file(), file.file(), sum, selection, columns, output));
            } finally {
                if (sum.isPresent()) {
                    file = file.withChecksum(sum.get().finish());
                    sums.put(files.get(i).path(), file.checksum());
                }
            }
            // A write during the read could have mixed old rows with new ones.
            report = report.plus(checkUnchanged(file));
        }
        return report;
    }

    @Override
    public void readRecords(OffsetRange range, List<Integer> columns, Consumer<SourceRecords> output) {
        FileRecords.read(this, range, columns, output);
    }

    /** Gives each file of a range as it was found, and as it can be read now, which may be in an archive. */
    void forEachFile(OffsetRange range, BiConsumer<DataFile, DataFile> action) {
        List<LoggedFile> files = log.filesOf(range);
        List<LoggedFile> stored = locate(files);
        for (int i = 0; i < files.size(); i++) {
            action.accept(files.get(i).file(), stored.get(i).file());
        }
    }

    private List<LoggedFile> locate(List<LoggedFile> files) {
        List<LoggedFile> stored = cleaned.find(files);
        if (!rows.given().flag(FileOptions.IGNORE_MISSING)) {
            cleaned.requireKept(stored);
        }
        return stored;
    }

    private ReadReport checkUnchanged(LoggedFile file) {
        Optional<String> change = file.change();
        if (change.isPresent() && !rows.given().flag(FileOptions.IGNORE_CHANGED)) {
            throw FileFailures.changed(file.path(), change.get());
        }
        return change.map(how -> ReadReport.warning(file.path() + " has changed since it was found: " + how + "."))
                .orElse(ReadReport.EMPTY);
    }
}
