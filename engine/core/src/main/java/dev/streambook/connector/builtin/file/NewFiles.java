package dev.streambook.connector.builtin.file;

import dev.streambook.spi.option.Options;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the files that a source has not read, and holds each back until it is complete. */
final class NewFiles implements AutoCloseable {
    private static final Duration HEARING_POLL = Duration.ofSeconds(1);
    private static final Duration LISTING_POLL = Duration.ofMillis(100);

    private final FileSelection selection;
    private final DirectoryScanner scanner;
    private final LongSupplier clock;
    private final long settleMillis;
    private final boolean ignoresChanges;
    private final Options options;
    private final TakenFiles taken;
    private final Map<Path, UnsettledFile> unsettled = new HashMap<>();
    private final Map<Path, DataFile> readyByPath = new HashMap<>();
    private final TreeSet<DataFile> ready;
    /** What a sink's log says of the ready files. */
    private final Map<Path, SinkLog.Line> unverified = new HashMap<>();

    private final Set<Path> presentAtStart = new HashSet<>();
    private @Nullable UpstreamOutput sinkOutput;
    private @Nullable Set<Path> admitted;
    private boolean started;
    private volatile Optional<String> skipped = Optional.empty();

    /** Starts watching. The {@code clock} gives milliseconds in step with the times of files. */
    NewFiles(FileSelection selection, Options options, Optional<DirectoryWatcher> watcher, LongSupplier clock) {
        this.selection = selection;
        this.scanner = new DirectoryScanner(selection, watcher);
        this.clock = clock;
        this.options = options;
        this.settleMillis = options.duration(FileOptions.SETTLE_TIME).toMillis();
        this.ignoresChanges = options.flag(FileOptions.IGNORE_CHANGED);
        this.taken = new TakenFiles(selection.root(), options.flag(FileOptions.FILE_NAME_ONLY));
        Comparator<DataFile> oldestFirst =
                Comparator.comparingLong(DataFile::modified).thenComparing(DataFile::path);
        this.ready = new TreeSet<>(options.flag(FileOptions.LATEST_FIRST) ? oldestFirst.reversed() : oldestFirst);
        try {
            scanner.start();
        } catch (RuntimeException e) {
            scanner.close();
            throw e;
        }
    }

    /** Brings the lists up to date with everything that happened before this call. Throws if a file that was read has changed. */
    void look() {
        if (admitted != null && unsettled().isEmpty() && scanner.hasHeardNothing()) {
            // No new file would count, so it is not worth the wait to be sure that there is none.
            return;
        }
        Map<Path, DirectoryScanner.Sighting> sightings = scanner.scan();
        if (sinkOutput == null && (!started || !sightings.isEmpty()) && SinkLog.existsIn(selection.root())) {
            sinkOutput = new UpstreamOutput(selection.root(), taken.all());
        }
        if (sinkOutput != null) {
            follow(sinkOutput);
            UpstreamOutput.refuseUnlogged(
                    selection.root(),
                    sightings.keySet().stream().filter(path -> !taken.has(path)).toList());
            sightings.keySet().removeIf(path -> !taken.wasRead(path));
        }
        note(sightings);
        settle();
        taken.settle(settleMillis, clock.getAsLong());
        if (!ignoresChanges) {
            taken.changes().forEach((path, how) -> {
                throw sinkOutput == null
                        ? FileFailures.changed(path, how)
                        : FileFailures.withdrawn(selection.root(), path);
            });
        }
        started = true;
    }

    /**
     * The complete files, in the order to read them. Those that were there at the start wait for each other, so that
     * they make one batch, in their proper order.
     */
    Collection<DataFile> ready() {
        return presentAtStart.isEmpty() ? ready : List.of();
    }

    /** Notes that a file is given to a batch, or skipped for good. */
    void markTaken(LoggedFile file) {
        taken.add(file);
        withdraw(file.path());
    }

    /** Takes a ready file for a batch. Empty if its like has been read, or if it has just changed and must settle again. */
    Optional<LoggedFile> take(DataFile file, boolean sumsNow) {
        withdraw(file.path());
        if (taken.wasRead(file.path())) {
            return Optional.empty();
        }
        Optional<String> damage = Optional.ofNullable(unverified.remove(file.path()))
                .flatMap(line -> OutputVerifier.checkBeforeReading(line, options));
        if (damage.isPresent()) {
            skipped = damage;
            return Optional.empty();
        }
        Optional<LoggedFile> now = sumsNow ? LoggedFile.of(file.path()) : LoggedFile.toBeSummed(file.path());
        if (sinkOutput != null) {
            // The sink's log says what the file must be, and reading it reports any difference.
            now = now.filter(found -> found.stamp().size() == file.size())
                    .or(() -> Optional.of(LoggedFile.bySize(file)));
        } else if (now.isPresent() && !now.get().file().equals(file)) {
            note(file.path(), DirectoryScanner.Sighting.CHANGED);
            return Optional.empty();
        }
        now.ifPresent(taken::add);
        return now;
    }

    /** A warning of the newest damaged file of a sink that was skipped. Any thread may ask. */
    Optional<String> skipped() {
        return skipped;
    }

