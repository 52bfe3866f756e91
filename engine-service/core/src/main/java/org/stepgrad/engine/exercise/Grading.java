package org.stepgrad.engine.exercise;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/**
 * The marks for one set of answers.
 *
 * @param score {@code marks / outOf}
 * @param results one for each question, in the variant's order
 */
public record Grading(double score, int marks, int outOf, List<Result> results) {
    /**
     * One question's outcome.
     *
     * @param feedback a sentence or two, which never state the right answer
     * @param mistake present only if replaying it gives the learner's answer
     * @param alsoFits other mistakes that give the same answer
     * @param cells for a tensor of the right shape, each element's verdict in row-major order
     * @param step the index of the step to look at in the variant's computation document
     * @param rule the formula that gives the answer
     * @param expected the right answer; an order has none, as several may be right
     */
    public record Result(
            String id,
            Verdict verdict,
            @Nullable String feedback,
            @Nullable Mistake mistake,
            @Nullable List<Mistake> alsoFits,
            @Nullable List<Verdict> cells,
            @Nullable Integer step,
            @Nullable String rule,
            @Nullable Tensor expected) {}

    static Grading of(List<Result> results) {
        int marks = (int)
                results.stream().filter(result -> result.verdict().earnsMark()).count();
        return new Grading((double) marks / results.size(), marks, results.size(), results);
    }

    /** For a learner who may try again: the verdicts and feedback, with no rule and no right answer. */
    public Grading withoutSolutions() {
        return of(results.stream()
                .map(it -> new Result(
                        it.id(),
                        it.verdict(),
                        it.feedback(),
                        it.mistake(),
                        it.alsoFits(),
                        it.cells(),
                        it.step(),
                        null,
                        null))
                .toList());
    }
}
