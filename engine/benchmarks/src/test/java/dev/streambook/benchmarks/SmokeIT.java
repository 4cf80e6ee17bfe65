package dev.streambook.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.benchmarks.contender.AuctionContender;
import dev.streambook.benchmarks.contender.AuctionQuery;
import dev.streambook.benchmarks.contender.DuckContender;
import dev.streambook.benchmarks.contender.HandWrittenLoop;
import dev.streambook.benchmarks.contender.InterleavedRun;
import dev.streambook.benchmarks.contender.Measurement;
import dev.streambook.benchmarks.contender.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs every workload once, on a little input, so that the benchmarks cannot rot. It judges answers, never times. */
class SmokeIT {
    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource(Workload.class)
    void streambookTheLoopAndDuckDbAgree(Workload workload) throws IOException {
        ContenderProcess track = new ContenderProcess(new Inputs(directory, 200), Duration.ZERO);
        String answer = track.streambook(workload, "discard").text("answer");
        assertThat(answer).matches("[1-9]\\d+ keys.*");
        assertThat(track.peer(HandWrittenLoop.class, workload).text("answer")).isEqualTo(answer);
        assertThat(track.peer(DuckContender.class, workload).text("answer")).isEqualTo(answer);
    }

    @ParameterizedTest
    @EnumSource(AuctionQuery.class)
    void anAuctionQueryGivesRowsAndTheSameOnesInEachRun(AuctionQuery query) throws Exception {
        Path data = new Inputs(directory, 2000).of(query.crowd());
        AuctionContender contender =
                new AuctionContender(new Measurement(query.name(), data, directory, Duration.ZERO));
        contender.run();
        String answer = contender.answer();
        contender.run();
        assertThat(answer).matches("[1-9]\\d* rows.*").isEqualTo(contender.answer());
    }

    @Test
    void streambookAndTheLoopAgreeWhenTheyTakeTurns() throws IOException {
        Figures turns = new ContenderProcess(new Inputs(directory, 200), Duration.ZERO)
                .own(InterleavedRun.class, List.of(), Workload.SMALL);
        assertThat(turns.of("loop").text("answer")).matches("[1-9]\\d+ keys.*").isEqualTo(turns.text("answer"));
    }
}
