package org.stepgrad.engine.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;

/** Writes the steps down as the passes run. */
final class Recorder implements Evaluation.Observer {
    private final Graph graph;
    private final Evaluation evaluation;
    private final Notes notes;
    private final List<Step> steps;
    // By the index of the operation.
    private final List<List<String>> operandIds;
    // By the index of the node: the steps that have contributed to an adjoint that is not yet recorded.
    private final List<@Nullable List<Integer>> received;
    private @Nullable BackwardPlan plan;
    private @Nullable NdArray[] adjoints;
    private @Nullable Set<String> ids;
    private String objective = "";

    Recorder(Graph graph, Evaluation evaluation, boolean backward) {
        this.graph = graph;
        this.steps = new ArrayList<>(4 * graph.nodes().size());
        this.evaluation = evaluation;
        this.operandIds = new ArrayList<>(Collections.nCopies(graph.nodes().size(), List.of()));
        this.received = new ArrayList<>(Collections.nCopies(graph.nodes().size(), null));
        this.notes = new Notes(graph, backward);
        this.adjoints = new NdArray[graph.nodes().size()];
    }

    boolean isTaken(String name) {
        if (ids == null) {
            ids = graph.nodes().stream().map(Node::id).collect(Collectors.toSet());
        }
        return ids.contains(name) || name.equals(objective);
    }

    void add(Step step) {
        steps.add(step);
    }

    @Nullable
    NdArray adjoint(Node node) {
        return adjoints[node.index()];
    }

    void forward() {
        evaluation.forward();
        for (Node node : graph.operations()) {
            String[] operands = new String[node.operands().size()];
            Arrays.setAll(operands, i -> node.operands().get(i).id());
            List<String> named = List.of(operands);
            operandIds.set(node.index(), named);
            Frame frame = evaluation.frame(node, null);
            notes.forward(node, frame, steps.size());
            add(new Step.Forward(
                    node.definition().title(),
                    node.id(),
                    named,
                    formulas(node, frame).of(node.operation().forward()),
                    node.span()));
        }
        add(new Step.Output("Output", graph.output().id()));
    }

    private Formulas formulas(Node node, Frame frame) {
        return new Formulas(operandIds.get(node.index()), node.id(), frame, this::isTaken);
    }

    void backward(BackwardPlan backward, NdArray seed, Step.Seed.Source source) {
        plan = backward;
        objective = source == Step.Seed.Source.UNIT
                ? graph.output().id()
                : Stream.of("L", "J")
                        .filter(name -> !isTaken(name))
                        .findFirst()
                        .orElseGet(() -> Formulas.free("L", this::isTaken));
        add(new Step.Seed("Seed", graph.output().id(), source, objective));
        adjoints = evaluation.backward(backward, seed, this);
    }

    @Override
    public void contributed(BackwardPlan.Stage stage, BackwardPlan.Edge edge, Frame frame, NdArray contribution) {
        Node through = stage.through();
        if (edge.occurrence() == stage.edges().get(0).occurrence()) {
            notes.kink(through, frame, steps.size());
        }
        notes.contributed(through, edge.target(), frame, contribution, steps.size());
        List<Integer> sofar = received.get(edge.target().index());
        if (sofar == null) {
            sofar = new ArrayList<>(2);
            received.set(edge.target().index(), sofar);
        }
        sofar.add(steps.size());
        Formulas formulas = formulas(through, frame);
        Term local = edge.rule().local();
        add(new Step.Backward(
                "Backpropagate",
                through.id(),
                edge.occurrence(),
                edge.target().id(),
                local == null ? null : formulas.shared(local),
                local == null ? null : local.evaluate(frame),
                formulas.of(edge.rule().contribution()),
                formulas.parts(),
                contribution));
    }

    @Override
    public void finished(BackwardPlan.Stage stage, Function<Node, NdArray> sums) {
        for (BackwardPlan.Edge edge : stage.edges()) {
            Node target = edge.target();
            List<Integer> contributions = received.get(target.index());
            if (contributions != null
                    && contributions.size() == Objects.requireNonNull(plan).contributions(target)) {
                received.set(target.index(), null);
                if (contributions.size() > 1) {
                    notes.accumulated(target, sums.apply(target), steps.size());
                    add(new Step.Accumulate("Accumulate", target.id(), List.copyOf(contributions)));
                }
                add(new Step.Adjoint("Adjoint", target.id()));
            }
        }
    }

    Computation document(Mode mode) {
        List<Quantity> quantities = new ArrayList<>(graph.nodes().size());
        for (Node node : graph.nodes()) {
            quantities.add(new Quantity(node.id(), node.role(), evaluation.value(node), adjoint(node)));
        }
        return new Computation(Computation.VERSION, mode, graph.output().id(), quantities, steps, notes.all());
    }
}
