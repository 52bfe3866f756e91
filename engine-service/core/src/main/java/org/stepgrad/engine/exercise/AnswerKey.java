package org.stepgrad.engine.exercise;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/** Variants with their answers, for a question file or a worksheet. No two have the same inputs. */
public record AnswerKey(List<Solved> variants) {
    /**
     * Which variants to solve.
     *
     * @param count the most that are wanted; narrow ranges may have fewer
     * @param firstSeed the seeds count up from it
     */
    public record Request(Exercise exercise, int count, long firstSeed) {}

    /** One variant, with an answer for each of its questions, in their order. */
    public record Solved(Variant variant, List<Answer> answers) {}

    /**
     * The answer to one question: a tensor, or some orders of which the first alone is right.
     *
     * @param margin for each element, the tolerance, widened by what rounding at every step can do
     */
    public record Answer(
            Question question,
            @Nullable Tensor expected,
            @Nullable Tensor margin,
            @Nullable String rule,
            List<Ordering> orders,
            List<Trap> traps) {}

    /** An order to choose, with what is wrong with it. */
    public record Ordering(List<String> names, @Nullable String feedback) {}

    /** What a known mistake gives instead, in the answer's shape. */
    public record Trap(Mistake mistake, String feedback, Tensor value) {}
}
