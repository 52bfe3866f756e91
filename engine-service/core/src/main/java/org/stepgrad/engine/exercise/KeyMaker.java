package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** Solves many variants of one exercise, for use where Stepgrad cannot mark them. */
final class KeyMaker {
    private static final int MOST_VARIANTS = 200;
    private static final int MOST_NUMBERS = 10_000;
    private static final int MOST_TRAPS = 8;
    private static final int SEEDS_PER_VARIANT = 5;
    private static final long MOST_WORK = 20_000_000_000L;

    private final Sheet sheet;
    private final List<Slip> slips;
    private final BitSet asked;

    KeyMaker(Sheet sheet) {
        this.sheet = sheet;
        slips = Slips.of(sheet);
        asked = Entry.indexes(sheet.asked().entries());
    }

    AnswerKey make(int count, long firstSeed) {
        long numbers = sheet.entries().stream()
                .filter(entry -> entry.isGiven() || asked.get(entry.index()))
                .mapToLong(entry -> entry.shape().size())
                .sum();
        long most = Math.max(1, Math.min(MOST_VARIANTS, MOST_NUMBERS / numbers));
        if (count < 1 || count > most) {
            throw new Refusal(
                    count < 1 ? Refusal.INVALID_ARGUMENT : Refusal.LIMIT_EXCEEDED,
                    "The count of variants must be from 1 to " + most + " for an exercise of this size.");
        }
        Generator generator = new Generator(sheet);
        Set<String> seen = new HashSet<>();
        List<AnswerKey.Solved> solved = new ArrayList<>();
        int seeds = sheet.ranges().isFixed() ? 1 : SEEDS_PER_VARIANT * count + 20;
        for (int i = 0; i < seeds && solved.size() < count; i++) {
            if (generator.spent() > MOST_WORK || Thread.currentThread().isInterrupted()) {
                throw new Refusal(
                        Refusal.LIMIT_EXCEEDED,
                        "Variants of this exercise are slow to find. Ask for at most " + solved.size() + " at a time.");
            }
            Working exact = generator.draw(firstSeed + i);
            if (seen.add(exact.inputs().values().stream()
                    .map(value -> Arrays.toString(value.elements()))
                    .collect(Collectors.joining()))) {
                solved.add(solve(exact, firstSeed + i));
            }
        }
        return new AnswerKey(solved);
    }

    private AnswerKey.Solved solve(Working exact, long seed) {
        Wording wording = new Wording(sheet, exact);
        Variant variant = wording.variant(seed);
        List<Working> rounded = sheet.tolerance().roundings().stream()
                .map(rounding -> new Working(sheet, exact.inputs(), Working.Carry.rounding(rounding)))
                .toList();
        Map<Integer, List<AnswerKey.Trap>> traps = traps(exact);
        List<AnswerKey.Answer> answers = new ArrayList<>();
        for (String id : sheet.asked().orders()) {
            answers.add(new AnswerKey.Answer(
                    variant.questions().get(answers.size()),
                    null,
                    null,
                    null,
                    OrderQuestions.choices(sheet, id),
                    List.of()));
        }
        for (Entry entry : sheet.asked().entries()) {
            answers.add(new AnswerKey.Answer(
                    wording.question(entry),
                    exact.exact(entry),
                    margin(entry, exact.exact(entry), rounded),
                    wording.rule(entry),
                    List.of(),
                    traps.getOrDefault(entry.index(), List.of())));
        }
        return new AnswerKey.Solved(variant, answers);
    }

    private NdArray margin(Entry entry, NdArray expected, List<Working> rounded) {
        double[] margins = new double[expected.size()];
        Arrays.setAll(
                margins,
                cell -> sheet.tolerance().around(expected.get(cell))
                        + rounded.stream()
                                .map(working -> working.result(entry))
                                .mapToDouble(
                                        result -> result == null ? 0 : Math.abs(result.get(cell) - expected.get(cell)))
                                .filter(Double::isFinite)
                                .max()
                                .orElse(0));
        return new NdArray(expected.shape(), margins);
    }

    /** The slips of a question's own step come first, then those that reach it from earlier steps. */
    private Map<Integer, List<AnswerKey.Trap>> traps(Working exact) {
        Map<Integer, List<AnswerKey.Trap>> traps = new HashMap<>();
        for (boolean ownStep : List.of(true, false)) {
            for (Slip slip : slips) {
                for (Working.Effect effect : exact.effects(slip, Diagnosis.REACH)) {
                    Entry entry = effect.entry();
                    NdArray answer = effect.result();
                    List<AnswerKey.Trap> known = traps.computeIfAbsent(entry.index(), index -> new ArrayList<>());
                    if (known.size() < MOST_TRAPS
                            && asked.get(entry.index())
                            && (slip.site() != null && slip.isInStepOf(entry)) == ownStep
                            && answer.isFinite()
                            && answer.shape().equals(entry.shape())
                            && !sheet.tolerance().admits(answer, exact.result(entry))
                            && Diagnosis.isTelling(slip, answer, sheet)
                            && known.stream()
                                    .noneMatch(trap -> sheet.tolerance().admits(answer, (NdArray) trap.value()))) {
                        known.add(new AnswerKey.Trap(slip.mistake(), slip.feedback(), answer));
                    }
                }
            }
        }
        return traps;
    }
}
