package dev.streambook.connector.builtin.file;

import dev.streambook.api.BatchInsight.Backlog;
import dev.streambook.api.StreamException;
import dev.streambook.connector.NullColumns;
import dev.streambook.connector.Offset;
import dev.streambook.connector.OffsetRange;
import dev.streambook.connector.Source;
import dev.streambook.data.Chunk;
import dev.streambook.format.ReadReport;
import dev.streambook.spi.Notice;
import dev.streambook.spi.option.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Gives each batch the next few complete files, and logs which they are before it says so. */
final class DirectorySource implements Source {
    /** Beyond this, reading a batch's files twice costs more than to sum them as they are read, and to log them again. */
    private static final long MAX_BYTES_SUMMED_AHEAD = 4 << 20;

    private final LoggedFiles history;
    private final NewFiles files;
    private final SourceCleaner cleaner;
    private final NullColumns nullColumns;
    private final List<Notice> standingNotices;
    private final long maxFiles;
    private final long maxBytes;
    private final long maxAgeMillis;
    private long newestEntry;
    private long newestFileTime;
    private boolean recovered;
    private boolean dialectKept;

    /** The last entry of a batch that no sink can have taken: it was planned by this run, or failed in an earlier one. */
    private OptionalLong untakenEntry;

    private volatile Optional<Path> awaitedFile = Optional.empty();
    private volatile Optional<Path> tooOldFile = Optional.empty();

    DirectorySource(
            LoggedFiles history,
            NewFiles files,
            SourceCleaner cleaner,
            OptionalLong failedEntry,
            List<Notice> standingNotices) {
        Options options = history.rows().given();
        this.untakenEntry = failedEntry;
        this.history = history;
        this.files = files;
        this.cleaner = cleaner;
        this.standingNotices = standingNotices;
        this.nullColumns = new NullColumns(options);
        this.maxFiles = options.findNumber(FileOptions.MAX_FILES).orElse(Long.MAX_VALUE);
        this.maxBytes = FileOptions.maxBytes(options);
        // Newest first under a cap would make every file left behind too old.
        boolean ages = options.has(FileOptions.MAX_FILE_AGE) && !options.flag(FileOptions.LATEST_FIRST);
        this.maxAgeMillis = ages ? options.duration(FileOptions.MAX_FILE_AGE).toMillis() : Long.MAX_VALUE;
    }

    @Override
    public Optional<Offset> latestOffset(Optional<Offset> start) {
        return advance(start, maxFiles, maxBytes);
    }

    @Override
    public Optional<Offset> latestOffsetUncapped(Optional<Offset> start) {
        return advance(start, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    @Override
    public void limitToAvailableNow(Optional<Offset> start) {
        look(start);
        files.admitNoMore();
    }

    @Override
    public boolean hasUnsettledInput() {
        return !files.unsettled().isEmpty();
    }

    @Override
    public Optional<Duration> pollInterval() {
        return Optional.of(files.pollInterval());
    }

    @Override
    public ReadReport read(OffsetRange range, List<Integer> columns, Consumer<Chunk> output) {
        long last = FileSourceLog.entryOf(Optional.of(range.end()));
        Map<Path, OptionalLong> sums = new HashMap<>();
        ReadReport report;
        try {
            report = history.read(
                    range, columns, nullColumns.watching(history.rows().schema(), columns, output), sums);
        } catch (StreamException failure) {
            if (untakenEntry.equals(OptionalLong.of(last))
                    && history.log().filesOf(range).stream().allMatch(file -> Files.exists(file.path()))) {
                history.log().markFailed(FileSourceLog.entryOf(range.start()) + 1, last);
            }
            throw failure;
        } finally {
            // A sink such as foreach has taken rows even of a batch that fails.
            history.log().addChecksums(range, sums).forEach(files::markTaken);
        }
        history.log().clearFailure();
        dialectKept = dialectKept || history.keepDialect();
        return report;
    }

    @Override
    public Optional<String> smallerBatch(OffsetRange range) {
        int taken = history.log().filesOf(range).size();
        String replaced = maxBytes == Long.MAX_VALUE ? "" : " (in place of maxBytesPerTrigger)";
        return taken > 1 ? Optional.of("maxFilesPerTrigger=" + Math.max(1, taken / 100) + replaced) : Optional.empty();
    }

    @Override
    public void committed(OffsetRange range) {
        if (cleaner.isOn()) {
            cleaner.clean(history.log().filesOf(range));
        }
    }

    @Override
    public void release(Offset offset) {
        history.log().foldUpTo(FileSourceLog.entryOf(Optional.of(offset)));
    }

    @Override
    public List<Backlog> backlog(String name, Offset end) {
        return List.of(new Backlog(name, "", files.ready().size(), "files"));
    }

    @Override
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(standingNotices);
        history.rows().dialect().flatMap(KeptDialect::notice).ifPresent(notices::add);
        if (!Files.isDirectory(history.selection().root())) {
            notices.add(Notice.warning("The directory " + history.selection().root()
                    + " is gone. Files will be read again once it is back."));
        }
        awaitedFile.ifPresent(file -> notices.add(Notice.info(
                "Waiting until " + file + " stops changing. A file that is moved into place is read at once.")));
        for (Path changed : files.changedAfterReading()) {
            notices.add(Notice.warning(
                    changed + " changed after it was read, and the change was ignored, as ignoreChangedFiles asks."));
        }
        files.skipped().map(Notice::warning).ifPresent(notices::add);
        tooOldFile.ifPresent(file ->
                notices.add(Notice.warning(file + " was skipped, because it is older than maxFileAge allows.")));
        nullColumns.warning().map(Notice::warning).ifPresent(notices::add);
        cleaner.warning().ifPresent(notices::add);
        return notices;
    }

    @Override
    public void close() {
        cleaner.close();
        files.close();
    }

    private Optional<Offset> advance(Optional<Offset> start, long fileCap, long byteCap) {
        look(start);
        if (newestEntry == FileSourceLog.entryOf(start)) {
            List<LoggedFile> batch = takeBatch(fileCap, byteCap);
            if (batch.isEmpty()) {
                return start;
            }
            history.log().write(newestEntry + 1, batch);
            newestEntry++;
            untakenEntry = OptionalLong.of(newestEntry);
        }
        return Optional.of(FileSourceLog.offsetOf(newestEntry));
    }

    private void look(Optional<Offset> start) {
        if (!recovered) {
            newestEntry = FileSourceLog.entryOf(start);
            for (LoggedFile file : history.log().filesOf(0, newestEntry)) {
                files.markTaken(file);
                newestFileTime = Math.max(newestFileTime, file.stamp().modified());
            }
            recovered = true;
        }
        files.look();
        awaitedFile = files.unsettled().stream().findFirst();
    }

    private List<LoggedFile> takeBatch(long fileCap, long byteCap) {
        List<LoggedFile> batch = new ArrayList<>();
        long bytes = 0;
        while (batch.size() < fileCap && !files.ready().isEmpty()) {
            DataFile file = files.ready().iterator().next();
            if (!batch.isEmpty() && file.size() > byteCap - bytes) {
                break;
            }
            if (newestFileTime - file.modified() > maxAgeMillis) {
                tooOldFile = Optional.of(file.path());
                files.markTaken(LoggedFile.bySize(file));
            } else {
                Optional<LoggedFile> taken = files.take(file, bytes + file.size() <= MAX_BYTES_SUMMED_AHEAD);
                taken.ifPresent(batch::add);
                bytes += taken.isPresent() ? file.size() : 0;
            }
            newestFileTime = Math.max(newestFileTime, file.modified());
        }
        return batch;
    }
}
