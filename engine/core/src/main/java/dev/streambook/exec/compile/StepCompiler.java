package dev.streambook.exec.compile;

import dev.streambook.connector.BoundedTable;
import dev.streambook.data.Lists;
import dev.streambook.data.Schema;
import dev.streambook.exec.operator.relational.Generator;
import dev.streambook.exec.operator.relational.RowOperators;
import dev.streambook.exec.operator.stateful.WatermarkObserver;
import dev.streambook.exec.runtime.Operator;
import dev.streambook.exec.runtime.SharedSteps;
import dev.streambook.exec.runtime.Step;
import dev.streambook.exec.runtime.StepChain;
import dev.streambook.function.CostlyKernel;
import dev.streambook.plan.Expand;
import dev.streambook.plan.Filter;
import dev.streambook.plan.Generate;
import dev.streambook.plan.LocalRows;
import dev.streambook.plan.Plan;
import dev.streambook.plan.Project;
import dev.streambook.plan.Scan;
import dev.streambook.plan.Watermark;
import dev.streambook.plan.expression.Attribute;
import dev.streambook.plan.expression.Call;
import dev.streambook.plan.expression.Expression;
import dev.streambook.plan.expression.Expressions;
import dev.streambook.plan.expression.LambdaCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Compiles the nodes that treat each row on its own into the steps of a {@link StepChain}. */
final class StepCompiler {
    private final Function<Plan, Operator> otherNodes;
    private final UnaryOperator<Project> prepare;
    private final List<WatermarkObserver> watermarks = new ArrayList<>();
    private final Set<Attribute> addedColumns = new HashSet<>();

    /** {@code prepare} may put a projection that gives the same rows in the place of one. */
    StepCompiler(Function<Plan, Operator> otherNodes, UnaryOperator<Project> prepare) {
        this.prepare = prepare;
        this.otherNodes = otherNodes;
    }

    List<WatermarkObserver> watermarks() {
        return List.copyOf(watermarks);
    }

    StepChain compile(Plan plan) {
        if (plan instanceof Project project) {
            SharedCalls calls = new SharedCalls(project);
            Optional<Plan> sharing = calls.rewrite();
            addedColumns.addAll(calls.columns());
            return sharing.map(this::compile).orElseGet(() -> project(prepare.apply(project)));
        } else if (plan instanceof Filter filter) {
            Schema shown = shown(filter);
            return then(compile(filter.input()), filter, () -> RowOperators.filter(filter, shown));
        } else if (plan instanceof Generate generate) {
            return generate(generate, generate.input().output());
        } else if (plan instanceof Expand expand) {
            return then(compile(expand.input()), expand, () -> RowOperators.expand(expand));
        } else if (plan instanceof Watermark watermark) {
            return watermark(watermark);
        }
        boolean keepsChunks = plan instanceof LocalRows
                || (plan instanceof Scan scan && scan.table() instanceof BoundedTable table && table.keepsChunks());
        return new StepChain(otherNodes.apply(plan), keepsChunks, List.of());
    }

    /**
     * Compiles a whole query. Its last steps are shared among threads if they cost more than the copies that this takes.
     * Steps further down are not, since where their chunks end could then change which row gets which random number.
     */
    Operator compileQuery(Plan plan) {
        StepChain chain = compile(plan);
        return !chain.steps().isEmpty() && hasCostlyStep(plan) ? new SharedSteps(chain) : chain.onOneThread();
    }

    private static boolean hasCostlyStep(Plan plan) {
        boolean isStep = plan instanceof Project
                || plan instanceof Filter
                || plan instanceof Generate
                || plan instanceof Expand
                || plan instanceof Watermark;
        return isStep
                && (plan.expressions().stream().anyMatch(StepCompiler::isCostly)
                        || hasCostlyStep(plan.inputs().get(0)));
    }

    private static boolean isCostly(Expression expression) {
        return expression.anyMatch(part -> part instanceof LambdaCall
                || (part instanceof Call call && call.function().kernel() instanceof CostlyKernel));
    }

    private StepChain project(Project project) {
        if (!(project.input() instanceof Generate generate)) {
            List<Attribute> columns = project.input().output();
            return then(compile(project.input()), project, () -> RowOperators.project(project, columns));
        }
        // A generator need not repeat a column, such as the line of a word, that the projection then drops.
        Set<Attribute> read = new HashSet<>();
        for (Project.Item item : project.items()) {
            read.addAll(item.expression().references());
        }
        List<Attribute> repeated = new ArrayList<>(generate.input().output());
        repeated.retainAll(read);
        List<Attribute> columns = Lists.concat(repeated, generate.generated());
        return then(generate(generate, repeated), project, () -> RowOperators.project(project, columns));
    }

    private StepChain generate(Generate generate, List<Attribute> repeated) {
        return then(compile(generate.input()), generate, () -> new Generator(generate, repeated));
    }

    private StepChain watermark(Watermark watermark) {
        StepChain input = compile(watermark.input());
        WatermarkObserver observer = new WatermarkObserver(watermark, shown(watermark));
        watermarks.add(observer);
        return input.then(() -> observer);
    }

    /** The columns of a row that a report quotes: those that the user's plan has at this node. */
    private Schema shown(Plan node) {
        List<Attribute> columns = new ArrayList<>(node.output());
        columns.removeAll(addedColumns);
        return Attribute.schemaOf(columns);
    }

    /**
     * Random numbers and the user's code must meet the rows in order, on the query's thread, and so must all before.
     * A step that reads the batch's clock is not pure either, so it stays there too.
     */
    private static StepChain then(StepChain input, Plan node, Supplier<Step> step) {
        StepChain feed = input.then(step);
        return node.expressions().stream().allMatch(Expressions::isPure) ? feed : StepChain.of(feed.onOneThread());
    }
}
