package org.stepgrad.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Tensor;

/** Checks a document's gradients against central differences of forward-only documents, under a random upstream. */
final class FiniteDifferences {
    private static final double STEP = 1e-6;

    private FiniteDifferences() {}

    /** The largest relative gap between a gradient and its estimate, after {@code tamper} has had its way with the gradient. */
    static double gap(String expression, Object inputs, Random random, DoubleUnaryOperator tamper) {
        Map<String, Given> values = new Inputs(Limits.DEFAULT).read(inputs);
        Computation plain = Documents.explain(expression, values);
        Shape shape = ((NdArray) plain.quantity(plain.output()).value()).shape();
        double[] upstream = random.doubles(shape.size(), 0.5, 2)
                .map(size -> random.nextBoolean() ? size : -size)
                .toArray();
        Computation document = Documents.ENGINE.explain(new ExplainRequest(
                expression, values, null, null, new Given(new NdArray(shape, upstream)), null, null));
        double gap = 0;
        for (String name : values.keySet()) {
            Tensor gradient = document.quantity(name).adjoint();
            for (int i = 0; gradient != null && i < gradient.size(); i++) {
                double estimate = (moved(expression, values, name, i, STEP, upstream)
                                - moved(expression, values, name, i, -STEP, upstream))
                        / (2 * STEP);
                gap = Math.max(
                        gap,
                        Math.abs(tamper.applyAsDouble(gradient.get(i)) - estimate) / Math.max(1, Math.abs(estimate)));
            }
        }
        return gap;
    }

    private static double moved(
            String expression, Map<String, Given> values, String name, int position, double by, double[] upstream) {
        double[] elements = values.get(name).value().elements().clone();
        elements[position] += by;
        Map<String, Given> moved = new LinkedHashMap<>(values);
        moved.put(name, new Given(new NdArray(values.get(name).shape(), elements)));
        double[] output = Documents.output(
                Documents.ENGINE.explain(new ExplainRequest(expression, moved, Mode.FORWARD, null, null, null, null)));
        return IntStream.range(0, output.length)
                .mapToDouble(i -> output[i] * upstream[i])
                .sum();
    }
}
