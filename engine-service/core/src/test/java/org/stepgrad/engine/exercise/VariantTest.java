package org.stepgrad.engine.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.stepgrad.engine.exercise.Marking.ENGINE;
import static org.stepgrad.engine.exercise.Marking.asking;
import static org.stepgrad.engine.exercise.Marking.range;
import static org.stepgrad.engine.exercise.Marking.variant;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.TensorFormatter;

class VariantTest {
    private static final Exercise SHARED =
            new Exercise("u = a*b\nv = u + a\nL = v**2", Map.of("a", range(-5, 5, 1), "b", range(-5, 5, 1)));

    private static List<Double> drawn(Exercise exercise, String name) {
        return LongStream.range(0, 60)
                .mapToObj(seed -> variant(exercise, seed).inputs().get(name).get(0))
                .toList();
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatExceptionOfType(Refusal.class).isThrownBy(call).withMessageContainingAll(words);
    }

    /** If this fails, learners' variants have changed: undo that, or add a generator version. */
    @Test
    void versionOneAlwaysDrawsTheSame() {
        Exercise layer = new Exercise(
                "sum(relu(W @ x + 0.5)**2)", Map.of("W", range(-2, 2, 0.5, 2, 2), "x", range(-3, 3, 1, 2)));
        Exercise tooLongToSearchInFull = new Exercise(
                "tanh(b + w*".repeat(12) + "x" + ")".repeat(12),
                Map.of("w", range(-2, 2, 0.1), "b", range(-1, 1, 0.1), "x", range(-3, 3, 1)));
        Exercise rarelyFair = new Exercise("sum(log(x))", Map.of("x", range(-9, 3, 1, 8)));
        List<Variant> variants = List.of(
                variant(SHARED, 1),
                variant(SHARED, 2),
                variant(SHARED, -7),
                variant(layer, 1),
                variant(tooLongToSearchInFull, 1),
                variant(tooLongToSearchInFull, 1L << 47),
                variant(rarelyFair, 1));

        assertThat(variants).extracting(Variant::generatorVersion).containsOnly(1);
        assertThat(variants.stream()
                        .map(variant -> new TreeMap<>(variant.inputs())
                                .values().stream()
                                        .map(new TensorFormatter(Notation.CODE, 4, 32)::inline)
                                        .collect(Collectors.joining(" ", "", "\n")))
                        .collect(Collectors.joining()))
                .isEqualTo("""
                        2 -3
                        5 -3
                        2 -5
                        [[1.5, -1], [1, -1.5]] [2, -1]
                        0.6 -0.7 1
                        -0.1 -0.7 -2
                        [1, 2, 1, 1, 1, 2, 1, 1]
                        """);
    }

    /** Stored variants, drafts and attempts name their questions by these ids, so they are as fixed as the draws. */
    @Test
    void unnamedStepsAlwaysGetTheSameQuestions() {
        assertThat(variant(asking("sum((W @ x + 1)**2) / 2", "W=[1 2; 3 4], x=[1 2]", "value", "contribution"), 1)
                        .questions())
                .map(question -> question.id() + " " + question.shape())
                .containsExactly(
                        "value:n1 [2]",
                        "value:n2 [2]",
                        "value:n3 [2]",
                        "value:n4 []",
                        "value:out []",
                        "contribution:out:0 []",
                        "contribution:n4:0 [2]",
                        "contribution:n3:0 [2]",
                        "contribution:n2:0 [2]",
                        "contribution:n1:0 [2, 2]",
                        "contribution:n1:1 [2]");
    }

    @Test
    void theDefaultQuestionsAreEveryValueAndEveryAdjointButTheSeed() {
        Variant variant = variant(asking("x*x + 2", "x=3"), 1);

        assertThat(variant.questions())
                .extracting(Question::id)
                .containsExactly("value:n1", "value:out", "adjoint:n1", "adjoint:x");
        assertThat(variant.steps())
                .extracting(line -> line.quantity() + " = " + line.formula())
                .containsExactly("n1 = x · x", "out = n1 + 2");
        assertThat(variant.marking()).contains("0.001 or 0.5%", "3 decimals or 3 significant digits");
    }

