package dev.streambook.analyzer;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.IntervalOf;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.time.IntervalText;
import dev.streambook.function.BoundFunction;
import dev.streambook.function.EvalContext;
import dev.streambook.function.TimeWords;
import dev.streambook.function.VectorKernel;
import dev.streambook.plan.expression.Literal;
import dev.streambook.sql.syntax.Term;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the text of {@code DATE '...'}, {@code TIMESTAMP '...'} and {@code INTERVAL '...' DAY TO HOUR}. */
final class TypedLiterals {
    private TypedLiterals() {}

    /** A word such as {@code 'today'}, and the day of a time alone, are fixed at {@code nowMicros}. */
    static Literal read(Term.TypedText typed, ZoneId zone, LongSupplier nowMicros) {
        Type type = typed.type();
        if (type instanceof IntervalOf interval) {
            return new Literal(
                    IntervalText.parse(typed.text(), interval).orElseThrow(() -> invalid(typed, interval)), type);
        }
        try {
            boolean namesNoZone = type == Type.TIMESTAMP
                    && !Objects.equals(time(typed, ZoneOffset.UTC, nowMicros), time(typed, ZoneOffset.MAX, nowMicros));
            return new Literal(time(typed, zone, nowMicros), type, namesNoZone ? zone : null);
        } catch (StreamException e) {
            throw new AnalysisException(
                    ErrorCondition.INVALID_TYPED_LITERAL,
                    "'" + typed.text() + "' is not a " + type.sql() + ". Write one like '2024-01-31"
                            + (type == Type.DATE ? "'." : " 12:30:00'."));
        }
    }

    private static @Nullable Object time(Term.TypedText typed, ZoneId zone, LongSupplier nowMicros) {
        VectorKernel kernel = TimeWords.bind(typed.text(), typed.type())
                .map(BoundFunction::kernel)
                .orElseGet(() -> VectorKernel.cast(Type.STRING, typed.type(), false));
        Vector[] text = {Vector.repeat(Type.STRING, typed.text(), 1)};
        return kernel.apply(text, 1, EvalContext.standalone(zone, nowMicros)).get(0);
    }

    private static AnalysisException invalid(Term.TypedText typed, IntervalOf type) {
        long example = type.start().size() + type.end().size();
        return new AnalysisException(
                type.start().countsMonths()
                        ? ErrorCondition.INVALID_INTERVAL_FORMAT__UNMATCHED_FORMAT_STRING
                        : ErrorCondition.INVALID_INTERVAL_FORMAT__UNMATCHED_FORMAT_STRING_WITH_NOTICE,
                "'" + typed.text() + "' does not fit this interval's fields. Write it like "
                        + IntervalText.format(example, type) + ".");
    }
}
