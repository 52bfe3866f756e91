package org.stepgrad.engine;

import org.stepgrad.engine.training.TrainingLimits;

/**
 * The sizes past which a request is refused before any work is done. The defaults keep a request inside a 512 MB heap.
 *
 * @param expressionLength characters of a program
 * @param operations steps of a forward pass
 * @param nesting brackets inside each other; the parser recurses this deep
 * @param tensorElements elements of one tensor
 * @param documentBytes the most that a document could take as JSON, which keeps it small enough to be posted back
 * @param work arithmetic operations of one explanation, its gradient check included
 * @param training those of a training run
 */
public record Limits(
        int expressionLength,
        int operations,
        int nesting,
        int tensorElements,
        long documentBytes,
        long work,
        TrainingLimits training) {
    public static final Limits DEFAULT =
            new Limits(1 << 20, 20_000, 100, 1_000_000, 48L << 20, 2_000_000_000L, TrainingLimits.DEFAULT);

    // The parser needs up to 6 kB of stack for a level, and a thread has 1 MB.
    static final int DEEPEST_NESTING = 120;

    public Limits {
        if (nesting > DEEPEST_NESTING) {
            throw new IllegalArgumentException("The nesting limit can be at most " + DEEPEST_NESTING + ".");
        }
    }
}
