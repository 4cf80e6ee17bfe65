package dev.streambook.format;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Bytes;
import dev.streambook.data.Schema;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.TextInput;
import dev.streambook.spi.option.Options;

/** What happens to a record that cannot be read as the schema says. */
public enum ParseMode {
    /** It becomes a row, with null wherever a value could not be read. */
    PERMISSIVE,
    DROPMALFORMED,
    FAILFAST;

    /** The mode that the options ask for, or else Spark's default. */
    public static ParseMode of(Options options) {
        return valueOf(options.find(FormatOptions.MODE).orElse(PERMISSIVE.name()));
    }

    /** The mode for files. A bad record fails the read, unless a mode or a column for such records says otherwise. */
    public static ParseMode forFiles(Schema schema, Options options) {
        if (options.has(FormatOptions.MODE)) {
            return of(options);
        }
        return RecordProjection.corruptColumn(schema, options).isPresent() ? PERMISSIVE : FAILFAST;
    }

    /** The error that {@link #FAILFAST} raises in a function. */
    public static StreamException failure(BadRecord bad) {
        return failure("A record in " + bad.origin(), bad, "use mode=PERMISSIVE to get nulls instead.");
    }

    /** The error that {@link #FAILFAST} raises for a record in a block of a file. */
    public static StreamException failure(TextInput input, ByteBlock block, int start, int end, String reason) {
        return failure(
                "The record on line " + input.lineAt(block.offset() + start) + " of " + input.name(),
                new BadRecord(
                        input.name(), Bytes.excerpt(block.bytes(), start, end, RowCollector.SAMPLE_BYTES), reason),
                "say what a bad record should do: mode=PERMISSIVE reads nulls for what does not fit, mode=DROPMALFORMED"
                        + " drops the record, and a column _corrupt_record STRING in the schema keeps its text.");
    }

    private static StreamException failure(String subject, BadRecord bad, String advice) {
        return new StreamException(
                ErrorCondition.MALFORMED_RECORD_IN_PARSING__WITHOUT_SUGGESTION,
                subject + " cannot be read, because " + bad.reason() + ". The record is: " + bad.text()
                        + "\nCorrect it or the schema, or " + advice);
    }
}
