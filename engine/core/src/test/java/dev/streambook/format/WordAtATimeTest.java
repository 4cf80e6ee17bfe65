package dev.streambook.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.data.Bytes;
import dev.streambook.data.Kind;
import dev.streambook.format.value.NumberParser;
import java.math.BigInteger;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Code that takes eight bytes at a step must agree with code that takes one. */
class WordAtATimeTest {
    private final Random random = new Random(1);

    @Test
    void aSearchFindsTheFirstMatchAmongAnyBytes() {
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = new byte[random.nextInt(40)];
            random.nextBytes(bytes);
            byte first = (byte) random.nextInt();
            byte second = bytes.length == 0 ? first : bytes[random.nextInt(bytes.length)];
            int start = random.nextInt(bytes.length + 1);
            IntPredicate matches = at -> bytes[at] == first || bytes[at] == second;

            assertThat(Bytes.indexOf(bytes, start, bytes.length, first, second))
                    .isEqualTo(firstFrom(start, bytes, matches));
            assertThat(Bytes.indexOfOrControl(bytes, start, bytes.length, first, second))
                    .isEqualTo(firstFrom(start, bytes, matches.or(at -> (bytes[at] & 0xff) < ' ')));
        }
    }

    private static int firstFrom(int start, byte[] bytes, IntPredicate matches) {
        return IntStream.range(start, bytes.length).filter(matches).findFirst().orElse(bytes.length);
    }

    @Test
    void aWholeNumberEndsWhereItsRangeDoes() {
        NumberParser parser = new NumberParser();
        byte[] digits = "1234567890123456789012".getBytes(ISO_8859_1);
        for (int end = 1; end < 19; end++) {
            assertThat(parser.parseWhole(digits, 0, end, Kind.LONG)).isTrue();
            assertThat(parser.whole()).isEqualTo(Long.parseLong(new String(digits, 0, end, ISO_8859_1)));
        }
    }

    @Test
    void aWholeNumberIsReadExactlyOrRefused() {
        NumberParser parser = new NumberParser();
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = new byte[1 + random.nextInt(21)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) (random.nextInt(30) == 0 ? random.nextInt() : '0' + random.nextInt(10));
            }
            bytes[0] = random.nextInt(4) == 0 ? (byte) '-' : bytes[0];
            String text = new String(bytes, ISO_8859_1);
            boolean fits = text.matches("[-+]?[0-9]+") && new BigInteger(text).bitLength() < Long.SIZE;

            assertThat(parser.parseWhole(bytes, 0, bytes.length, Kind.LONG))
                    .as(text)
                    .isEqualTo(fits);
            if (fits) {
                assertThat(parser.whole()).isEqualTo(Long.parseLong(text));
            }
        }
    }
}
