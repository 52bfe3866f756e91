package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stepgrad.engine.tensor.NdArray;

/** Replays every slip, and keeps those that give a learner's wrong answer. */
final class Diagnosis {
    /**
     * How many entries a slip is followed through where no answer stops it: about twenty operations. Further back there
     * are so many slips that one would fit any number by chance, and the cost would grow with the square of the size.
     */
    static final int REACH = 60;

    /**
     * A slip that gives an answer.
     *
     * @param support the learner's wrong answers that it gives, less the right ones that it would have spoilt
     */
    private record Fit(Slip slip, int support) {}

    private final Map<Integer, List<Fit>> fits = new HashMap<>();
    private final Sheet sheet;
    private final Answers answers;
    private final BitSet right;

    /**
     * @param own the working that goes on from the learner's answers
     * @param mended the one that goes on from the right answers in their place, which is tried for what is left unexplained
     */
    Diagnosis(Sheet sheet, Answers answers, List<Entry> wrong, List<Entry> right, Working own, Working mended) {
        this.sheet = sheet;
        this.answers = answers;
        this.right = Entry.indexes(right);
        List<Slip> slips = wrong.isEmpty() ? List.of() : Slips.of(sheet);
        explain(wrong, slips, own);
        explain(
                wrong.stream()
                        .filter(entry -> !fits.containsKey(entry.index())
                                && !Working.isSame(own.result(entry), mended.result(entry)))
                        .toList(),
                slips,
                mended);
    }

    private void explain(List<Entry> wrong, List<Slip> slips, Working working) {
        BitSet open = Entry.indexes(wrong);
        for (Slip slip : slips) {
            if (open.isEmpty() || !mayReach(slip, open)) {
                continue;
            }
            List<Entry> explained = new ArrayList<>();
            int spoilt = 0;
            for (Working.Effect effect : working.effects(slip, REACH)) {
                Entry entry = effect.entry();
                NdArray answer = answers.to(entry);
                if (answer == null || !sheet.tolerance().admits(answer, effect.result())) {
                    spoilt += right.get(entry.index()) ? 1 : 0;
                } else if (open.get(entry.index()) && isTelling(slip, effect.result(), sheet)) {
                    explained.add(entry);
                }
            }
            for (Entry entry : explained) {
                fits.computeIfAbsent(entry.index(), index -> new ArrayList<>())
                        .add(new Fit(slip, explained.size() - spoilt));
            }
        }
    }

    /** Whether a slip is near enough to one of some entries to be worth its arithmetic. An answer stops it. */
    private boolean mayReach(Slip slip, BitSet entries) {
        BitSet reached = slip.places();
        int left = REACH;
        for (int index = reached.nextSetBit(0); index >= 0 && left-- > 0; index = reached.nextSetBit(index + 1)) {
            Entry entry = sheet.entries().get(index);
            if (entries.get(index)) {
                return true;
            } else if (answers.to(entry) == null) {
                reached.or(sheet.readers(entry));
            }
        }
        return slip.site() == null;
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
