package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;

/** Marks one set of answers against the exact working, and against the learner's own. */
final class Grader {
    // An answer within this many tolerances is told that it is close.
    private static final int NEAR_MISS = 6;
    private static final int MOST_CAUSES_NAMED = 3;

    private final Sheet sheet;
    private final Tolerance tolerance;
    private final Working exact;
    private final Wording wording;
    private final Answers answers;
    private final boolean followsThrough;
    /** The ways in which the learner may have carried on from their answers. */
    private final List<Working> own = new ArrayList<>();
    /** For each entry, the wrong answers that what it carries on is made from. */
    private final List<BitSet> taints = new ArrayList<>();

    private final Map<Integer, List<Verdict>> cells = new HashMap<>();

    Grader(Sheet sheet, Working exact, Object written) {
        this.sheet = sheet;
        this.exact = exact;
        tolerance = sheet.tolerance();
        wording = new Wording(sheet, exact);
        answers = new Answers(sheet, wording, written);
        followsThrough = !Boolean.FALSE.equals(sheet.exercise().followThrough()) && !answers.areAllZero();
        own.add(carrying(Working.Carry.EXACT, false));
        own.add(carrying(Working.Carry.EXACT, true));
        tolerance.roundings().forEach(rounding -> own.add(carrying(Working.Carry.rounding(rounding), false)));
    }

    /**
     * A working that goes on from the learner's answers.
     *
     * @param otherwise what is carried on where there is no answer
     * @param calculator whether a rounded answer stands for all the digits that a calculator kept
     */
    private Working carrying(Working.Carry otherwise, boolean calculator) {
        return new Working(sheet, exact.inputs(), (entry, result) -> {
            NdArray answer = answers.to(entry);
            NdArray unwritten = otherwise.of(entry, result);
            if (answer == null || !answer.shape().equals(entry.shape())) {
                return unwritten;
            } else if (unwritten == null
                    || !unwritten.shape().equals(entry.shape())
                    || (!calculator && answer.isFinite())) {
                return answer;
            }
            return Broadcasting.combine(
                    answer,
                    unwritten,
                    entry.shape(),
                    (cell, worked) ->
                            Double.isNaN(cell) || (calculator && tolerance.admits(cell, worked)) ? worked : cell);
        });
    }

    Grading grade() {
        sheet.entries().forEach(this::mark);
        List<Entry> asked = sheet.asked().entries();
        Working rightSoFar = new Working(
                sheet, exact.inputs(), (entry, result) -> answers.to(entry) == null ? result : exact.result(entry));
        Diagnosis diagnosis = new Diagnosis(
                sheet,
                answers,
                asked.stream().filter(entry -> verdict(entry) == Verdict.WRONG).toList(),
                asked.stream().filter(entry -> verdict(entry).earnsMark()).toList(),
                own.get(0),
                rightSoFar);
        return Grading.of(Stream.concat(
                        sheet.asked().orders().stream().map(id -> OrderQuestions.mark(sheet, id, answers.order(id))),
                        asked.stream().map(entry -> result(entry, diagnosis.of(entry))))
                .toList());
    }

    private BitSet inherited(Entry entry) {
        BitSet taint = new BitSet();
        entry.needs().forEach(need -> taint.or(taints.get(need)));
        return taint;
    }

    private void mark(Entry entry) {
        BitSet taint = inherited(entry);
        NdArray answer = answers.to(entry);
        if (answer != null && answer.shape().equals(entry.shape())) {
            boolean tainted = !taint.isEmpty();
            cells.put(
                    entry.index(),
                    IntStream.range(0, answer.size())
                            .mapToObj(cell -> judge(entry, cell, answer.get(cell), tainted))
                            .toList());
            if (verdict(entry) == Verdict.CORRECT) {
                taint.clear();
            } else if (Objects.requireNonNull(cells.get(entry.index())).contains(Verdict.WRONG)) {
                taint.set(entry.index());
            }
        }
        taints.add(taint);
    }

