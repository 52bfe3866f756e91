package org.stepgrad.engine.exercise;

import org.jspecify.annotations.Nullable;

/**
 * Which variant of an exercise to show: the one that a seed draws, or the one with given inputs.
 *
 * @param variantSeed needed if the exercise has a range and no inputs are given
 * @param generatorVersion the one that drew the variant before; the newest if absent
 * @param inputs the {@link Variant#inputs()} of an earlier draw, as they are or read back from JSON
 */
public record VariantRequest(
        Exercise exercise,
        @Nullable Long variantSeed,
        @Nullable Integer generatorVersion,
        @Nullable Object inputs) {
    public static VariantRequest drawn(Exercise exercise, long variantSeed) {
        return new VariantRequest(exercise, variantSeed, null, null);
    }

    public static VariantRequest given(Exercise exercise, Object inputs) {
        return new VariantRequest(exercise, null, null, inputs);
    }
}
