package org.stepgrad.engine.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.engine.exercise.Learner.only;
import static org.stepgrad.engine.exercise.Marking.grade;
import static org.stepgrad.engine.exercise.Marking.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random scalar programs, answered by a learner who shares no code with the engine. */
class RandomMarkingTest {
    private static final int PROGRAMS = 200;
    private static final List<String[]> ASKS = List.of(
            new String[] {"value", "adjoint"},
            new String[] {"value", "local", "contribution", "adjoint", "update"},
            new String[] {"adjoint", "update"});

    private final Random random = new Random(7);

    private <T> T any(Collection<T> items) {
        return List.copyOf(items).get(random.nextInt(items.size()));
    }

    @Test
    void rightAnswersScoreOne() {
        for (int i = 0; i < PROGRAMS; i++) {
            Learner learner = new Learner(random);
            String[] ask = any(ASKS);
            Map<String, Double> answers = only(learner.work(Learner.Pen.STEADY), ask);
            Grading grading = grade(learner.exercise(ask), answers);

            assertThat(grading.results())
                    .as("%s", learner.exercise(ask))
                    .hasSize(answers.size())
                    .allMatch(result -> result.verdict() == Verdict.CORRECT && result.mistake() == null);
            assertThat(grading.score()).isEqualTo(1);
        }
    }

    @Test
    void roundingEveryStepAsAllowedScoresOne() {
        for (int i = 0; i < 2 * PROGRAMS; i++) {
            Learner learner = new Learner(random);
            String[] ask = any(ASKS);
            boolean decimals = random.nextBoolean();
            Map<String, Double> paper = learner.work((id, value, sofar) -> (decimals
                            ? BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_UP)
                            : BigDecimal.valueOf(value).round(new MathContext(3)))
                    .doubleValue());

            assertThat(grade(learner.exercise(ask), only(paper, ask)).results())
                    .as("%s %s", learner.exercise(ask), paper)
                    .allMatch(result -> result.verdict() == Verdict.CORRECT);
        }
    }

    @Test
    void oneSlipCarriedThroughLosesOneMark() {
        int followed = 0;
        for (int i = 0; i < 2 * PROGRAMS; i++) {
            Learner learner = new Learner(random);
            String[] ask = any(ASKS);
            String slipped = any(only(learner.work(Learner.Pen.STEADY), ask).keySet());
            Map<String, Double> paper = learner.work((id, value, sofar) ->
                    id.equals(slipped) ? value + Math.copySign(0.37 + 0.1 * Math.abs(value), value) : value);
            Grading grading = grade(learner.exercise(ask), only(paper, ask));

            assertThat(grading.results())
                    .as("%s", learner.exercise(ask))
                    .filteredOn(result -> !result.verdict().earnsMark())
                    .extracting(Grading.Result::id)
                    .containsExactly(slipped);
            assertThat(grading.marks()).isEqualTo(grading.outOf() - 1);
            followed +=
                    grading.results().stream().anyMatch(result -> result.verdict() == Verdict.FOLLOW_THROUGH) ? 1 : 0;
        }
        assertThat(followed).isGreaterThan(PROGRAMS / 2);
    }

    /** A pen that makes the mistake at one random place, if this program has a place for it. */
    private Learner.Pen planted(Mistake mistake, Learner learner) {
        Map<String, Double> clean = learner.work(Learner.Pen.STEADY);
        String adjoint = any(only(clean, "adjoint").keySet());
        String name = adjoint.substring("adjoint:".length());
        List<String> arriving = learner.contributionsTo(name);
        String last = arriving.get(arriving.size() - 1);
        String edge = any(arriving);
        return switch (mistake) {
            case OVERWROTE_INSTEAD_OF_ADDING -> (id, value, sofar) -> id.equals(adjoint) ? sofar.get(last) : value;
            case FORGOT_INCOMING_ADJOINT ->
                (id, value, sofar) -> id.equals(edge) ? sofar.get(id.replace("contribution", "local")) : value;
            case WRONG_SIGN -> (id, value, sofar) -> id.equals(edge) ? -value : value;
            case VALUE_INSTEAD_OF_GRADIENT ->
                (id, value, sofar) -> id.equals(adjoint) ? sofar.get("value:" + name) : value;
            case GRADIENT_INSTEAD_OF_UPDATE ->
                (id, value, sofar) -> id.equals("update:x") ? sofar.get("adjoint:x") : value;
            default -> {
                // The adjoint is written down in full, but was pushed before its last user had gone.
                String lateUser = last.substring(0, last.lastIndexOf(':') + 1);
                List<String> early =
                        arriving.stream().filter(id -> !id.startsWith(lateUser)).toList();
                yield early.isEmpty()
                        ? Learner.Pen.STEADY
                        : (id, value, sofar) -> id.startsWith("contribution:" + name + ":")
                                ? early.stream().mapToDouble(sofar::get).sum()
                                        * sofar.get(id.replace("contribution", "local"))
                                : value;
            }
        };
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"MISSING_TRANSPOSE", "MISSING_BROADCAST_SUM"})
    void aPlantedMistakeIsNamed(Mistake mistake) {
        int seen = 0;
        int namedFirst = 0;
        for (int i = 0; i < 2 * PROGRAMS; i++) {
            Learner learner = new Learner(random);
            String[] ask = any(ASKS);
            Map<String, Double> answers = only(learner.work(planted(mistake, learner)), ask);
            for (Grading.Result result : grade(learner.exercise(ask), answers).results()) {
                if (result.verdict() == Verdict.WRONG && Math.abs(answers.get(result.id())) > 0.01) {
                    List<Mistake> named = new ArrayList<>(Objects.requireNonNullElse(result.alsoFits(), List.of()));
                    named.add(result.mistake());
                    assertThat(named)
                            .as("%s in %s, answered %s", result.id(), learner.exercise(ask), answers)
                            .contains(mistake);
                    assertThat(result.feedback()).endsWith(".");
                    seen++;
                    namedFirst += result.mistake() == mistake ? 1 : 0;
                }
            }
        }
        assertThat(seen).isGreaterThan(30);
        assertThat(namedFirst).as("named first, of %s", seen).isGreaterThan(seen * 85 / 100);
    }

    @Test
    void aNumberThatNoMistakeGivesGetsNoDiagnosis() {
        for (int i = 0; i < PROGRAMS; i++) {
            Learner learner = new Learner(random);
            String[] ask = any(ASKS);
            Map<String, Double> answers = only(learner.work(Learner.Pen.STEADY), ask);
            String id = any(answers.keySet());
            answers.put(id, 987_654.321);
            Grading.Result result = result(grade(learner.exercise(ask), answers), id);

            assertThat(result.verdict()).isEqualTo(Verdict.WRONG);
            assertThat(result.mistake()).isNull();
        }
    }
}