    private Verdict judge(Entry entry, int cell, double answer, boolean tainted) {
        if (Double.isNaN(answer)) {
            return Verdict.UNANSWERED;
        } else if (tolerance.admits(answer, exact.exact(entry).get(cell))) {
            return Verdict.CORRECT;
        } else if (own.stream()
                .map(working -> working.result(entry))
                .noneMatch(result -> result != null && tolerance.admits(answer, result.get(cell)))) {
            return Verdict.WRONG;
        }
        // With no wrong answer before it, only rounding has moved this one.
        return !tainted ? Verdict.CORRECT : followsThrough ? Verdict.FOLLOW_THROUGH : Verdict.WRONG;
    }

    private Verdict verdict(Entry entry) {
        List<Verdict> verdicts = cells.get(entry.index());
        if (verdicts == null) {
            return answers.to(entry) == null ? Verdict.UNANSWERED : Verdict.WRONG;
        } else if (!verdicts.stream().allMatch(Verdict::earnsMark)) {
            return Verdict.WRONG;
        }
        return verdicts.contains(Verdict.FOLLOW_THROUGH) ? Verdict.FOLLOW_THROUGH : Verdict.CORRECT;
    }

    private Grading.Result result(Entry entry, List<Slip> fitting) {
        Verdict verdict = verdict(entry);
        Slip slip = fitting.isEmpty() ? null : fitting.get(0);
        List<Mistake> others =
                fitting.stream().map(Slip::mistake).distinct().skip(1).toList();
        return new Grading.Result(
                entry.id(),
                verdict,
                slip != null ? slip.feedback() : feedback(entry, verdict),
                slip == null ? null : slip.mistake(),
                others.isEmpty() ? null : others,
                entry.shape().isScalar() ? null : cells.get(entry.index()),
                wording.step(slip == null ? entry : Objects.requireNonNullElse(slip.site(), entry)),
                wording.rule(entry),
                exact.exact(entry));
    }

    private @Nullable String feedback(Entry entry, Verdict verdict) {
        NdArray answer = answers.to(entry);
        List<Verdict> verdicts = cells.get(entry.index());
        if (answer == null || verdict == Verdict.CORRECT) {
            return null;
        } else if (verdicts == null) {
            return "This has " + size(answer.shape()) + ", but the answer has " + size(entry.shape()) + ".";
        }
        BitSet causes = inherited(entry);
        if (verdict == Verdict.FOLLOW_THROUGH) {
            return "Right, given your " + named(causes) + ".";
        } else if (!causes.isEmpty() && tolerance.admits(answer, own.get(0).result(entry))) {
            return "This follows from your " + named(causes)
                    + (causes.cardinality() == 1 ? ", which is wrong." : ", which are wrong.");
        }
        int empty = Collections.frequency(verdicts, Verdict.UNANSWERED);
        int wrong = Collections.frequency(verdicts, Verdict.WRONG);
        if (new Tolerance(NEAR_MISS * tolerance.absolute(), NEAR_MISS * tolerance.relative())
                .admits(answer, exact.result(entry))) {
            return "This is close, but outside the tolerance. Check the arithmetic, and keep more digits.";
        } else if (verdicts.size() == 1) {
            return "Work this step out again: no common mistake gives this number.";
        }
        return "Of the " + verdicts.size() + " cells, "
                + Stream.of(count(wrong, "wrong"), count(empty, "empty"))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" and "))
                + ".";
    }

    private String named(BitSet causes) {
        String first = causes.stream()
                .limit(MOST_CAUSES_NAMED)
                .mapToObj(index -> wording.label(sheet.entries().get(index)))
                .collect(Collectors.joining(" and "));
        return causes.cardinality() > MOST_CAUSES_NAMED ? first + " and later answers" : first;
    }

    private static String count(int cells, String state) {
        return cells == 0 ? "" : cells + (cells == 1 ? " is " : " are ") + state;
    }

    private static String size(Shape shape) {
        return shape.isScalar() ? "one number" : "shape " + shape;
    }
}
