package dev.streambook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessorCountIT {
    private static final int WORDS = 2000;

    @Test
    void largeBatchesGiveTheSameRowsInTheSameOrderOnAnyNumberOfProcessors(@TempDir Path input) throws IOException {
        Random random = new Random(3);
        for (String name : List.of("a.txt", "b.txt")) {
            Stream<String> lines = Stream.generate(() -> random.ints(1 + random.nextInt(20), 0, WORDS)
                    .mapToObj(word -> "w" + word)
                    .collect(Collectors.joining(" ")));
            Files.write(input.resolve(name), lines.limit(50_000).toList());
        }

        List<String> onOne = FileWordCount.run(input, "-XX:ActiveProcessorCount=1");

        assertThat(onOne).hasSize(2 * WORDS);
        assertThat(FileWordCount.run(input, "-XX:ActiveProcessorCount=2")).isEqualTo(onOne);
        assertThat(FileWordCount.run(input, "-XX:ActiveProcessorCount=6")).isEqualTo(onOne);
    }
}
