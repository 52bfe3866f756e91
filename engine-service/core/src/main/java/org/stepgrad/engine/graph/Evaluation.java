package org.stepgrad.engine.graph;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** The values of one graph. Change some inputs and run it again: only what depends on them is recomputed. */
public final class Evaluation {
    /** Watches a backward pass. */
    public interface Observer {
        /** A rule was evaluated in a frame. */
        default void contributed(BackwardPlan.Stage stage, BackwardPlan.Edge edge, Frame frame, NdArray contribution) {}

        /** An operation has sent all its contributions; {@code sums} gives what each target has received so far. */
        default void finished(BackwardPlan.Stage stage, Function<Node, NdArray> sums) {}
    }

    /** Watches nothing. */
    public static final Observer UNOBSERVED = new Observer() {};

    private final Graph graph;
    private final NdArray[] values;
    private final boolean[] changed;

    public Evaluation(Graph graph) {
        this.graph = graph;
        this.values = new NdArray[graph.nodes().size()];
        this.changed = new boolean[values.length];
        for (Node node : graph.nodes()) {
            if (!node.isComputed()) {
                set(node, node.given());
            }
        }
    }

    /** Replaces a value by another of its shape. */
    public void set(Node node, NdArray value) {
        values[node.index()] = value;
        changed[node.index()] = true;
    }

    public NdArray value(Node node) {
        return values[node.index()];
    }

    /** Brings every value up to date and returns the output's. */
    public NdArray forward() {
        return forward(node -> false);
    }

    /** As {@link #forward()}, leaving some nodes at the values that they have. */
    public NdArray forward(Predicate<Node> held) {
        for (Node node : graph.operations()) {
            if (isStale(node) && !held.test(node)) {
                try {
                    set(node, node.operation().forward().evaluate(new Frame(operands(node), null, null)));
                } catch (Refusal refusal) {
                    throw node.located(refusal);
                }
            }
        }
        Arrays.fill(changed, false);
        return value(graph.output());
    }

    private boolean isStale(Node node) {
        for (Node operand : node.operands()) {
            if (changed[operand.index()]) {
                return true;
            }
        }
        return values[node.index()] == null;
    }

    private NdArray[] operands(Node node) {
        NdArray[] operands = new NdArray[node.operands().size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = value(node.operands().get(i));
        }
        return operands;
    }

    /** What an operation's rules are evaluated at, given its incoming adjoint. */
    public Frame frame(Node node, @Nullable NdArray incoming) {
        return new Frame(operands(node), value(node), incoming);
    }

    /** Every adjoint by node index; null where there is no gradient. */
    public @Nullable NdArray[] backward(BackwardPlan plan, NdArray seed, Observer observer) {
        @Nullable NdArray[] adjoints = new NdArray[values.length];
        adjoints[graph.output().index()] = seed;
        for (BackwardPlan.Stage stage : plan.stages()) {
            Frame frame = frame(stage.through(), adjoints[stage.through().index()]);
            for (BackwardPlan.Edge edge : stage.edges()) {
                NdArray contribution = edge.rule().contribution().evaluate(frame);
                NdArray sofar = adjoints[edge.target().index()];
                adjoints[edge.target().index()] = sofar == null ? contribution : Algebra.add(sofar, contribution);
                observer.contributed(stage, edge, frame, contribution);
            }
            observer.finished(stage, node -> Objects.requireNonNull(adjoints[node.index()]));
        }
        return adjoints;
    }
}
