package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.explain.Explanation;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.spi.Refusal;

class RandomProgramsTest {
    // Smooth everywhere, bounded, and true to a 3×3 shape, so that any nesting of them has a derivative to estimate.
    private static final List<String> FORMS = List.of(
            "(A + B)",
            "(A - B)",
            "(A * B)",
            "(A / (2 + sin(B)))",
            "tanh(A)",
            "sigmoid(A)",
            "gelu(A)",
            "silu(A)",
            "erf(A)",
            "atan(A)",
            "softplus(A)",
            "cos(A)",
            "log(1 + A**2)",
            "sqrt(1 + A*A)",
            "(2 + sin(A)) ** cos(B)",
            "tanh(A @ B)",
            "A.T",
            "softmax(A)",
            "log_softmax(A, axis=0)",
            "layer_norm(A + W)",
            "(A + v)",
            "(A * s)",
            "(A + sum(B, axis=1, keepdims=True) / 3)",
            "(A * mean(B))",
            "(A - logsumexp(B, axis=0))",
            "A[[2, 0, 0]]",
            "A[::-1]",
            "outer(A[0], B[:, 1])",
            "stack([A[0], B[1], v])",
            "concat([A[:1], B[1:]])",
            "(A * tanh(var(B)))",
            "conv2d(A, W[:2, :2], padding=1)[1:, 1:]",
            "(A + cross_entropy(B, [0, 2, 1]))");
    private static final String INPUTS = "W=randn(3, 3), V=randn(3, 3), v=randn(3), s=0.7";
    private static final List<String> PIECES = List.of(
            " where x = ",
            " at (x, y) = ",
            " and y = ",
            "log ",
            "sin²",
            "x, y = ",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            ",",
            ";",
            ":",
            "=",
            "+=",
            "\n",
            " ",
            "-",
            "**",
            "^",
            "^T",
            "@",
            "·",
            "²",
            "ᵀ",
            "√",
            "‖",
            "|",
            ".",
            "...",
            "'",
            "\"",
            "#",
            "\\",
            "0",
            "-1",
            "1e999",
            "99999999999",
            "0.5",
            "½",
            "None",
            "True",
            "axis=",
            "dim=",
            "np.",
            "torch.",
            "F.",
            ".shape",
            "range(",
            "zeros(",
            "rand(",
            "x",
            "W",
            "e",
            "inf",
            "<",
            "\\frac{",
            "\\left[",
            "\\hat{",
            "\\theta_{1}",
            "\\sum",
            "\\begin{bmatrix}",
            "&",
            "\\\\",
            "$",
            "_{",
            "\n>>> ",
            "def ",
            "\u0000",
            "\ud83d",
            "𝑥",
            "()",
            "[]",
            "max(",
            "stack(",
            ".sum(",
            ".T");

    private static String expression(Random random, int depth, List<String> names) {
        if (depth == 0) {
            return names.get(random.nextInt(names.size()));
        }
        String first = "(" + expression(random, depth - 1, names) + ")";
        String second = "(" + expression(random, random.nextInt(depth), names) + ")";
        return "(" + FORMS.get(random.nextInt(FORMS.size())).replace("A", first).replace("B", second) + ")";
    }

    @Test
    void randomProgramsAgreeWithFiniteDifferences() {
        Random random = new Random(20);
        for (int program = 0; program < 100; program++) {
            List<String> names = new ArrayList<>(List.of("W", "V"));
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < 3; line++) {
                text.append("t")
                        .append(line)
                        .append(" = ")
                        .append(expression(random, 2, names))
                        .append('\n');
                names.add("t" + line);
            }
            text.append("t0 + t1 * t2");

            assertThat(FiniteDifferences.gap(text.toString(), INPUTS, random, gradient -> gradient))
                    .as("%s", text)
                    .isLessThan(1e-5);
        }
    }

    private static List<ExplainRequest> examples() throws IOException {
        List<ExplainRequest> examples = new ArrayList<>();
        Catalog.definitions()
                .forEach(definition ->
                        examples.add(new ExplainRequest(definition.example(), definition.exampleInputs())));
        Stream.of("fixtures", "spellings", "courses")
                .flatMap(Case::in)
                .map(Case::request)
                .filter(request -> request.expression().length() < 500)
                .forEach(examples::add);
        EveryOperationTest.variants()
                .map(line -> line.split(" \\| ", -1))
                .forEach(parts -> examples.add(new ExplainRequest(parts[0], parts[1])));
        return examples;
    }

    @Test
    void everyPrefixGivesADocumentOrALocatedError() throws IOException {
        for (ExplainRequest example : examples()) {
            for (int length = 0; length < example.expression().length(); length++) {
                assertDocumentOrLocatedError(example.expression().substring(0, length), example.inputs());
            }
            for (int length = 0; example.inputs() instanceof String text && length < text.length(); length++) {
                assertDocumentOrLocatedError(example.expression(), text.substring(0, length));
            }
        }
    }

    /** {@code -Dfuzz.rounds=2000000 -Dfuzz.seed=1} makes this a fuzzing run. */
    @Test
    void everyMutationGivesADocumentOrALocatedError() throws IOException {
        List<ExplainRequest> examples = examples();
        Random random = new Random(Long.getLong("fuzz.seed", 21));
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 20_000); round++) {
            ExplainRequest example = examples.get(random.nextInt(examples.size()));
            String other = examples.get(random.nextInt(examples.size())).expression();
            if (example.inputs() instanceof String text && random.nextInt(3) == 0) {
                assertDocumentOrLocatedError(example.expression(), mutated(text, other, random));
            } else {
                assertDocumentOrLocatedError(mutated(example.expression(), other, random), example.inputs());
            }
        }
    }

    private static String mutated(String text, String other, Random random) {
        StringBuilder mutant = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(mutant.length() + 1);
            int to = Math.min(mutant.length(), from + random.nextInt(3));
            mutant.replace(
                    from,
                    to,
                    switch (random.nextInt(5)) {
                        case 0 -> "";
                        case 1 -> other.substring(0, random.nextInt(other.length() + 1));
                        default ->
                            PIECES.get(random.nextInt(PIECES.size())).repeat(random.nextInt(500) == 0 ? 3000 : 1);
                    });
        }
        return mutant.toString();
    }

    private static void assertDocumentOrLocatedError(String expression, Object inputs) {
        try {
            Explanation explanation = Documents.ENGINE.prepare(
                    new ExplainRequest(expression, inputs, null, null, null, null, expression.length() % 8 == 0));
            if (explanation.work() < 1e7) {
                assertThat(explanation.run().steps()).isNotEmpty();
            }
        } catch (Refusal refusal) {
            boolean ofTheWhole = refusal.code().equals(Refusal.LIMIT_EXCEEDED)
                    || (refusal.code().equals(Refusal.INVALID_INPUT) && !(inputs instanceof String));
            assertThat(ofTheWhole || !refusal.marks().isEmpty())
                    .as("%s with %s has a place: %s", expression, inputs, refusal.detail())
                    .isTrue();
        } catch (RuntimeException e) {
            throw new AssertionError(expression + " with " + inputs, e);
        }
    }
}
