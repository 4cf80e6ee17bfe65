package dev.streambook.connector.builtin.file.text.dialect;

import dev.streambook.api.AnalysisException;
import dev.streambook.data.Kind;
import dev.streambook.data.Type;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.csv.CsvSettings;
import dev.streambook.format.value.DateSpellings;
import dev.streambook.format.value.NumberMarks;
import dev.streambook.format.value.TimePatterns;
import dev.streambook.format.value.ValueParser;
import dev.streambook.spi.option.Options;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the values of one column show of a table's decimal mark and date patterns. */
final class ValueEvidence {
    /** A value with two readings, and its file. For a date, {@code patterns} has the day first and the month first. */
    private record Doubt(String file, String text, List<String> patterns) {}

    private static final String ISO = "yyyy-MM-dd";
    private static final List<String> ISO_TIMESTAMP = List.of(ISO + " H:mm");

    private final Optional<Type> declared;
    private final NumberMarks marks;
    /** For each way in which a date is spelled here, the one or two patterns that read it. */
    private final Set<List<String>> spellings = new LinkedHashSet<>();

    private final Set<String> named = new HashSet<>();

    private boolean mayBeNumbers;
    private boolean mayBeDates;
    private boolean point;
    private boolean comma;
    private boolean grouped;
    private @Nullable Doubt doubt;

    /** A column of a declared type, or of one that is to be inferred. */
    ValueEvidence(Optional<Type> declared, NumberMarks marks) {
        this.declared = declared;
        this.marks = marks;
        this.mayBeNumbers = declared.isEmpty() || declared.get().isNumeric();
        this.mayBeDates = declared.isEmpty() || ValueParser.isTime(declared.get());
    }

    /** Whether a value could show anything. */
    boolean isCurious() {
        return mayBeNumbers || mayBeDates;
    }

    boolean mayBeDates() {
        return mayBeDates;
    }

    /** Whether it has held an ISO timestamp, beside which no pattern is settled, whatever else comes. */
    boolean rulesOutPatterns() {
        return spellings.contains(ISO_TIMESTAMP);
    }

    /** Takes note of one value. */
    void observe(String text, boolean spelledAsNumber, String file) {
        if (mayBeNumbers) {
            mayBeNumbers = declared.isPresent() || spelledAsNumber;
            if (CsvSettings.PYTHON_NUMBERS.containsKey(text)) {
                named.add(text);
            }
            observeNumber(text, file);
        }
        if (mayBeDates) {
            boolean iso = text.length() >= ISO.length() && text.charAt(4) == '-' && text.charAt(7) == '-';
            List<String> patterns = iso
                    ? List.of(ISO)
                    : (text.length() < "1/1/2024".length() ? List.of() : DateSpellings.patternsOf(text));
            mayBeDates = declared.isPresent() || (!patterns.isEmpty() && (iso || !DateSpellings.mayBeCode(text)));
            if (!patterns.isEmpty() && mayBeDates) {
                spellings.add(iso && text.length() > ISO.length() ? ISO_TIMESTAMP : patterns);
                doubt = doubt == null && !iso && DateSpellings.disagree(patterns, text)
                        ? new Doubt(file, text, patterns)
                        : doubt;
            }
        }
    }

    private void observeNumber(String text, String file) {
        boolean commaSeparated = marks == NumberMarks.PROBABLY_POINT;
        boolean hasComma = text.indexOf(',') >= 0;
        if (!hasComma && (text.indexOf('.') < 0 || (point && declared.isPresent()))) {
            return;
        }
        if (!hasComma
                && text.indexOf('.') == text.lastIndexOf('.')
                && text.length() - text.indexOf('.') != ".234".length()) {
            point |= mayBeNumbers && Character.isDigit(text.charAt(text.length() - 1));
            return;
        }
        boolean fitsPoint = NumberMarks.fitsPoint(text);
        boolean fitsComma = NumberMarks.fitsComma(text);
        // Where commas separate, "1,2" in a column of unknown type is a list.
        mayBeNumbers &= declared.isPresent() || fitsPoint || (fitsComma && !commaSeparated);
        point |= fitsPoint && !fitsComma;
        comma |= fitsComma && !fitsPoint && (hasComma || !commaSeparated);
        grouped |= fitsPoint && hasComma;
        doubt = doubt == null && marks.leavesInDoubt(text) ? new Doubt(file, text, List.of()) : doubt;
    }

