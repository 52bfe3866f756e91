package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** How a parameter's first values are drawn. */
public enum Initializer {
    /** Uniform within ±√(6 / (inputs + outputs)). */
    XAVIER,
    /** Normal, with standard deviation √(2 / inputs). */
    HE,
    /** Standard normal. */
    NORMAL,
    /** Uniform within ±1. */
    UNIFORM,
    ZEROS,
    ONES;

    /** The initializer that a user names; with no name, Xavier for a matrix or a kernel, and zeros for a bias. */
    public static Initializer of(@Nullable String name, Shape shape) {
        if (name == null) {
            return shape.rank() >= 2 ? XAVIER : ZEROS;
        }
        String key = name.strip()
                .toUpperCase(Locale.ROOT)
                .replace("GLOROT", "XAVIER")
                .replace("KAIMING", "HE");
        return Arrays.stream(values())
                .filter(initializer -> initializer.name().equals(key))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.INVALID_INPUT,
                        "init is xavier, he, normal, uniform, zeros or ones, not " + Refusal.quoted(name) + "."));
    }

    /**
     * The values. They depend on the seed and the parameter's name, and not on what else was drawn.
     *
     * @param unitsInRows whether a matrix is (outputs, inputs), as in {@code W @ x}; a kernel always has its outputs first
     */
    public NdArray draw(String name, Shape shape, boolean unitsInRows, double scale, long seed) {
        Random random = random(seed, name);
        double inputs = shape.size();
        double outputs = 1;
        if (shape.rank() >= 2) {
            boolean outputsFirst = unitsInRows || shape.rank() > 2;
            inputs = (double) shape.size() / shape.length(outputsFirst ? 0 : 1);
            outputs = (double) shape.size() / shape.length(outputsFirst ? 1 : 0);
        }
        double bound = Math.sqrt(6 / (inputs + outputs));
        double deviation = Math.sqrt(2 / inputs);
        double[] elements = shape.newElements();
        Arrays.setAll(
                elements,
                i -> scale
                        * switch (this) {
                            case XAVIER -> bound * (2 * random.nextDouble() - 1);
                            case HE -> deviation * random.nextGaussian();
                            case NORMAL -> random.nextGaussian();
                            case UNIFORM -> 2 * random.nextDouble() - 1;
                            case ZEROS -> 0;
                            case ONES -> 1;
                        });
        return new NdArray(shape, elements);
    }

    /** Random's sequence is fixed by its specification. The mixing sets neighbouring seeds and names apart. */
    static Random random(long seed, String purpose) {
        long mixed = (seed * 0x9E3779B97F4A7C15L + purpose.hashCode()) * 0xBF58476D1CE4E5B9L;
        return new Random(mixed ^ (mixed >>> 29));
    }
}
