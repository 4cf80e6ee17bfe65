package dev.streambook.exec.compile;

import dev.streambook.analyzer.streaming.StreamRules;
import dev.streambook.api.OutputMode;
import dev.streambook.connector.NullColumns;
import dev.streambook.data.Chunk;
import dev.streambook.data.Lists;
import dev.streambook.exec.Batch;
import dev.streambook.exec.BatchResult;
import dev.streambook.exec.BatchTime;
import dev.streambook.exec.MemoryBudget;
import dev.streambook.exec.Pipeline;
import dev.streambook.exec.PipelineSettings;
import dev.streambook.exec.UpdateKey;
import dev.streambook.exec.Waiting;
import dev.streambook.exec.operator.relational.Limiter;
import dev.streambook.exec.operator.stateful.EventTimeColumn;
import dev.streambook.exec.operator.stateful.StatefulOperator;
import dev.streambook.exec.operator.stateful.WatermarkObserver;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.PipelineRun;
import dev.streambook.plan.Limit;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Scan;
import dev.streambook.spi.OpenWindows;
import dev.streambook.spi.option.Options;
import dev.streambook.state.OperatorState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tree of operators for one plan, and the lists of those that have something to report. */
final class CompiledPipeline implements Pipeline {
    private final Plan plan;
    private final Optional<OutputMode> mode;
    private final PipelineSettings settings;
    private final MemoryBudget budget;
    private final Operator root;
    private final List<Scan> streamScans;
    private final List<WatermarkObserver> watermarks;

    private final List<StatefulOperator> stateful;

    private final List<Plan> statefulNodes;
    private final NullColumns parsedFields = new NullColumns(Options.NONE);
    private boolean checked;

    private @Nullable List<OperatorState> state;
    private long outputRows;
    private long lastBatchId;
    private BatchTime lastTime = new BatchTime(0, 0, 0);

    CompiledPipeline(Plan plan, Optional<OutputMode> mode, PipelineSettings settings) {
        this.plan = plan;
        this.mode = mode;
        this.settings = settings;
        budget = new MemoryBudget(settings.memoryLimit());
        PlanCompiler compiler = new PlanCompiler(mode, settings, budget);
        root = compiler.compile(CopiedDraws.align(plan));
        streamScans = compiler.streamScans();
        watermarks = compiler.watermarks();

        stateful = compiler.stateful();
        statefulNodes = compiler.statefulNodes();
    }

    @Override
    public MemoryBudget budget() {
        return budget;
    }

    @Override
    public List<Scan> streamScans() {
        return streamScans;
    }

    @Override
    public UpdateKey updateKey() {
        return UpdateKeys.of(plan, mode.orElse(OutputMode.COMPLETE), settings.zone());
    }

    @Override
    public List<OperatorState> state() {
        if (state == null) {
            List<OperatorState> described = new ArrayList<>();
            for (StatefulOperator operator : stateful) {
                described.add(new OperatorState(
                        described.size(),
                        operator.name(),
                        operator.shape(),
                        operator.retention(),
                        List.copyOf(operator.tables())));
            }
            state = List.copyOf(described);
        }
        return state;
    }

    @Override
    public BatchResult execute(Batch batch, Consumer<Chunk> output) {
        if (!checked) {
            mode.ifPresent(this::check);
            checked = true;
        }
        lastBatchId = batch.id();
        lastTime = batch.time();
        // Each run on tables is a query of its own, even where foreachBatch uses the pipeline again.
        PipelineRun run =
                PipelineRun.of(batch, settings, mode.isPresent() ? parsedFields : new NullColumns(Options.NONE));
        outputRows = 0;
        watermarks.forEach(WatermarkObserver::startBatch);
        try {
            root.run(run, chunk -> {
                outputRows += chunk.size();
                output.accept(chunk);
            });
        } catch (OutOfMemoryError error) {
            throw budget.heapFull(error);
        }

        return new BatchResult(
                outputRows,
                run.filtered().result(),
                run.unmatched().result(),
                run.late().result(),
                run.context().parsing(),
                Lists.map(watermarks, observer -> observer.eventTimes(settings.zone())),
                Lists.map(stateful, StatefulOperator::metrics),
                Map.copyOf(run.observed()));
    }

    /** Spark finds these faults only in the first batch, and so they are reported no sooner. */
    private void check(OutputMode outputMode) {
        StreamRules.checkRunnable(plan);
        for (Plan node : statefulNodes) {
            EventTimeColumn.checkUnambiguous(node, outputMode);
        }
    }

    @Override
    public boolean needsBatchWithoutData(BatchTime last, BatchTime next) {
        return stateful.stream().anyMatch(operator -> operator.needsBatchWithoutData(last, next));
    }

    @Override
    public void provisionalRows(int limit, Consumer<Chunk> output) {
        if (mode.equals(Optional.of(OutputMode.APPEND)) && !waiting().isEmpty()) {
            Limiter first = new Limiter(new Limit(plan, 0, OptionalLong.of(limit)), root, true);
            first.run(PipelineRun.preview(lastBatchId, lastTime, settings), chunk -> {
                if (chunk.size() > 0) {
                    output.accept(chunk);
                }
            });
        }
    }

    @Override
    public List<Waiting> waiting() {
        return stateful.stream()
                .flatMap(operator -> operator.waiting().stream())
                .toList();
    }

    @Override
    public List<OpenWindows.Window> openWindows(int limit) {
        return stateful.stream()
                .flatMap(operator -> operator.openWindows(limit).stream())
                .distinct()
                .sorted(Comparator.comparing(OpenWindows.Window::end).thenComparing(OpenWindows.Window::start))
                .limit(limit)
                .toList();
    }
}
