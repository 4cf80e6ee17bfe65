package dev.streambook.function.builtin.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.function.Argument;
import dev.streambook.function.aggregate.Accumulator;
import dev.streambook.function.aggregate.AggregateFunction;
import dev.streambook.function.builtin.FunctionRegistry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sets share their copies of a text, and each still holds just its own. */
class TextSetsTest {
    private static final int GROUPS = 40;
    private static final int ROWS = 1000;

    private final Accumulator sets = ((AggregateFunction) new FunctionRegistry().lookup("collect_set"))
            .bind(List.of(Argument.varying(Type.STRING, true)), List.of())
            .newAccumulator();

    @ParameterizedTest
    @ValueSource(ints = {3, 500, 100_000})
    void setsThatGrowMergeAndGoAreThoseOfJava(int texts) {
        Random random = new Random(texts);
        List<Set<String>> expected =
                Stream.<Set<String>>generate(LinkedHashSet::new).limit(GROUPS).toList();
        sets.reserve(GROUPS);

        for (int round = 0; round < 60; round++) {
            int[] groups = random.ints(ROWS, 0, GROUPS).toArray();
            List<String> values = new ArrayList<>();
            for (int group : groups) {
                // Texts of an earlier round fall out of use, and their handles serve others.
                String text = random.nextInt(20) == 0 ? null : "text " + (round / 10 + random.nextInt(texts));
                values.add(text);
                if (text != null) {
                    expected.get(group).add(text);
                }
            }
            sets.add(groups, ROWS, new Vector[] {Vector.of(Type.STRING, values)});

            int absorbed = random.nextInt(GROUPS);
            int heir = (absorbed + 1) % GROUPS;
            sets.merge(new int[] {heir}, 1, sets.state(new int[] {absorbed}, 1));
            expected.get(heir).addAll(expected.get(absorbed));
            for (int group : round % 25 == 24 ? IntStream.range(1, GROUPS).toArray() : new int[] {absorbed}) {
                sets.clear(group);
                expected.get(group).clear();
            }

            Vector results = sets.result(IntStream.range(0, GROUPS).toArray(), GROUPS);
            for (int group = 0; group < GROUPS; group++) {
                assertThat(results.get(group)).isEqualTo(List.copyOf(expected.get(group)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"100, true", "101, false"})
    void aShortTextThatManySetsHoldTakesItsRoomOnce(int length, boolean shared) {
        sets.reserve(ROWS);

        sets.add(IntStream.range(0, ROWS).toArray(), ROWS, new Vector[] {
            Vector.repeat(Type.STRING, "x".repeat(length), ROWS)
        });

        // A set with one item takes about a hundred bytes by itself.
        assertThat(sets.sizeInBytes() / ROWS < 100 + length / 2).isEqualTo(shared);
    }
}
