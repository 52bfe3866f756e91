package org.stepgrad.engine.exercise;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a teacher writes.
 *
 * @param inputs by name, a fixed value or a range {@code {min, max, step, shape}}; or text, if all are fixed
 * @param ask kinds of question, or single questions by id; values and adjoints if absent
 * @param followThrough whether an answer that is right given the learner's earlier ones earns its mark; true if absent
 * @param text words for the learner, shown above the questions
 */
public record Exercise(
        String expression,
        @Nullable Object inputs,
        @Nullable List<String> wrt,
        @Nullable Object seed,
        @Nullable Double learningRate,
        @Nullable List<String> ask,
        @Nullable Tolerance tolerance,
        @Nullable Boolean followThrough,
        @Nullable String text) {
    /** Asks for every value and adjoint. */
    public Exercise(String expression, @Nullable Object inputs) {
        this(expression, inputs, null, null, null, null, null, null, null);
    }
}
