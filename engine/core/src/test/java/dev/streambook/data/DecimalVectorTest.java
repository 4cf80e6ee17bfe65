package dev.streambook.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.checkpoint.RowDigest;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Decimals in longs give what {@link BigDecimal} gives, or leave the work to it. */
class DecimalVectorTest {
    private final Random random = new Random(3);
    private int computed;

    @Test
    void arithmeticAndRoundingAreExactOrDeclined() {
        for (int round = 0; round < 20_000; round++) {
            BigDecimal left = number();
            BigDecimal right = number();
            int precision = 1 + random.nextInt(38);
            DecimalOf type = new DecimalOf(precision, random.nextInt(precision + 1));
            DecimalVector.of(objects(left)).ifPresent(one -> {
                check(Optional.of(one), left, type);
                DecimalVector.of(objects(right)).ifPresent(other -> {
                    check(one.plus(other, 1), left.add(right), type);
                    check(one.plus(other, -1), left.subtract(right), type);
                    check(one.times(other), left.multiply(right), type);
                });
            });
        }
        assertThat(computed).isGreaterThan(10_000);
    }

    @Test
    void aHalfRoundsAwayFromZeroAndANullStaysOne() {
        Vector values =
                Vector.of(new DecimalOf(5, 2), Arrays.asList(new BigDecimal("-1.25"), null, new BigDecimal("9.95")));
        DecimalVector exact = DecimalVector.of(values).orElseThrow();
        assertThat(Values.list(exact.fit(new DecimalOf(3, 1)).orElseThrow(), 0, 3))
                .containsExactly(new BigDecimal("-1.3"), null, new BigDecimal("10.0"));
        assertThat(exact.fit(new DecimalOf(2, 1))).isEmpty();
    }

    /** Commits store digests, so the form that a decimal happens to have must not show in one. */
    @Test
    void aDigestIsThatOfTheUnscaledBytesInEitherForm() {
        for (int round = 0; round < 5000; round++) {
            BigDecimal value = number();
            RowDigest.Value expected =
                    digest(Vector.repeat(Type.BINARY, value.unscaledValue().toByteArray(), 1));
            assertThat(digest(objects(value))).isEqualTo(expected);
            DecimalVector.of(objects(value))
                    .ifPresent(digits -> assertThat(digest(digits)).isEqualTo(expected));
        }
    }

    private void check(Optional<DecimalVector> result, BigDecimal exact, DecimalOf type) {
        result.flatMap(digits -> digits.fit(type)).ifPresent(fitted -> {
            assertThat(fitted.get(0)).as("%s as %s", exact, type).isEqualTo(Decimals.fit(exact, type));
            computed++;
        });
    }

    private BigDecimal number() {
        return BigDecimal.valueOf(
                random.nextLong() >> random.nextInt(64), random.nextInt(random.nextBoolean() ? 4 : 22));
    }

    private static Vector objects(BigDecimal value) {
        return Vector.of(new DecimalOf(38, value.scale()), List.of(value));
    }

    private static RowDigest.Value digest(Vector column) {
        RowDigest digest = new RowDigest();
        digest.add(new Chunk(List.of(column), column.size()));
        return digest.value();
    }
}
