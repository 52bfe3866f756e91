package org.stepgrad.plugin.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Step;

class TraceTest {
    private static final String BACKWARD_WORDS =
            "(?i)backward|backprop|adjoint|gradient|derivative|contribution|accumul|seed|∂|\u0304|_bar|diff\\(";

    /** With runs of spaces as one, since the snapshots hold the layout. */
    private static String trace(Computation document, String... options) {
        return Renderings.text(new PlainTextRenderer(), document, options).replaceAll(" +", " ");
    }

    private static String trace(String expression, String inputs, String... options) {
        return trace(Fixtures.explain(expression, inputs), options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notation=mathbook", "notation=code"})
    void forwardModeEndsAtTheOutputAndSaysNothingOfTheBackwardPass(String notation) {
        Fixtures.all(Mode.FORWARD)
                .forEach((name, document) -> assertThat(trace(document, notation, "paths=x"))
                        .as(name)
                        .contains("\nOUTPUT\n")
                        .doesNotContainPattern(BACKWARD_WORDS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"notation=mathbook", "notation=code"})
    void everyBackwardStepHasItsRuleItsNumbersAndItsContribution(String notation) {
        Fixtures.all(Mode.FORWARD_BACKWARD).forEach((name, document) -> {
            String trace = trace(document, notation);
            String backward = trace.substring(trace.indexOf("BACKWARD PASS"));
            List<Step.Backward> steps = document.steps().stream()
                    .filter(Step.Backward.class::isInstance)
                    .map(Step.Backward.class::cast)
                    .toList();

            assertThat(backward).as(name).containsSubsequence("\nSeed\n", "\nFINAL GRADIENTS\n");
            assertThat(count(backward, "Incoming adjoint:"))
                    .as(name)
                    .isEqualTo(steps.stream()
                            .map(Step.Backward::through)
                            .distinct()
                            .count());
            assertThat(List.of(
                            count(backward, "Local "), count(backward, "Apply:"), count(backward, "Contribution to")))
                    .as(name)
                    .containsOnly((long) steps.size());
            assertThat(count(backward, "Accumulate"))
                    .as(name)
                    .isEqualTo(document.steps().stream()
                            .filter(Step.Accumulate.class::isInstance)
                            .count());
        });
    }

    private static long count(String trace, String start) {
        return trace.lines().filter(line -> line.strip().startsWith(start)).count();
    }

    @Test
    void codeNotationIsAscii() {
        Fixtures.all(Mode.FORWARD_BACKWARD)
                .forEach((name, document) ->
                        assertThat(trace(document, "notation=code")).as(name).isASCII());
        assertThat(trace(Fixtures.homework("sum(abs(x) / 3)", "x=zeros(9, 9)"), "notation=code", "paths=x"))
                .isASCII();
    }

    @Test
    void aLineWithRoundedNumbersDoesNotClaimEquality() {
        String trace = trace("(x / 3) * 3", "x=1");

        assertThat(trace).contains("n1 = 1 / 3\n", "n1 ≈ 0.3333\n", "out ≈ 0.3333 · 3\n", "Result: out = 1\n");
        assertThat(trace("x / 3", "x=1", "precision=7")).contains("out ≈ 0.3333333\n");
    }

    @Test
    void negativeValuesAreBracketedWhereTheyNeedIt() {
        assertThat(trace("x**2 - x", "x=-2")).contains("n1 = (-2)²", "out = 4 − (-2)", "x̄ = -1 + (-4) = -5");
    }

    @Test
    void undoingABroadcastIsAVisibleSum() {
        assertThat(trace("sum(a * x)", "a=2, x=[1, 2, 3]")).contains("sum(n̄1 ⊙ x) = sum([1, 1, 1] ⊙ [1, 2, 3]) = 6");
    }

    @Test
    void aLargeTensorShowsValuesBesideItsShape() {
        assertThat(trace("sum(X)", "X=ones(128, 64)")).contains("[1, 1, 1, …, 1, 1, 1]] shape (128, 64)");
    }

    @Test
    void theSeedSaysWhereItComesFrom() {
        assertThat(trace("2 * x", "x=[1, 2]")).contains("seeded with ones");
        assertThat(trace(Fixtures.classroom(Mode.FORWARD_BACKWARD).get("explicit-seed")))
                .contains("The seed is given");
    }

    @Test
    void aNoteStandsAtItsStep() {
        assertThat(trace("log(x) + y", "x=-1, y=1, z=2"))
                .containsSubsequence("z = 2", "Note:", "1. ", "n1 = NaN", "Note:", "2. ");
    }

    @Test
    void anUnfamiliarOperatorIsDefinedOnce() {
        assertThat(trace("x[0] * x[1]", "x=[2, 3]")).containsOnlyOnce("Definition: scatter(");
    }

    @Test
    void theRulesAloneHoldNoValue() {
        assertThat(trace(Fixtures.homework("tanh(w * x) * w", "w=0.77, x=0.55"), "numbers=false", "paths=w"))
                .contains("w ← w − η")
                .doesNotContainPattern("[0-9]\\.[0-9]");
    }

    @Test
    void theCheckNamesItsKinks() {
        assertThat(trace(Fixtures.homework("abs(x)", "x=0"))).contains("Central differences: not differentiable here");
        assertThat(trace(Fixtures.homework("sum(abs(x))", "x=[[1, 2], [0, 3]]")))
                .contains("not differentiable here: x[1, 0]\n", "They agree at the other elements.");
    }

    @Test
    void aCheckThatFailedSaysSo() {
        assertThat(trace(Fixtures.edited(Fixtures.homework("x * x", "x=3"), "\"agrees\":true", "\"agrees\":false")))
                .contains("They do not agree.");
    }

    @Test
    void theSumOverPathsIsBoundedHoweverManyThereAre() {
        String trace = trace("a = x\n" + "a = a + a\n".repeat(30), "x=1", "paths=x");
        String paths = trace.substring(trace.indexOf("SUM OVER PATHS"));

        assertThat(paths)
                .contains("Path 12:", "of " + (1 << 30) + " paths", "= " + (1 << 30))
                .doesNotContain("Path 13:")
                .hasSizeLessThan(8_000);
    }

    @Test
    void aGivenSeedIsTheFirstFactorOfEveryPath() {
        Computation seeded = Fixtures.explain(new ExplainRequest("x * y", "x=3, y=4", null, null, 5, null, null));
        assertThat(trace(seeded, "paths=x")).contains("/∂x = 5 · 4 = 20");
    }

    @Test
    void aPathWhoseFactorsAreNumbersIsNotWrittenTwice() {
        assertThat(trace("x + y", "x=3, y=4", "paths=x")).contains("\n ∂out/∂x = 1\n");
    }

    @Test
    void pathsThroughTensorsStaySymbolic() {
        assertThat(trace("sum(W @ x)", "W=[[1, 2]], x=[3, 4]", "paths=x"))
                .contains("∂out/∂x = ∂out/∂n1 · ∂n1/∂x = [1, 2]", "Jacobian");
    }

    @Test
    void pathsToAnythingButADifferentiatedInputAreRefused() {
        assertThatThrownBy(() -> trace("x * y + 1", "x=3, y=4", "paths=n1"))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.INVALID_ARGUMENT))
                .hasMessageContaining("x, y");
    }

    @Test
    void theTraceShowsTheDocumentsNumbersAndWorksOutNone() {
        Computation planted =
                Fixtures.edited(Fixtures.explain("x * y", "x=3, y=4"), "\"contribution\":4", "\"contribution\":77");
        assertThat(trace(planted)).contains("1 · 4 = 77");
    }

    @Test
    void tenTimesTheStepsTakeAboutTenTimesTheMemory() {
        assertThat(Renderings.growth(new PlainTextRenderer(), "notation=code", "paths=x"))
                .isLessThan(20);
    }
}
