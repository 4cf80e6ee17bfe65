package dev.streambook.format;

import dev.streambook.data.Lists;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * What one read found besides its rows. Whoever asked for the read shows the samples and warnings to the user.
 *
 * @param rows how many rows were delivered
 * @param badRecords how many records were dropped, or delivered with nulls, because they could not be parsed
 * @param samples the first few of those
 * @param warnings sentences that name a likely mistake and the option that settles it
 */
public record ReadReport(long rows, long badRecords, List<BadRecord> samples, List<String> warnings) {
    /** How many samples, and how many warnings, a report keeps. */
    public static final int MAX_KEPT = 5;

    /** The report of reading nothing. */
    public static final ReadReport EMPTY = of(0);

    public ReadReport {
        samples = List.copyOf(samples.subList(0, Math.min(samples.size(), MAX_KEPT)));
        warnings = List.copyOf(warnings.subList(0, Math.min(warnings.size(), MAX_KEPT)));
    }

    /** The report of a read with nothing to remark on. */
    public static ReadReport of(long rows) {
        return new ReadReport(rows, 0, List.of(), List.of());
    }

    /** A report that holds one warning, to add to another. */
    public static ReadReport warning(String text) {
        return new ReadReport(0, 0, List.of(), List.of(text));
    }

    /** This read followed by {@code next}. */
    public ReadReport plus(ReadReport next) {
        List<String> all = List.copyOf(new LinkedHashSet<>(Lists.concat(warnings, next.warnings)));
        return new ReadReport(rows + next.rows, badRecords + next.badRecords, Lists.concat(samples, next.samples), all);
    }
}
