package org.stepgrad.engine.explain;

import java.util.ArrayList;
import java.util.List;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Step;

/** Central differences of the seeded output, one element of an input at a time. It uses the forward formulas alone. */
final class GradientCheck {
    /** The most forward passes that one element takes. */
    static final int PASSES = 6;

    // The first step suits smooth functions. The others settle a point that is near a kink, or sharply curved.
    private static final double[] STEPS = {1e-5, 1e-7, 1e-9};
    private static final double TOLERANCE = 1e-5;

    /** The slopes on the two sides of a point, and how much of them rounding could explain. */
    private record Slopes(double left, double right, double noise) {
        double central() {
            return (left + right) / 2;
        }

        double bend() {
            return Math.abs(right - left);
        }

        boolean agreesWith(double gradient) {
            return Math.abs(central() - gradient) <= TOLERANCE * Math.abs(gradient) + noise;
        }
    }

    private final Evaluation evaluation;
    private final NdArray seed;
    private final NdArray output;
    private final boolean onKink;

    GradientCheck(Graph graph, NdArray seed) {
        this.evaluation = new Evaluation(graph);
        this.seed = seed;
        this.output = evaluation.forward();
        this.onKink =
                graph.operations().stream().anyMatch(node -> node.operation().isAtKink(evaluation.frame(node, null)));
    }

    Step.Check of(Node input, NdArray gradient) {
        double[] estimates = new double[gradient.size()];
        List<Integer> kinks = new ArrayList<>();
        boolean agrees = true;
        for (int position = 0; position < estimates.length; position++) {
            double expected = gradient.get(position);
            Slopes slopes = slopes(input, position, STEPS[0]);
            boolean kink = !Double.isFinite(expected);
            if (onKink && slopes.bend() > 4 * slopes.noise()) {
                // A smooth curve straightens as the step shrinks, and a corner does not.
                Slopes closer = slopes(input, position, STEPS[1]);
                kink |= closer.bend() > slopes.bend() / 2 && closer.bend() > 4 * closer.noise();
            }
            for (int step = 1; step < STEPS.length && !kink && !slopes.agreesWith(expected); step++) {
                Slopes closer = slopes(input, position, STEPS[step]);
                // Agreement counts only if the smaller step's rounding could not have hidden the difference.
                boolean settles = closer.agreesWith(expected) && closer.noise() < Math.abs(slopes.central() - expected);
                slopes = settles || !Double.isFinite(slopes.central()) ? closer : slopes;
            }
            estimates[position] = Math.abs(slopes.central()) < slopes.noise() / 8 ? 0 : slopes.central();
            if (kink || !Double.isFinite(slopes.central())) {
                kinks.add(position);
            } else {
                agrees &= slopes.agreesWith(expected);
            }
        }
        evaluation.set(input, input.given());
        return new Step.Check("Gradient check", input.id(), new NdArray(input.shape(), estimates), kinks, agrees);
    }

    private Slopes slopes(Node input, int position, double relativeStep) {
        double x = input.given().get(position);
        double step = relativeStep * Math.max(1, Math.abs(x));
        double scale = 0;
        for (int i = 0; i < output.size(); i++) {
            scale += Math.abs(seed.get(i) * output.get(i));
        }
        double left = -change(input, position, x - step) / step;
        double right = change(input, position, x + step) / step;
        // The last term allows for a slope of 0 in a curve, such as x³, whose differences are not 0.
        return new Slopes(left, right, 64 * Math.ulp(Math.max(scale, 1e-3)) / step + 10 * relativeStep * relativeStep);
    }

    /** How far the seeded output moves when one element does. */
    private double change(Node input, int position, double value) {
        double[] moved = input.given().elements().clone();
        moved[position] = value;
        evaluation.set(input, new NdArray(input.shape(), moved));
        NdArray result;
        try {
            // A detached value counts as a constant, which is the point of detaching it.
            result = evaluation.forward(node -> node.is("detach"));
        } catch (Refusal notAnIndex) {
            return Double.NaN;
        }
        double change = 0;
        for (int i = 0; i < result.size(); i++) {
            change += result.get(i) == output.get(i) ? 0 : seed.get(i) * (result.get(i) - output.get(i));
        }
        return change;
    }
}
