package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stepgrad.engine.Documents.explain;
import static org.stepgrad.engine.Documents.gradient;
import static org.stepgrad.engine.Documents.refusal;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.spi.Refusal;

class LimitsTest {
    private static final Limits LIMITS = Limits.DEFAULT;

    private static void assertPastALimit(String expression, String inputs) {
        assertThat(refusal(expression, inputs).code()).isEqualTo(Refusal.LIMIT_EXCEEDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"+x", "*x", "/x", " x", ".T", "\nx = sin(x)", "\nx += 1", "\nx = maximum(x, x)"})
    void theLongestProgramWorksAndOneMoreOperationIsRefused(String step) {
        String longest = "x" + step.repeat(LIMITS.operations());

        assertThat(gradient(explain(longest, "x=1"), "x")).hasSize(1);
        assertPastALimit(longest + step, "x=1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "-(", "sin(", "2*(1+", "|-"})
    void theDeepestNestingWorksAndOneMoreBracketIsRefused(String open) {
        String close = open.startsWith("|") ? " | " : ")";

        assertThat(gradient(
                        explain(open.repeat(LIMITS.nesting() - 1) + "(x)" + close.repeat(LIMITS.nesting() - 1), "x=1"),
                        "x"))
                .hasSize(1);
        assertPastALimit(open.repeat(LIMITS.nesting()) + "(x)" + close.repeat(LIMITS.nesting()), "x=1");
    }

    /** Repeated, because the frames of the first compiler are larger than the interpreter's. */
    @ParameterizedTest
    @ValueSource(strings = {"sin np.sin(1<1+2*x ", "sin √sin(1+2*x ", "sin x.add(1+2*x "})
    void theLevelsThatNeedMostStackFitAtTheHighestSetting(String open) {
        int deepest = Limits.DEEPEST_NESTING;
        Engine engine = new Engine(new Limits(
                LIMITS.expressionLength(),
                LIMITS.operations(),
                deepest,
                LIMITS.tensorElements(),
                LIMITS.documentBytes(),
                LIMITS.work(),
                LIMITS.training()));
        ExplainRequest request = new ExplainRequest(open.repeat(deepest) + "x" + ")".repeat(deepest), "x=1");

        for (int run = 0; run < 20; run++) {
            assertThat(engine.explain(request).steps()).hasSizeGreaterThan(deepest);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "x^", "|", "√(", "[", "+", "log ", "sin^"})
    void nestingWithoutEndIsRefused(String piece) {
        assertPastALimit(piece.repeat(100_000) + "x", "x=1");
    }

    @Test
    void aSentenceHoldsAHundredClausesAndNoMore() {
        String clauses = IntStream.range(0, 100)
                .mapToObj(i -> " where a" + i + " = " + i)
                .collect(Collectors.joining());

        assertThat(gradient(explain("x * a99" + clauses, "x=1"), "x")).containsExactly(99);
        assertPastALimit("x * a99" + clauses + " and b = 1", "x=1");
    }

    @Test
    void theLongestTextWorksAndOneMoreCharacterIsRefused() {
        assertThat(gradient(explain("x" + " ".repeat(LIMITS.expressionLength() - 1), "x=1"), "x"))
                .containsExactly(1);
        assertPastALimit("x" + " ".repeat(LIMITS.expressionLength()), "x=1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zeros((100000, 100000))",
                "outer(v, v)",
                "v[:, None] + v",
                "mse(v[:, None], v)",
                "v[range(2000000000)]",
                "one_hot(v, 2000000000)",
                "conv2d(M, M, padding=9000)",
                "M @ M @ M @ M",
                "reshape(v, (-1,1,1,1,1,1,1,1,1))"
            })
    void whatWouldBeTooLargeIsRefusedFromItsShape(String program) {
        assertPastALimit(program, "v=zeros(20000), M=rand(500, 500)");
    }

    @Test
    void anInputPastTheLimitIsRefusedBeforeItIsMade() {
        assertPastALimit("x", "x=rand(1001, 1000)");
        assertPastALimit(
                "x",
                IntStream.range(0, 5000)
                        .mapToObj(i -> "x" + (i == 0 ? "" : i) + "=rand(1000, 1000)")
                        .collect(Collectors.joining(",")));
    }

    @Test
    void aGradientCheckCountsTowardsTheWork() {
        assertThat(gradient(explain("sum(tanh(M @ M))", "M=rand(100, 100)"), "M"))
                .hasSize(10_000);
        assertThat(refusal(new ExplainRequest("sum(tanh(M @ M))", "M=rand(100, 100)", null, null, null, null, true))
                        .detail())
                .contains("check fewer inputs");
    }

    @Test
    void repeatingOneLargeCallIsRefused() {
        assertPastALimit("concat([" + "stack(x),".repeat(20_000) + "])", "x=rand(5000)");
    }

    static Stream<String> steps() {
        return Stream.of(
                "x = x / y",
                "x = maximum(x, y)",
                "x = layer_norm(x) + y",
                "x = x * x[i, #]",
                "x[i, #] = y",
                "x = x + std(x, axis=1, ddof=1)[:, None]",
                "𝐱𝐱𝐱𝐱𝐱𝐱 = x; x = 𝐱𝐱𝐱𝐱𝐱𝐱 ** y",
                "x = conv2d(x, [[0.3]], padding=0)");
    }

    @ParameterizedTest
    @MethodSource("steps")
    void noDocumentOutgrowsItsBudget(String step) {
        String program = IntStream.range(0, 300)
                .mapToObj(line -> step.replace("#", Integer.toString(line % 30)))
                .collect(Collectors.joining("\n"));
        ExplainRequest request =
                new ExplainRequest(program, "x=rand(2, 30), y=1.000001, i=[1]", null, null, null, 0.1, null);
        int written = DocumentJson.write(Documents.ENGINE.explain(request)).length;
        Engine strict =
                new Engine(new Limits(1 << 20, 20_000, 100, 1_000_000, written - 1, LIMITS.work(), LIMITS.training()));

        assertThatThrownBy(() -> strict.explain(request)).hasMessageContaining("a document may take");
    }

    @Test
    void listsThatNameEachOtherCannotBlowUp() {
        assertPastALimit("a = [x, x]\n" + "a = [a, a]\n".repeat(60) + "a", "x=1");
    }
}
