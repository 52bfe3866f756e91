package org.stepgrad.engine.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.engine.exercise.Marking.ENGINE;
import static org.stepgrad.engine.exercise.Marking.answer;
import static org.stepgrad.engine.exercise.Marking.asking;
import static org.stepgrad.engine.exercise.Marking.grade;
import static org.stepgrad.engine.exercise.Marking.result;
import static org.stepgrad.engine.exercise.Verdict.CORRECT;
import static org.stepgrad.engine.exercise.Verdict.FOLLOW_THROUGH;
import static org.stepgrad.engine.exercise.Verdict.UNANSWERED;
import static org.stepgrad.engine.exercise.Verdict.WRONG;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.OperationReference;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.TensorFormatter;

class GradingTest {
    // p = 6, q = 8, r = 48, and the adjoints of r, q, p, a and b are 96, 576, 1344, 4608 and 2688.
    private static final String LESSON = "p = a*b\nq = p + a\nr = p*q\nL = r**2";
    private static final Exercise SCALARS = asking(LESSON, "a=2, b=3", "order", "value", "adjoint", "update");
    private static final Exercise LAYER =
            new Exercise("y = W @ x\nL = sum(y * y)", "W=[[1, 2], [3, 4], [5, 6]], x=[1, -2]");

    @ParameterizedTest
    @CsvSource(textBlock = """
            adjoint:p, 576,    OVERWROTE_INSTEAD_OF_ADDING
            adjoint:p, 768,    PROPAGATED_TOO_EARLY
            adjoint:a, 4032,   OVERWROTE_INSTEAD_OF_ADDING
            adjoint:a, 2880,   PROPAGATED_TOO_EARLY
            adjoint:b, 2,      FORGOT_INCOMING_ADJOINT
            adjoint:b, -2688,  WRONG_SIGN
            adjoint:r, 48,     VALUE_INSTEAD_OF_GRADIENT
            update:b,  2688,   GRADIENT_INSTEAD_OF_UPDATE
            update:b,  -268.8, GRADIENT_INSTEAD_OF_UPDATE
            update:b,  271.8,  WRONG_SIGN
            adjoint:b, 0,
            adjoint:b, 1234,
            """)
    void aLoneAnswerIsTracedToItsMistake(String id, double answer, Mistake mistake) {
        Grading.Result result = answer(SCALARS, id, answer);

        assertThat(result.verdict()).isEqualTo(WRONG);
        assertThat(result.mistake()).isEqualTo(mistake);
    }

    @Test
    void allThatOneOperationSendsMayOverwriteTheRest() {
        assertThat(answer(new Exercise("x*x + x", "x=5"), "adjoint:x", 10).mistake())
                .isEqualTo(Mistake.OVERWROTE_INSTEAD_OF_ADDING);
    }

    @Test
    void aDiagnosisPointsToTheStepWhereItWentWrong() {
        Grading.Result result = answer(SCALARS, "adjoint:a", 2880);
        Computation document = ENGINE.explain(new ExplainRequest(LESSON, "a=2, b=3"));

        assertThat(document.steps().get(result.step()))
                .isInstanceOfSatisfying(
                        Step.Accumulate.class,
                        step -> assertThat(step.quantity()).isEqualTo("p"));
        assertThat(result.feedback()).contains("adjoint of p", "from q");
        assertThat(result.rule()).isEqualTo("(∂L/∂q) · 1 + (∂L/∂p) · b");
    }

    @Test
    void aSlipIsCarriedThroughStepsThatWereLeftBlank() {
        Grading grading = grade(SCALARS, Map.of("value:p", 5, "value:L", 35 * 35));

        assertThat(result(grading, "value:r").verdict()).isEqualTo(UNANSWERED);
        assertThat(result(grading, "value:L").verdict()).isEqualTo(FOLLOW_THROUGH);
        assertThat(result(grading, "value:L").feedback()).isEqualTo("Right, given your p.");
    }

    @Test
    void aMistakeIsNamedOnTopOfAnEarlierSlip() {
        assertThat(result(grade(SCALARS, Map.of("value:p", 5, "adjoint:r", -70)), "adjoint:r")
                        .mistake())
                .isEqualTo(Mistake.WRONG_SIGN);
    }

    @Test
    void aLoneAnswerIsTracedTwentyOperationsBackAndAHabitAnyDistance() {
        // Each operation doubles the gradient. The last one sends back its value, 2²⁰ · 3, in place of 1.
        Exercise twenty = new Exercise("2*(".repeat(20) + "x" + ")".repeat(20), "x=3");
        Exercise hundred = new Exercise("2*(".repeat(100) + "x" + ")".repeat(100), "x=3");

        assertThat(answer(twenty, "adjoint:x", 3 * Math.pow(2, 40)).mistake())
                .isEqualTo(Mistake.VALUE_INSTEAD_OF_GRADIENT);
        assertThat(answer(hundred, "adjoint:x", 2).mistake()).isEqualTo(Mistake.FORGOT_INCOMING_ADJOINT);
    }

    @Test
    void feedbackNamesOnlyTheFirstFewCauses() {
        Exercise exercise = new Exercise("a = x+1\nb = a+1\nc = b+1\nd = c+1\nf = d+1", "x=0");
        Grading grading =
                grade(exercise, Map.of("value:a", 10, "value:b", 20, "value:c", 30, "value:d", 40, "value:f", 41));

        assertThat(result(grading, "value:f").feedback())
                .isEqualTo("Right, given your a and b and c and later answers.");
    }

    @Test
    void aPageOfZerosEarnsNothing() {
        Exercise exercise = new Exercise(LESSON, "a=2, b=3");
        Map<String, Integer> zeros = Marking.variant(exercise, 1).questions().stream()
                .collect(Collectors.toMap(Question::id, question -> 0));

        assertThat(grade(exercise, zeros).score()).isZero();
    }