    @Test
    void valuesWrittenInTheExpressionAreShownAndUsed() {
        String ramp = IntStream.rangeClosed(1, 30).boxed().toList().toString();
        Exercise exercise = new Exercise("b = 2\ny = sum(b * x * " + ramp + ")", Map.of("x", range(3, 9, 1)));
        Variant variant = variant(exercise, 1);

        assertThat(variant.inputs()).containsOnlyKeys("x");
        assertThat(variant.literals()).containsOnlyKeys("b", "const1");
        assertThat(variant.literals().get("const1").get(29)).isEqualTo(30);
        assertThat(Exercises.grade(ENGINE, GradeRequest.given(exercise, variant.inputs(), Map.of("adjoint:x", 930)))
                        .marks())
                .isEqualTo(1);
    }

    @Test
    void askChoosesKindsAndSingleQuestions() {
        assertThat(variant(asking("y = x*x", "x=3", "locals", "Update", "adjoint:x"), 1)
                        .questions())
                .extracting(Question::label)
                .containsExactly("∂y/∂x (operand 1)", "∂y/∂x (operand 2)", "∂y/∂x", "new x");
    }

    @Test
    void drawsLieOnTheirDecimalGridAndCoverIt() {
        assertThat(drawn(new Exercise("y = 7*x", Map.of("x", range(0.1, 0.75, 0.1))), "x"))
                .containsOnly(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7);
    }

    @Test
    void kinksAndNonFiniteValuesAreAvoided() {
        assertThat(drawn(new Exercise("abs(x)", Map.of("x", range(-1, 1, 1))), "x"))
                .doesNotContain(0.0);
        assertThat(drawn(new Exercise("log(x) / (x - 2)", Map.of("x", range(-3, 4, 1))), "x"))
                .isSubsetOf(1.0, 3.0, 4.0);
        assertThat(drawn(new Exercise("abs(3*x - 0.3)", Map.of("x", range(0.1, 0.2, 0.1))), "x"))
                .containsOnly(0.2);
    }

    @Test
    void aTensorThatIsRarelyFairByChanceIsStillDrawn() {
        Exercise exercise =
                new Exercise("sum(abs(X) + log(Y))", Map.of("X", range(-1, 1, 1, 6, 6), "Y", range(-3, 3, 1, 6, 6)));
        NdArray x = (NdArray) variant(exercise, 1).inputs().get("X");
        NdArray y = (NdArray) variant(exercise, 1).inputs().get("Y");

        assertThat(x.elements())
                .containsOnly(-1, 1)
                .isNotEqualTo(((NdArray) variant(exercise, 2).inputs().get("X")).elements());
        assertThat(y.elements()).containsOnly(1, 2, 3);
    }

    @Test
    void noCommonMistakeGivesARightAnswer() {
        Set<List<Double>> seen = new HashSet<>();
        for (long seed = 0; seed < 100; seed++) {
            Map<String, Tensor> inputs = variant(SHARED, seed).inputs();
            double a = inputs.get("a").get(0);
            double b = inputs.get("b").get(0);
            double incoming = 2 * (a * b + a);
            // Overwriting either way, forgetting the incoming adjoint, the sign, and the value.
            assertThat(List.of(incoming * b, incoming, b + 1, -incoming * (b + 1), a))
                    .noneMatch(wrong -> wrong == incoming * (b + 1));
            assertThat(List.of(a, -incoming * a, b)).noneMatch(wrong -> wrong == incoming * a);
            seen.add(List.of(a, b));
        }
        assertThat(seen).hasSizeGreaterThan(25);
    }

    @Test
    void aKinkAtFixedValuesIsKeptAndItsConventionStated() {
        assertThat(variant(new Exercise("h = relu(x)", "x=0"), 1).notes())
                .singleElement()
                .asString()
                .startsWith("h is at a kink.")
                .contains("0");
    }

