package org.stepgrad.engine.training;

import java.util.function.Function;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.training.Training;

/** Says where a run first met a NaN or an infinity. */
final class Divergences {
    private static final String ADVICE = " A smaller learning rate or scaled inputs may help.";

    private Divergences() {}

    static Training.Divergence ofParameter(long step, Node parameter, NdArray value) {
        return stopped(
                step,
                parameter,
                step == 0
                        ? "the parameter " + parameter.id() + " starts with " + kind(value) + "."
                        : "the last update left " + kind(value) + " in " + parameter.id() + "." + ADVICE);
    }

    /** Walks back from the loss, so that an infinity that did no harm, as in a mask, is not blamed. */
    static Training.Divergence ofLoss(long step, Graph graph, Evaluation evaluation) {
        Node origin = graph.output();
        for (Node earlier = origin; earlier != null; ) {
            origin = earlier;
            earlier = origin.operands().stream()
                    .filter(operand -> !evaluation.value(operand).isFinite())
                    .findFirst()
                    .orElse(null);
        }
        String found = kind(evaluation.value(origin));
        if (!origin.isComputed()) {
            return stopped(
                    step,
                    origin,
                    "the loss is not finite, because "
                            + (origin.role() == Quantity.Role.INPUT ? origin.id() : "a constant") + " holds " + found
                            + ".");
        }
        boolean overflow = origin.definition().domain().isEmpty();
        return stopped(
                step,
                origin,
                "the loss is not finite. The quantity " + origin.id() + " ("
                        + origin.definition().title() + ") was the first to hold " + found + ": "
                        + (overflow
                                ? "its result is too large for a float64"
                                : origin.definition().domain()) + "." + (step == 0 ? "" : ADVICE));
    }

    static Training.Divergence ofGradient(
            long step, Program program, Node parameter, Function<Node, NdArray> adjoints) {
        for (BackwardPlan.Stage stage : program.plan().stages()) {
            for (BackwardPlan.Edge edge : stage.edges()) {
                NdArray adjoint = adjoints.apply(edge.target());
                if (!adjoint.isFinite()) {
                    return stopped(
                            step,
                            edge.target(),
                            "the gradient of " + parameter.id() + " is not finite. The backward pass first met "
                                    + kind(adjoint) + " in the gradient of "
                                    + edge.target().id() + "." + (step == 0 ? "" : ADVICE));
                }
            }
        }
        throw new IllegalArgumentException("Every gradient is finite");
    }

    private static String kind(NdArray value) {
        return value.any(Double::isNaN) ? "a NaN" : "an infinity";
    }

    private static Training.Divergence stopped(long step, Node origin, String cause) {
        return new Training.Divergence(
                step,
                origin.role() == Quantity.Role.CONSTANT ? "a constant" : origin.id(),
                "The run stopped at step " + step + ": " + cause);
    }
}