    /** The options that the columns settle together, or an error if a value is left with two readings. */
    static Options settle(List<ValueEvidence> columns, Options given) {
        Options settled = Options.NONE;
        Optional<Doubt> doubt = unresolved(columns, given);
        if (doubt.isPresent()) {
            throw refusal(doubt.get(), columns);
        }
        boolean point = any(columns, column -> column.mayBeNumbers && column.point);
        boolean comma = any(columns, column -> column.mayBeNumbers && column.comma);
        boolean saysMore = comma
                || any(columns, column -> column.mayBeNumbers && (column.grouped || column.marks == NumberMarks.OPEN));
        if (point != comma && saysMore) {
            settled = settled.with(FormatOptions.LOCALE.name(), comma ? "de-DE" : "en-US");
        }
        for (ValueEvidence column : columns) {
            for (String text : column.mayBeNumbers ? column.named : Set.<String>of()) {
                settled = settled.with(
                        Objects.requireNonNull(CsvSettings.PYTHON_NUMBERS.get(text))
                                .name(),
                        text);
            }
        }
        boolean dayFirst = provesOrder(columns, "d");
        boolean monthFirst = provesOrder(columns, "M");
        for (Kind kind : List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ)) {
            // Longer patterns go first, so that none is cut short by its own beginning.
            Set<String> patterns = new TreeSet<>(Comparator.reverseOrder());
            boolean open = false;
            for (ValueEvidence column : columns) {
                for (List<String> spelling : column.dateKind() == kind ? column.spellings : Set.<List<String>>of()) {
                    open |= (spelling.size() > 1 && dayFirst == monthFirst)
                            || (dayFirst && monthFirst)
                            || spelling.get(0).startsWith(ISO + " ");
                    patterns.add(spelling.get(spelling.size() > 1 && monthFirst ? 1 : 0));
                }
            }
            if (!open && !Set.of(ISO).containsAll(patterns)) {
                String pattern = String.join("][", patterns);
                settled = settled.with(
                        TimePatterns.optionFor(kind).name(), patterns.size() > 1 ? "[" + pattern + "]" : pattern);
            }
        }
        return settled;
    }

    /** Whether a value has two readings that no other value has decided between. */
    static boolean isInDoubt(List<ValueEvidence> columns, Options given) {
        return unresolved(columns, given).isPresent();
    }

    private static Optional<Doubt> unresolved(List<ValueEvidence> columns, Options given) {
        boolean markShown = any(columns, column -> column.mayBeNumbers && (column.point || column.comma));
        boolean orderShown = provesOrder(columns, "d") || provesOrder(columns, "M");
        for (ValueEvidence column : columns) {
            Doubt doubt = column.doubt;
            if (doubt != null
                    && (doubt.patterns().isEmpty()
                            ? column.mayBeNumbers && !markShown
                            : column.mayBeDates
                                    && !orderShown
                                    && !given.has(TimePatterns.optionFor(column.dateKind())))) {
                return Optional.of(doubt);
            }
        }
        return Optional.empty();
    }

    private static AnalysisException refusal(Doubt doubt, List<ValueEvidence> columns) {
        if (doubt.patterns().isEmpty()) {
            return FormatOptions.ambiguous(
                    doubt.file(),
                    "the mark in '" + doubt.text() + "' may start a fraction or group thousands",
                    NumberMarks.POINT_READING,
                    NumberMarks.COMMA_READING);
        }
        Options dayFirst = Options.NONE;
        Options monthFirst = Options.NONE;
        for (ValueEvidence column : columns) {
            if (column.mayBeDates
                    && column.doubt != null
                    && !column.doubt.patterns().isEmpty()) {
                String option = TimePatterns.optionFor(column.dateKind()).name();
                dayFirst = dayFirst.with(option, column.doubt.patterns().get(0));
                monthFirst = monthFirst.with(option, column.doubt.patterns().get(1));
            }
        }
        return FormatOptions.ambiguous(
                doubt.file(),
                "'" + doubt.text() + "' may have the day or the month first",
                FormatOptions.toPaste(dayFirst) + " (the day first)",
                FormatOptions.toPaste(monthFirst) + " (the month first)");
    }

    /** Whether a date that could have either order in front can only start with this letter of a pattern. */
    private static boolean provesOrder(List<ValueEvidence> columns, String letter) {
        return any(
                columns,
                column -> column.mayBeDates
                        && column.spellings.stream()
                                .anyMatch(patterns ->
                                        patterns.size() == 1 && patterns.get(0).matches(letter + "[/-][dM][/-].*")));
    }

    private Kind dateKind() {
        if (!mayBeDates || declared.isPresent()) {
            return mayBeDates ? declared.orElseThrow().kind() : Kind.STRING;
        }
        return spellings.stream().anyMatch(patterns -> DateSpellings.hasTime(patterns.get(0)))
                ? Kind.TIMESTAMP
                : Kind.DATE;
    }

    private static boolean any(List<ValueEvidence> columns, Predicate<ValueEvidence> test) {
        return columns.stream().anyMatch(test);
    }
}