    /** From now on, ignores files that have not been seen yet. */
    void admitNoMore() {
        admitted = new HashSet<>(readyByPath.keySet());
        admitted.addAll(unsettled.keySet());
    }

    /** The files that are still being written. */
    Set<Path> unsettled() {
        if (taken.undecided().isEmpty()) {
            return unsettled.keySet();
        }
        Set<Path> all = new HashSet<>(unsettled.keySet());
        all.addAll(taken.undecided());
        return all;
    }

    /** A few of the files that changed after they were read. Any thread may ask. */
    Set<Path> changedAfterReading() {
        return taken.changes().keySet();
    }

    /** When to look again, if no wake-up comes first. */
    Duration pollInterval() {
        long millis = (scanner.isHearing() && sinkOutput == null ? HEARING_POLL : LISTING_POLL).toMillis();
        for (UnsettledFile arrival : unsettled.values()) {
            millis = Math.min(millis, arrival.millisToSettle(settleMillis, clock.getAsLong()));
        }
        return Duration.ofMillis(Math.max(1, millis));
    }

    @Override
    public void close() {
        scanner.close();
    }

    private void follow(UpstreamOutput upstream) {
        UpstreamOutput.Committed committed = upstream.look();
        if (committed.whole()) {
            List.copyOf(readyByPath.keySet()).forEach(this::withdraw);
            List.copyOf(unsettled.keySet()).forEach(this::withdraw);
            if (!ignoresChanges) {
                upstream.checkStillHolds(taken.all(), committed.lines());
            }
        }
        for (SinkLog.Line line : committed.lines()) {
            DataFile file = line.file();
            if (selection.takesAtAnyDepth(file.path()) && !taken.has(file.path()) && isAdmitted(file.path())) {
                unverified.put(file.path(), line);
                makeReady(file);
            }
        }
    }

    private void note(Map<Path, DirectoryScanner.Sighting> sightings) {
        for (Map.Entry<Path, DirectoryScanner.Sighting> sighting : sightings.entrySet()) {
            Path path = sighting.getKey();
            boolean known = taken.wasRead(path) || readyByPath.containsKey(path);
            if (!(known && started && sighting.getValue() == DirectoryScanner.Sighting.LISTED)) {
                note(path, sighting.getValue());
            }
        }
    }

    private void note(Path path, DirectoryScanner.Sighting sighting) {
        DataFile file = DataFile.of(path).orElse(null);
        if (file == null) {
            withdraw(path);
        } else if (taken.wasRead(path) || (taken.has(path) && file.size() == 0)) {
            taken.check(path, sighting.isHeard(), clock.getAsLong());
        } else if (isAdmitted(path) && !file.equals(readyByPath.get(path))) {
            UnsettledFile arrival =
                    unsettled.containsKey(path) ? unsettled.get(path) : new UnsettledFile(file, clock.getAsLong());
            withdraw(path);
            arrival.hear(sighting);
            unsettled.put(path, arrival);
            if (!started) {
                presentAtStart.add(path);
            }
        }
    }

    private void settle() {
        long now = clock.getAsLong();
        List<UnsettledFile> waiting = new ArrayList<>();
        boolean anyDue = false;
        for (UnsettledFile arrival : List.copyOf(unsettled.values())) {
            Optional<DataFile> current = DataFile.of(arrival.file().path());
            if (current.isEmpty()) {
                withdraw(arrival.file().path());
                continue;
            }
            arrival.see(current.get(), now);
            anyDue |= arrival.millisToSettle(settleMillis, now) <= 0;
            waiting.add(arrival);
        }
        // Files written together go together, rather than one a batch as each one's time runs out.
        long slack = anyDue ? settleMillis / 20 : 0;
        List<UnsettledFile> likely = new ArrayList<>();
        for (UnsettledFile arrival : waiting) {
            if (arrival.millisToSettle(settleMillis, now) <= slack || arrival.wasTouchedAfterItsLastWrite()) {
                makeReady(arrival.file());
            } else if (arrival.seemsRenamed()) {
                likely.add(arrival);
            } else if (arrival.wasSeenGrowing()) {
                presentAtStart.remove(arrival.file().path());
            }
        }
        confirmRenames(likely);
    }

    /** The writes that gave these files their sizes, if they were made in place, are reported by the end of a new scan. */
    private void confirmRenames(List<UnsettledFile> likely) {
        if (!likely.isEmpty()) {
            Map<Path, DirectoryScanner.Sighting> later = scanner.scan();
            for (UnsettledFile arrival : likely) {
                if (scanner.isHearing()
                        && later.getOrDefault(arrival.file().path(), DirectoryScanner.Sighting.LISTED)
                                == DirectoryScanner.Sighting.LISTED) {
                    makeReady(arrival.file());
                }
            }
            note(later);
        }
    }

    private void makeReady(DataFile file) {
        withdraw(file.path());
        readyByPath.put(file.path(), file);
        ready.add(file);
    }

    private void withdraw(Path path) {
        unsettled.remove(path);
        presentAtStart.remove(path);
        DataFile file = readyByPath.remove(path);
        if (file != null) {
            ready.remove(file);
        }
    }

    private boolean isAdmitted(Path path) {
        return admitted == null || admitted.contains(path);
    }
}
