package org.stepgrad.engine.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.stepgrad.engine.exercise.Marking.answer;
import static org.stepgrad.engine.exercise.Marking.asking;
import static org.stepgrad.engine.exercise.Marking.grade;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.spi.Refusal;

class AnswersTest {
    // s = −0.5, v = [1, −2] and M = [[1, −2], [3, −6]].
    private static final Exercise EXERCISE =
            asking("s = a / 2\nv = u * s\nM = outer(w, v)", "a=-1, u=[-2, 4], w=[1, 3]", "order", "value", "adjoint");
    private static final List<String> IDS = List.of("value:s", "value:v", "value:M", "adjoint:v", "order:backward");
    private static final List<String> PIECES = List.of(
            "[",
            "]",
            "(",
            ")",
            ",",
            ";",
            " ",
            "\n",
            "\t",
            "-",
            "−",
            "+",
            "/",
            "*",
            "=",
            "≈",
            ".",
            "...",
            "e",
            "0",
            "1",
            "2",
            "0.5",
            "½",
            "1e999",
            "1e-999",
            "nan",
            "inf",
            "pi",
            "tensor(",
            "np.array(",
            "zeros(",
            "rand(",
            "eye(",
            "99999999999",
            "'",
            "\"",
            "\\",
            "#",
            "%",
            "\u0000",
            "\ud83d",
            "\u00a0",
            "\u200b",
            "s",
            "v",
            "M",
            "→",
            "{",
            "}",
            ":",
            "٣",
            "²");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-0.5",
                "−0.5",
                "–0.5",
                "-.5",
                "- 0.5",
                "-1/2",
                "−1 / 2",
                "1/-2",
                "-½",
                "-5e-1",
                "-5E−1",
                " -0.50\n",
                "\u00a0-0.5\u00a0",
                "(-0.5)",
                "[-0.5]",
                "= -0.5",
                "≈ −0.5",
                "s = -0.5",
                "-1/2 = -0.5",
                "tensor(-0.5000, grad_fn=<DivBackward0>)",
                "-(1/2)",
                "-0.5.",
                "-0.5;",
                "-0.500…",
                "-0,5",
                "s = −0,500",
                "\ufeff-0.5",
                "－０.５"
            })
    void aNumberIsReadAsPeopleTypeIt(String typed) {
        assertThat(answer(EXERCISE, "value:s", typed).verdict()).isEqualTo(Verdict.CORRECT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1, -2]",
                "[1 −2]",
                "1, -2",
                "1 -2",
                "1\t-2",
                "(1, -2)",
                "[1; -2]",
                "1\n-2",
                "[[1], [-2]]",
                "[[1, -2]]",
                "v = [1, -4/2]",
                "array([ 1., -2.])",
                "[1, -2]ᵀ",
                "[1, -2]^T",
                "1,-2",
                "1,0; -2,0",
                "1,0\t-2,0",
                "[1,0, -2,0]"
            })
    void aVectorMayBeARowOrAColumn(String typed) {
        assertThat(answer(EXERCISE, "value:v", typed).verdict()).isEqualTo(Verdict.CORRECT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1 -2; 3 -6]",
                "[[1, -2], [3, -6]]",
                "1 -2; 3 -6",
                "1,-2;3,-6",
                "1,0\t-2\r\n3,0\t-6,00\r\n",
                "1\t-2\r\n3\t-6\r\n",
                "[[ 1. -2.]\n [ 3. -6.]]",
                "[1, -2], [3, -6]",
                "[1 3; -2 -6]ᵀ"
            })
    void aMatrixIsReadInTheUsualSpellings(String typed) {
        assertThat(answer(EXERCISE, "value:M", typed).verdict()).isEqualTo(Verdict.CORRECT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            4608      | 4 608
            4608      | 4'608
            -4608.5   | −4,608.5
            2304000   | 2,304,000
            4608.125  | 4608,125
            """)
    void digitsMayBeGroupedWhereThatHasOneReading(double number, String typed) {
        Exercise exact =
                new Exercise("y = 1*x", "x=" + number, null, null, null, null, new Tolerance(0, 0), null, null);

        assertThat(answer(exact, "value:y", typed).verdict()).isEqualTo(Verdict.CORRECT);
    }

    @Test
    void commasSeparateWhereThatIsTheOnlyReadingOrAListWasNotSummed() {
        Exercise bias = new Exercise("Y = X + b", "X=[1 2; 3 4], b=[100, 200]");

        assertThat(answer(bias, "adjoint:b", "2,2").verdict()).isEqualTo(Verdict.CORRECT);
        assertThat(answer(bias, "value:Y", "101,202;103,204").verdict()).isEqualTo(Verdict.CORRECT);
        assertThat(answer(bias, "adjoint:b", "[[1,1],[1,1]]").mistake()).isEqualTo(Mistake.MISSING_BROADCAST_SUM);
    }

    @Test
    void blanksAreUnanswered() {
        Map<String, Object> blanks = new HashMap<>(Map.of(
                "value:s",
                " \u00a0",
                "value:M",
                List.of(List.of("", ""), List.of("", "")),
                "order:forward",
                List.of()));
        blanks.put("value:v", null);

        assertThat(grade(EXERCISE, blanks).results()).allMatch(result -> result.verdict() == Verdict.UNANSWERED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            value:s        | 4,608      | Write 4.608 or 4608
            value:v        | 4,608 0,5  | Write 4.608 or 4608
            value:s        | 1 1/2      | not one number
            value:s        | 1 - 1.5    | Work it out
            value:s        | 1/0        | not a finite number
            value:v        | [1, -2     | never closed
            value:M        | [1 -2; 3]  | rows of M differ
            order:backward | M v v      | v twice
            adjoint:vv     | 1          | Did you mean adjoint:v?
            """)
    void anUnreadableAnswerIsRefusedByItsQuestionAndCause(String id, String typed, String cause) {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> answer(EXERCISE, id, typed))
                .withMessageContainingAll(id, cause);
    }

    @Test
    void everyUnreadableAnswerIsMarkedAtOnce() {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> grade(
                        EXERCISE, Map.of("value:s", true, "value:v", List.of("1", "2 3"), "value:M", "[1 2; 3 4]")))
                .satisfies(refusal -> assertThat(refusal.marks())
                        .extracting(Refusal.Mark::source)
                        .containsExactlyInAnyOrder("answers.value:s", "answers.value:v"));
    }

    @Test
    void hugeAnswersAreRefused() {
        for (Object huge : List.of(
                "[".repeat(90_000),
                "1 ".repeat(200_000),
                "zeros(1000, 1000)",
                Collections.nCopies(1_000_000, "1"),
                "=(".repeat(40_000))) {
            assertThatExceptionOfType(Refusal.class).isThrownBy(() -> answer(EXERCISE, "value:v", huge));
        }
    }

    @Test
    void anyAnswerIsMarkedOrRefused() {
        Random random = new Random(Long.getLong("fuzz.seed", 11));
        int rounds = Integer.getInteger("fuzz.rounds", 8000);
        int marked = 0;
        for (int i = 0; i < rounds; i++) {
            String id = IDS.get(random.nextInt(IDS.size()));
            Object junk = junk(random, 3);
            try {
                assertThat(grade(EXERCISE, Collections.singletonMap(id, junk)).marks())
                        .as("%s", junk)
                        .isBetween(0, 1);
                marked++;
            } catch (Refusal refusal) {
                assertThat(refusal.detail())
                        .as("%s", junk)
                        .startsWith("The answer to " + id)
                        .hasSizeLessThan(700);
            }
        }
        assertThat(marked).isBetween(rounds / 10, rounds - rounds / 10);
    }

    private static Object junk(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 8)) {
            case 0 ->
                Arrays.asList(
                                null,
                                true,
                                Map.of("a", 1),
                                Double.NaN,
                                1e308,
                                BigDecimal.TEN.pow(400).toBigInteger(),
                                -0.0)
                        .get(random.nextInt(7));
            case 1 -> random.nextInt(7) - 3;
            case 6, 7 ->
                Stream.generate(() -> junk(random, depth - 1))
                        .limit(random.nextInt(3))
                        .toList();
            default ->
                random.ints(1 + random.nextInt(6), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining());
        };
    }
}
