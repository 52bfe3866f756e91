package org.stepgrad.engine.exercise;

import org.jspecify.annotations.Nullable;

/**
 * A learner's answers to the variant that the other fields name, as in a {@link VariantRequest}.
 *
 * @param answers by question id: numbers, nested lists or text as people type it. Null and blank ones are unanswered.
 */
public record GradeRequest(
        Exercise exercise,
        @Nullable Long variantSeed,
        @Nullable Integer generatorVersion,
        @Nullable Object inputs,
        Object answers) {
    public static GradeRequest drawn(Exercise exercise, long variantSeed, Object answers) {
        return new GradeRequest(exercise, variantSeed, null, null, answers);
    }

    public static GradeRequest given(Exercise exercise, Object inputs, Object answers) {
        return new GradeRequest(exercise, null, null, inputs, answers);
    }
}
