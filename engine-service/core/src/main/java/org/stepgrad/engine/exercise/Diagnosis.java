package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.stepgrad.engine.tensor.NdArray;

/** Replays every slip, and keeps those that give a learner's wrong answer. */
final class Diagnosis {
    /**
     * A slip that gives an answer.
     *
     * @param support the learner's wrong answers that it gives, less the right ones that it would have spoilt
     */
    private record Fit(Slip slip, int support) {}

    private final Map<Integer, List<Fit>> fits = new HashMap<>();

    /** The workings are tried in turn, each for the answers that are still unexplained. */
    Diagnosis(Sheet sheet, Answers answers, List<Entry> wrong, List<Entry> right, List<Working> workings) {
        List<Slip> slips = wrong.isEmpty() ? List.of() : Slips.of(sheet);
        for (Working working : workings) {
            List<Entry> open = wrong.stream()
                    .filter(entry -> !fits.containsKey(entry.index()))
                    .toList();
            for (Slip slip : open.isEmpty() ? List.<Slip>of() : slips) {
                Working slipped = working.with(slip);
                Predicate<Entry> reached = entry -> !Objects.equals(slipped.result(entry), working.result(entry));
                Predicate<Entry> given = entry ->
                        sheet.tolerance().admits(Objects.requireNonNull(answers.to(entry)), slipped.result(entry));
                List<Entry> explained = open.stream()
                        .filter(reached)
                        .filter(given)
                        .filter(entry -> isTelling(slip, slipped.exact(entry), sheet))
                        .toList();
                if (!explained.isEmpty()) {
                    Fit fit = new Fit(
                            slip,
                            explained.size()
                                    - (int) right.stream()
                                            .filter(reached)
                                            .filter(given.negate())
                                            .count());
                    explained.forEach(entry -> fits.computeIfAbsent(entry.index(), index -> new ArrayList<>())
                            .add(fit));
                }
            }
        }
    }

    /** Zero is what a guess gives, and what any lost path does, so it points to no mistake but a kept or copied zero. */
    static boolean isTelling(Slip slip, NdArray answer, Sheet sheet) {
        return answer.any(value -> !sheet.tolerance().admits(value, 0))
                || (slip.mistake() != Mistake.PROPAGATED_TOO_EARLY
                        && slip.mistake() != Mistake.FORGOT_INCOMING_ADJOINT);
    }

    /** The slips that fit an answer: the best supported first, and of those the nearest. */
    List<Slip> of(Entry entry) {
        return fits.getOrDefault(entry.index(), List.of()).stream()
                .sorted(Comparator.comparingInt(Fit::support)
                        .reversed()
                        .thenComparing(fit -> !fit.slip().isInStepOf(entry)))
                .map(Fit::slip)
                .toList();
    }
}