    @Test
    void followThroughCanBeTurnedOff() {
        Exercise strict = new Exercise(LESSON, "a=2, b=3", null, null, null, null, null, false, null);
        Grading.Result result = result(grade(strict, Map.of("value:p", 5, "value:q", 7)), "value:q");

        assertThat(result.verdict()).isEqualTo(WRONG);
        assertThat(result.feedback()).contains("follows from your p");
    }

    @Test
    void aTensorIsMarkedCellByCell() {
        // y is [-3, -5, -7].
        Grading grading =
                grade(LAYER, Map.of("value:y", List.of("-3", "-4", ""), "adjoint:y", "[-6, -8, -14]", "value:L", 74));

        assertThat(result(grading, "value:y").cells()).containsExactly(CORRECT, WRONG, UNANSWERED);
        assertThat(result(grading, "value:y").feedback()).isEqualTo("Of the 3 cells, 1 is wrong and 1 is empty.");
        assertThat(result(grading, "adjoint:y").cells()).containsExactly(CORRECT, FOLLOW_THROUGH, CORRECT);
        assertThat(grading.marks()).isEqualTo(2);
    }

    @Test
    void anAnswerOfAnotherShapeIsWrongAndSaysWhy() {
        assertThat(answer(LAYER, "adjoint:W", "[-6 -10 -14; 12 20 28]").mistake())
                .isEqualTo(Mistake.MISSING_TRANSPOSE);
        assertThat(answer(LAYER, "adjoint:W", "[1, 2]").feedback())
                .isEqualTo("This has shape (2,), but the answer has shape (3, 2).");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order:forward  | h u v L | CORRECT |
            order:forward  | h v u L | CORRECT |
            order:backward | L u v h | CORRECT |
            order:backward | L v u h | CORRECT |
            order:forward  | u h v L | WRONG   | u is computed from h, which comes later in this order.
            order:backward | L u h v | WRONG   | h goes before its user v, so it pushes an incomplete adjoint.
            order:backward | L u v   | WRONG   | The order leaves out h.
            """)
    void anyValidOrderIsRight(String id, String order, Verdict verdict, String feedback) {
        Grading.Result result = answer(asking("h = 2*x\nu = h**2\nv = h + 1\nL = u*v", "x=3", "orders"), id, order);

        assertThat(result.verdict()).isEqualTo(verdict);
        assertThat(result.feedback()).isEqualTo(feedback);
    }

    @ParameterizedTest
    @CsvSource({
        "0.001, 0.005, 0.333, CORRECT",
        "0.001, 0.005, 0.33, WRONG",
        "0.01, 0, 0.33, CORRECT",
        "0, 0, 0.3333, WRONG",
        "0, 0, 1/3, CORRECT"
    })
    void theStatedToleranceDecides(double absolute, double relative, String answer, Verdict verdict) {
        Exercise third =
                new Exercise("y = x / 3", "x=1", null, null, null, null, new Tolerance(absolute, relative), null, null);

        assertThat(answer(third, "value:y", answer).verdict()).isEqualTo(verdict);
    }

    @Test
    void solutionsCanBeWithheld() {
        Grading grading = grade(SCALARS, Map.of("adjoint:p", 576)).withoutSolutions();

        assertThat(grading.results()).allMatch(result -> result.expected() == null && result.rule() == null);
        assertThat(grading.toString()).contains("OVERWROTE").doesNotContain("1344");
    }

    @Test
    void everyOperationCanBeAskedAnsweredAndGotWrong() {
        Random random = new Random(3);
        TensorFormatter printer = new TensorFormatter(Notation.CODE, 17, Integer.MAX_VALUE);
        for (OperationReference operation : ENGINE.operations()) {
            Exercise exercise = asking(
                    operation.example(),
                    operation.exampleInputs(),
                    "value",
                    "local",
                    "contribution",
                    "adjoint",
                    "update");
            Computation document = ENGINE.explain(
                    new ExplainRequest(operation.example(), operation.exampleInputs(), null, null, null, 0.1, null));
            Map<String, Object> right = new HashMap<>();
            Map<String, Object> guessed = new HashMap<>();
            for (Question question : Marking.variant(exercise, 1).questions()) {
                Tensor expected = inDocument(document, question);
                right.put(question.id(), printer.inline(expected));
                guessed.put(
                        question.id(),
                        random.nextBoolean()
                                ? random.nextInt(9) - 4
                                : printer.inline(((NdArray) expected).map(value -> random.nextInt(9) - 4)));
            }

            assertThat(grade(exercise, right).score()).as(operation.example()).isEqualTo(1);
            assertThat(grade(exercise, guessed).results())
                    .as(operation.example())
                    .noneMatch(result -> result.verdict() == UNANSWERED);
            assertThat(Exercises.key(ENGINE, new AnswerKey.Request(exercise, 1, 1))
                            .variants())
                    .hasSize(1);
        }
    }

    private static Tensor inDocument(Computation document, Question question) {
        String[] parts = question.id().split(":", -1);
        for (Step step : document.steps()) {
            if (step instanceof Step.Backward it
                    && parts.length == 3
                    && it.through().equals(parts[1])
                    && it.occurrence() == Integer.parseInt(parts[2])) {
                return question.kind() == Question.Kind.LOCAL ? it.localValue() : it.contribution();
            } else if (step instanceof Step.Update it && question.id().equals("update:" + it.quantity())) {
                return it.value();
            }
        }
        Quantity quantity = document.quantity(parts[1]);
        return question.kind() == Question.Kind.VALUE ? quantity.value() : quantity.adjoint();
    }
}
