package org.stepgrad.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Mode;

/**
 * What to explain.
 *
 * @param inputs text as people type it, or a map from names to numbers, nested lists or such text
 * @param mode both passes if absent
 * @param wrt the inputs to differentiate; all if absent or empty
 * @param seed the output's incoming adjoint: a number, nested lists or text
 * @param learningRate asks for one step of gradient descent at the end
 * @param check asks for central differences beside each gradient
 */
public record ExplainRequest(
        String expression,
        @Nullable Object inputs,
        @Nullable Mode mode,
        @Nullable List<String> wrt,
        @Nullable Object seed,
        @Nullable Double learningRate,
        @Nullable Boolean check) {
    /** Both passes, for every input. */
    public ExplainRequest(String expression, @Nullable Object inputs) {
        this(expression, inputs, null, null, null, null, null);
    }
}
