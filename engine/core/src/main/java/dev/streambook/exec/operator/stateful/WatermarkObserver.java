package dev.streambook.exec.operator.stateful;

import dev.streambook.data.Chunk;
import dev.streambook.data.LongVector;
import dev.streambook.data.Schema;
import dev.streambook.data.time.Micros;
import dev.streambook.exec.EventTimes;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.exec.runtime.RowText;
import dev.streambook.exec.runtime.Step;
import dev.streambook.plan.Watermark;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes rows on unchanged, and notes their event times. The batch loop moves the watermark from these notes. They are
 * taken {@linkplain PipelineRun#inOrder in order}, so all threads can share one observer.
 */
public final class WatermarkObserver implements Step {
    private static final int MAX_SAMPLE = 32;

    private final Watermark plan;
    private final Schema schema;
    private final int position;
    private Notes notes = new Notes();

    /** {@code shown} has the first columns of the input, which are those that a report of the newest row quotes. */
    public WatermarkObserver(Watermark plan, Schema shown) {
        this.plan = plan;
        this.schema = shown;
        this.position = plan.output().indexOf(plan.eventTime());
    }

    /** Forgets the last batch's times. */
    public void startBatch() {
        notes = new Notes();
    }

    @Override
    public void apply(PipelineRun run, Chunk chunk, Consumer<Chunk> output) {
        int newestRow = newestRow(EventTimeColumn.timesOf(chunk.column(position)));
        if (newestRow >= 0) {
            run.inOrder(chunk.slice(newestRow, newestRow + 1), notes::addNewest);
            run.inOrder(chunk.select(position), notes::addTimes);
        }
        output.accept(chunk);
    }

    /** The first row in the latest millisecond, or -1 if no row has a time. */
    private static int newestRow(LongVector times) {
        int newest = -1;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < times.size(); row++) {
            long millis = Math.floorDiv(times.values()[row], Micros.PER_MILLI);
            if (millis > max && !times.isNull(row)) {
                max = millis;
                newest = row;
            }
        }
        return newest;
    }

    /** What the batch has seen. */
    public EventTimes eventTimes(ZoneId zone) {
        return new EventTimes(plan.id(), plan.eventTime().name(), plan.delay().toMillis(), notes.result(zone));
    }

    private final class Notes {
        private final long[] sample = new long[MAX_SAMPLE];
        private int sampled;
        private long stride = 1;
        private long count;
        private long min = Long.MAX_VALUE;
        private long max = Long.MIN_VALUE;
        private double sum;
        private @Nullable Chunk newest;

        void addNewest(Chunk row) {
            long millis =
                    Math.floorDiv(EventTimeColumn.timesOf(row.column(position)).values()[0], Micros.PER_MILLI);
            if (millis > max) {
                max = millis;
                newest = row.copy();
            }
        }

        void addTimes(Chunk column) {
            LongVector times = EventTimeColumn.timesOf(column.column(0));
            for (int row = 0; row < times.size(); row++) {
                if (!times.isNull(row)) {
                    long millis = Math.floorDiv(times.values()[row], Micros.PER_MILLI);
                    min = Math.min(min, millis);
                    sum += (double) millis;
                    if (count++ == sampled * stride) {
                        addToSample(millis);
                    }
                }
            }
        }

        /** A full sample keeps every other time, and from then on takes them half as often. */
        private void addToSample(long millis) {
            if (sampled == MAX_SAMPLE) {
                sampled /= 2;
                stride *= 2;
                for (int i = 0; i < sampled; i++) {
                    sample[i] = sample[2 * i];
                }
            }
            sample[sampled++] = millis;
        }

        Optional<EventTimes.Seen> result(ZoneId zone) {
            if (newest == null) {
                return Optional.empty();
            }
            List<Long> times = Arrays.stream(sample, 0, sampled).boxed().toList();
            long average = Math.max(min, Math.min(max, (long) (sum / (double) count)));
            return Optional.of(new EventTimes.Seen(min, max, average, RowText.of(schema, newest, 0, zone), times));
        }
    }
}
