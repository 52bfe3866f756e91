package org.stepgrad.engine.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.compile.Compiler;
import org.stepgrad.engine.compile.Suggestions;
import org.stepgrad.engine.formula.Cost;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Step;

/** A request that has been read and found within the limits. Nothing is evaluated until it runs. */
public final class Explanation {
    // So many scalar quantities and operand occurrences stay below these, even with the longest names and rules.
    private static final int FEW_NUMBERS = 200;
    private static final long FEW_NUMBERS_BYTES = 8 << 20;
    private static final long FEW_NUMBERS_WORK = 1_000_000;

    private final Graph graph;
    private final @Nullable BackwardPlan plan;
    private final List<Node> differentiated;
    private final @Nullable Given seed;
    private final @Nullable Double learningRate;
    private final boolean check;
    private final long work;

    public Explanation(ExplainRequest request, Limits limits) {
        Inputs inputs = new Inputs(limits);
        this.graph = Compiler.compile(
                Objects.requireNonNullElse(request.expression(), ""), inputs.read(request.inputs()), limits);
        boolean backward = request.mode() != Mode.FORWARD;
        BackwardPlan planned = backward ? new BackwardPlan(graph, chosen(request.wrt())) : null;
        this.plan = planned;
        this.differentiated = new ArrayList<>(graph.inputs());
        differentiated.removeIf(input -> planned == null || planned.contributions(input) == 0);
        this.seed = backward ? seed(inputs, request.seed(), graph.output()) : null;
        this.learningRate = backward ? request.learningRate() : null;
        this.check = backward && Boolean.TRUE.equals(request.check());
        if (learningRate != null && !(learningRate > 0 && Double.isFinite(learningRate))) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The learning rate must be a number above 0.");
        }
        this.work = !check && isSurelyWithin(limits) ? FEW_NUMBERS_WORK : checkedWork(limits);
    }

    private List<Node> chosen(@Nullable List<String> wrt) {
        if (wrt == null) {
            return graph.inputs();
        }
        Map<String, Node> byName = new LinkedHashMap<>();
        graph.inputs().forEach(input -> byName.put(Names.key(input.id()), input));
        List<Node> chosen = wrt.stream()
                .flatMap(names -> Arrays.stream(String.valueOf(names).split("[,;\\s]+", -1)))
                .filter(name -> !name.isEmpty())
                .map(name -> {
                    Node input = byName.get(Names.key(name));
                    if (input == null) {
                        String meant =
                                name.length() > Names.LONGEST ? null : Suggestions.closest(name, byName.keySet());
                        throw new Refusal(
                                Refusal.UNKNOWN_NAME,
                                "wrt names " + Refusal.quoted(name) + ", which is not an input. "
                                        + (meant != null
                                                ? "Did you mean " + meant + "?"
                                                : "The inputs are " + Refusal.quoted(String.join(", ", byName.keySet()))
                                                        + "."));
                    }
                    return input;
                })
                .toList();
        return chosen.isEmpty() ? graph.inputs() : chosen;
    }

    private static @Nullable Given seed(Inputs inputs, @Nullable Object written, Node output) {
        if (written == null || (written instanceof String text && text.isBlank())) {
            return null;
        }
        Given seed = inputs.value("seed", written);
        if (!seed.shape().equals(output.shape())
                && (seed.shape().size() > 1 || output.shape().size() > 1)) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "The seed has shape " + seed.shape() + ", but must have the shape of the output " + output.id()
                            + ", which is " + output.shape() + ".");
        }
        return seed;
    }

    /** A classroom's few single numbers need no estimate, which would take a tenth of the engine's time. */
    private boolean isSurelyWithin(Limits limits) {
        int mentions = 0;
        for (Node node : graph.nodes()) {
            mentions += 1 + node.operands().size();
            if (mentions > FEW_NUMBERS || !node.shape().isScalar()) {
                return false;
            }
        }
        return limits.documentBytes() >= FEW_NUMBERS_BYTES && limits.work() >= FEW_NUMBERS_WORK;
    }

    private long checkedWork(Limits limits) {

        Cost forward = graph.forwardCost();
        Cost backward = plan == null ? new Cost() : plan.cost();
        long bytes = DocumentSize.of(graph, plan, (check ? 1 : 0) + (learningRate == null ? 0 : 1));
        if (bytes > limits.documentBytes() || backward.largest() > 4L * limits.tensorElements()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "The steps of this computation would hold too many numbers: a document may take "
                            + (limits.documentBytes() >> 20)
                            + " MB. Use smaller tensors or fewer steps, or differentiate fewer inputs.");
        }
        double passes = (learningRate == null ? 1 : 2)
                + (check
                        ? (double) GradientCheck.PASSES
                                * differentiated.stream()
                                        .mapToLong(input -> input.shape().size())
                                        .sum()
                        : 0);
        // Each pass of a check also copies an input and compares the output.
        double total = passes
                        * (forward.work()
                                + (check
                                        ? graph.nodes().stream()
                                                .mapToDouble(node -> 4.0
                                                        + (double) node.shape().size())
                                                .sum()
                                        : 0))
                + 2.0 * backward.work();
        if (total > limits.work()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "This would take more than " + limits.work() + " arithmetic operations. Use smaller tensors"
                            + (check ? ", or check fewer inputs: each element takes forward passes of its own." : "."));
        }
        return (long) total + DocumentSize.work(bytes);
    }

    public Graph graph() {
        return graph;
    }

    /** The backward pass; null in forward mode. */
    public @Nullable BackwardPlan plan() {
        return plan;
    }

    /** The output's incoming adjoint. */
    public NdArray seed() {
        return seed == null
                ? NdArray.filled(graph.output().shape(), 1)
                : seed.value().reshaped(graph.output().shape());
    }

    /** An estimate from shapes of what {@link #run()} takes, in multiplications: about a nanosecond each. */
    public long work() {
        return work;
    }

    public Computation run() {
        Recorder recorder = new Recorder(graph, new Evaluation(graph), plan != null);
        recorder.forward();
        if (plan == null) {
            return recorder.document(Mode.FORWARD);
        }
        recorder.backward(
                plan,
                seed(),
                seed != null
                        ? Step.Seed.Source.GIVEN
                        : graph.output().shape().isScalar() ? Step.Seed.Source.UNIT : Step.Seed.Source.ONES);
        if (check) {
            GradientCheck differences = new GradientCheck(graph, seed());
            differentiated.forEach(
                    input -> recorder.add(differences.of(input, Objects.requireNonNull(recorder.adjoint(input)))));
        }
        if (learningRate != null) {
            Descent.record(graph, differentiated, learningRate, recorder);
        }
        return recorder.document(Mode.FORWARD_BACKWARD);
    }
}
