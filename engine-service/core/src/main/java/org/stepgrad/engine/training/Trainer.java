package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Workspace;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.training.Training;

/** The state of a running request: its parameters, its optimizer's memory and its place in the data. */
final class Trainer implements Recording.Observed {
    private final List<Program> programs;
    private final List<Evaluation> evaluations;
    private final @Nullable Minibatches batches;
    private final Minibatches.@Nullable Cursor cursor;
    private final NdArray[] weights;
    private final UpdateRule.State[] states;
    private final NdArray seed;
    private final Map<Program, Workspace> workspaces = new HashMap<>();
    private Program program;
    private Evaluation evaluation;
    private @Nullable NdArray[] adjoints = new NdArray[0];

    /** The programs differ only in the size of their batch: the usual one first. */
    Trainer(
            List<Program> programs,
            Parameters parameters,
            UpdateRule rule,
            @Nullable Minibatches batches,
            long randomSeed) {
        this.programs = programs;
        this.evaluations =
                programs.stream().map(each -> new Evaluation(each.graph())).toList();
        this.batches = batches;
        this.cursor = batches == null ? null : batches.start();
        this.program = programs.get(0);
        this.evaluation = evaluations.get(0);
        for (String name : parameters.declared().keySet()) {
            NdArray initial = parameters.initial(program.input(name), program, randomSeed);
            for (int i = 0; i < programs.size(); i++) {
                evaluations.get(i).set(programs.get(i).input(name), initial);
            }
        }
        this.weights = program.parameters().stream().map(evaluation::value).toArray(NdArray[]::new);
        this.states =
                Arrays.stream(weights).map(value -> rule.start(value.size())).toArray(UpdateRule.State[]::new);
        this.seed = NdArray.filled(program.graph().output().shape(), 1);
    }

    /**
     * Takes the next batch and runs both passes. Returns what is not finite, or null if all is well.
     *
     * @param kept whether the values and adjoints must outlive the step
     */
    Training.@Nullable Divergence evaluate(long step, boolean kept) {
        if (batches != null && cursor != null) {
            int[] rows = cursor.next();
            int which = rows.length == batches.plan().size() ? 0 : 1;
            program = programs.get(which);
            evaluation = evaluations.get(which);
            batches.inputs()
                    .forEach((name, whole) ->
                            evaluation.set(program.input(name), Minibatches.rows(whole.value(), rows)));
        }
        // A program's first pass computes its constant parts, which all later ones read.
        boolean repeated = workspaces.containsKey(program);
        Workspace workspace = workspaces.computeIfAbsent(program, first -> new Workspace());
        return repeated && !kept ? workspace.reusedFor(() -> bothPasses(step)) : bothPasses(step);
    }

    private Training.@Nullable Divergence bothPasses(long step) {
        List<Node> parameters = program.parameters();
        for (int i = 0; i < weights.length; i++) {
            evaluation.set(parameters.get(i), weights[i]);
        }
        for (int i = 0; i < weights.length; i++) {
            if (!weights[i].isFinite()) {
                return Divergences.ofParameter(step, parameters.get(i), weights[i]);
            }
        }
        Arrays.fill(adjoints, null);
        if (!evaluation.forward().isFinite()) {
            return Divergences.ofLoss(step, program.graph(), evaluation);
        }
        adjoints = evaluation.backward(program.plan(), seed, Evaluation.UNOBSERVED);
        for (Node parameter : parameters) {
            if (!gradient(parameter).isFinite()) {
                return Divergences.ofGradient(step, program, parameter, this::gradient);
            }
        }
        return null;
    }

    void update() {
        for (int i = 0; i < weights.length; i++) {
            weights[i] =
                    states[i].next(weights[i], gradient(program.parameters().get(i)));
        }
    }

    private NdArray gradient(Node node) {
        return Objects.requireNonNull(adjoints[node.index()]);
    }

    /** The program of the batch at hand. */
    Program program() {
        return program;
    }

    double loss() {
        return evaluation.value(program.graph().output()).get(0);
    }

    @Override
    public NdArray value(Node node) {
        return evaluation.value(node);
    }

    @Override
    public @Nullable NdArray adjoint(Node node) {
        return adjoints[node.index()];
    }

    @Override
    public NdArray whole(Node node) {
        Given whole = batches == null || node.role() != Quantity.Role.INPUT
                ? null
                : batches.inputs().get(node.id());
        return whole == null ? value(node) : whole.value();
    }
}