    @Test
    void storedInputsAreGradedAsTheirSeedIs() {
        Variant variant = variant(SHARED, 5);
        double u = variant.inputs().get("a").get(0) * variant.inputs().get("b").get(0);
        Map<String, Object> answers = Map.of("value:u", u);

        assertThat(Exercises.grade(ENGINE, GradeRequest.given(SHARED, variant.inputs(), answers))
                        .marks())
                .isEqualTo(1);
        assertThat(Exercises.grade(ENGINE, new GradeRequest(SHARED, 5L, variant.generatorVersion(), null, answers))
                        .marks())
                .isEqualTo(1);
        assertThat(Exercises.grade(ENGINE, GradeRequest.given(SHARED, "a=10, b=7", Map.of("value:u", 70)))
                        .marks())
                .isEqualTo(1);
        assertRefused(
                () -> Exercises.grade(ENGINE, new GradeRequest(SHARED, 5L, 2, null, answers)), "generator version 2");
        assertRefused(
                () -> Exercises.grade(ENGINE, new GradeRequest(SHARED, null, null, null, answers)), "variantSeed");
        assertRefused(() -> Exercises.grade(ENGINE, GradeRequest.given(SHARED, "a=1", answers)), "no value for b");
        assertRefused(
                () -> Exercises.grade(ENGINE, GradeRequest.given(SHARED, "a=1, b=[1, 2]", answers)),
                "b has shape (2,)");
    }

    @Test
    void anExerciseThatCannotBeSetIsRefusedByItsCause() {
        Function<Object, ThrowingCallable> ranged =
                range -> () -> variant(new Exercise("y = log(x)", Map.of("x", range)), 1);

        assertRefused(ranged.apply(range(3, 1, 1)), "'x'", "min above its max");
        assertRefused(ranged.apply(range(1, 3, 0)), "step above 0");
        assertRefused(ranged.apply(range(1, 1e300, 1e-300)), "larger step");
        assertRefused(ranged.apply(range(1, 3, 1, 0)), "shape");
        assertRefused(ranged.apply(range(1, 3, 1, 100_000, 100_000)), "at most");
        assertRefused(ranged.apply(Map.of("min", 1, "max", 2)), "needs a step");
        assertRefused(ranged.apply(Map.of("min", 1, "maximum", 2)), "no field 'maximum'");
        assertRefused(ranged.apply(range(-3, 0, 1)), "value of y is not a finite number");
        assertRefused(ranged.apply(-1), "value of y is not a finite number");
        assertRefused(
                () -> variant(new Exercise("y = abs(x - x)", Map.of("x", range(1, 9, 1))), 1), "y lands on a kink");
        assertRefused(() -> variant(asking("y = x*x", "x=1", "adjoint:xx"), 1), "Did you mean adjoint:x?");
        assertRefused(
                () -> variant(new Exercise("y = x*x", "x=1", null, null, null, List.of("update"), null, null, null), 1),
                "learningRate");
        assertRefused(() -> variant(asking("x*x", "x=1", "order"), 1), "no question");
        assertRefused(() -> variant(new Exercise("x" + ".sin()".repeat(101), "x=1"), 1), "at most 100 operations");
    }

    @Test
    void aKeyHoldsDifferentVariantsAndOneRightOrderAmongWrongOnes() {
        Exercise exercise =
                asking("u = 7*x\nv = u + 1\nL = 3*v", Map.of("x", range(2, 4, 1)), "order:backward", "adjoint:x");
        List<AnswerKey.Solved> solved =
                Exercises.key(ENGINE, new AnswerKey.Request(exercise, 10, 1)).variants();

        assertThat(solved)
                .extracting(each -> each.variant().inputs().get("x").get(0))
                .containsExactlyInAnyOrder(2.0, 3.0, 4.0);
        assertThat(solved.get(0).answers().get(0).orders())
                .hasSize(4)
                .filteredOn(order -> order.feedback() == null)
                .extracting(AnswerKey.Ordering::names)
                .containsExactly(List.of("L", "v", "u"));
        assertThat(solved.get(0).answers().get(1).traps())
                .anyMatch(trap -> trap.mistake() == Mistake.FORGOT_INCOMING_ADJOINT
                        && trap.value().get(0) == 7);
    }
}
