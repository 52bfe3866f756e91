package org.stepgrad.engine.exercise;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/**
 * All that a learner sees before answering. It holds no answer.
 *
 * @param literals the values that the expression itself holds and the steps only name, such as {@code b = 2}
 * @param steps the forward pass, which says what names such as {@code n1} stand for
 * @param start where the backward pass starts, as a sentence
 * @param seed the output's incoming adjoint, if the exercise gives one
 * @param marking the tolerance, in sentences
 * @param notes conventions that decide an answer, such as the slope at a kink
 */
public record Variant(
        @Nullable Long variantSeed,
        int generatorVersion,
        @Nullable String text,
        String expression,
        Map<String, Tensor> inputs,
        Map<String, Tensor> literals,
        List<Line> steps,
        String output,
        String objective,
        String start,
        @Nullable Tensor seed,
        @Nullable Double learningRate,
        Tolerance tolerance,
        String marking,
        boolean followThrough,
        List<String> notes,
        List<Question> questions) {
    /** One operation: {@code quantity = formula}. */
    public record Line(String quantity, String formula, List<String> operands) {}
}
