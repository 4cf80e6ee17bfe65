package dev.streambook.benchmarks.contender;

import java.util.List;

/**
 * Streambook and the hand-written loop, run by run in one JVM. A machine's speed drifts from second to second, which
 * shows most in a small batch, and taking turns gives both the same drift.
 */
public final class Turns {
    private record Turn(double ours, double loop) {}

    private Turns() {}

    public static void main(String[] args) throws Exception {
        Heat heat = Heat.of(args);
        SqlContender ours = new SqlContender(heat);
        HandContender loop = new HandContender(heat);
        List<Turn> turns = heat.warmRuns(() -> new Turn(ours.run(), loop.run()));
        Heat.report("millis", Heat.median(turns.stream().map(Turn::ours).toList()));
        Heat.report("answer", ours.answer());
        Heat.report("loop.millis", Heat.median(turns.stream().map(Turn::loop).toList()));
        Heat.report("loop.answer", loop.answer());
        System.exit(0);
    }
}
