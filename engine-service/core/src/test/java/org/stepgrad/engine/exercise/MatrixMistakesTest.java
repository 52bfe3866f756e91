package org.stepgrad.engine.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random stacks of layers on square matrices, worked by hand with a transpose or a sum left out. */
class MatrixMistakesTest {
    private enum Layer {
        RIGHT_PRODUCT("%s @ %s"),
        LEFT_PRODUCT("%2$s @ %1$s"),
        BIAS("%s + %s"),
        GAIN("%s * %s");

        private final String text;

        Layer(String text) {
            this.text = text;
        }

        boolean broadcasts() {
            return this == BIAS || this == GAIN;
        }
    }

    private final Random random = new Random(5);

    /** {@code h0} goes through layers with the parameters {@code p1, p2, …}. A broadcast one is kept as equal rows. */
    private final class Stack {
        private final int side = 2 + random.nextInt(2);
        private final List<Layer> layers = new ArrayList<>();
        private final List<DMatrixRMaj> parameters = new ArrayList<>();
        private final List<DMatrixRMaj> values = new ArrayList<>(List.of(matrix()));
        private final DMatrixRMaj seed = matrix();

        Stack() {
            for (int i = 0, depth = 2 + random.nextInt(4); i < depth; i++) {
                Layer layer = List.of(Layer.values()).get(random.nextInt(4));
                DMatrixRMaj parameter = matrix();
                for (int cell = side; layer.broadcasts() && cell < side * side; cell++) {
                    parameter.set(cell, parameter.get(cell % side));
                }
                layers.add(layer);
                parameters.add(parameter);
                values.add(
                        switch (layer) {
                            case RIGHT_PRODUCT -> CommonOps_DDRM.mult(values.get(i), parameter, null);
                            case LEFT_PRODUCT -> CommonOps_DDRM.mult(parameter, values.get(i), null);
                            case BIAS -> CommonOps_DDRM.add(values.get(i), parameter, null);
                            case GAIN -> CommonOps_DDRM.elementMult(values.get(i), parameter, null);
                        });
            }
        }

        private DMatrixRMaj matrix() {
            return RandomMatrices_DDRM.rectangle(side, side, -3, 3, random);
        }

        Exercise exercise(List<String> ask) {
            StringJoiner program = new StringJoiner("\n");
            Map<String, Object> inputs = new LinkedHashMap<>(Map.of("h0", text(values.get(0))));
            for (int i = 0; i < layers.size(); i++) {
                Layer layer = layers.get(i);
                program.add("h" + (i + 1) + " = " + layer.text.formatted("h" + i, "p" + (i + 1)));
                inputs.put("p" + (i + 1), layer.broadcasts() ? row(parameters.get(i), 0) : text(parameters.get(i)));
            }
            return new Exercise(program.toString(), inputs, null, text(seed), null, ask, null, null, null);
        }

        /** Every adjoint by its question, with a mistake in some of the layers. */
        Map<String, String> adjoints(Mistake mistake, IntPredicate errsAt) {
            Map<String, String> paper = new LinkedHashMap<>();
            DMatrixRMaj incoming = seed;
            for (int i = layers.size() - 1; i >= 0; i--) {
                boolean flat = errsAt.test(i) && mistake == Mistake.MISSING_TRANSPOSE;
                DMatrixRMaj input = values.get(i);
                DMatrixRMaj parameter = parameters.get(i);
                DMatrixRMaj inputT = flat ? input : CommonOps_DDRM.transpose(input, null);
                DMatrixRMaj parameterT = flat ? parameter : CommonOps_DDRM.transpose(parameter, null);
                DMatrixRMaj gradient = switch (layers.get(i)) {
                    case RIGHT_PRODUCT -> CommonOps_DDRM.mult(inputT, incoming, null);
                    case LEFT_PRODUCT -> CommonOps_DDRM.mult(incoming, inputT, null);
                    case BIAS -> incoming;
                    case GAIN -> CommonOps_DDRM.elementMult(incoming, input, null);
                };
                incoming = switch (layers.get(i)) {
                    case RIGHT_PRODUCT -> CommonOps_DDRM.mult(incoming, parameterT, null);
                    case LEFT_PRODUCT -> CommonOps_DDRM.mult(parameterT, incoming, null);
                    case BIAS -> incoming;
                    case GAIN -> CommonOps_DDRM.elementMult(incoming, parameter, null);
                };
                String written = text(gradient);
                if (layers.get(i).broadcasts()) {
                    written = errsAt.test(i) && mistake == Mistake.MISSING_BROADCAST_SUM
                            ? List.of(written, row(gradient, 0), row(gradient, side - 1))
                                    .get(random.nextInt(3))
                            : row(CommonOps_DDRM.sumCols(gradient, null), 0);
                }
                paper.put("adjoint:p" + (i + 1), written);
                paper.put("adjoint:h" + i, text(incoming));
            }
            return paper;
        }
    }

    private static String row(DMatrixRMaj matrix, int row) {
        return Arrays.toString(CommonOps_DDRM.extractRow(matrix, row, null).getData());
    }

    private static String text(DMatrixRMaj matrix) {
        return IntStream.range(0, matrix.numRows)
                .mapToObj(row -> row(matrix, row))
                .toList()
                .toString();
    }

    @Test
    void rightAnswersScoreOne() {
        for (int i = 0; i < 50; i++) {
            Stack stack = new Stack();

            assertThat(Marking.grade(stack.exercise(List.of("adjoint")), stack.adjoints(null, layer -> false))
                            .results())
                    .allMatch(result -> result.verdict() == Verdict.CORRECT);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MISSING_TRANSPOSE", "MISSING_BROADCAST_SUM"})
    void aMistakeInOneLayerOrInAllIsNamed(Mistake mistake) {
        int seen = 0;
        for (int i = 0; i < 200; i++) {
            Stack stack = new Stack();
            int place = random.nextInt(stack.layers.size());
            boolean everywhere = random.nextBoolean();
            Map<String, String> answers = stack.adjoints(mistake, layer -> everywhere || layer == place);
            if (random.nextBoolean()) {
                answers.keySet().removeIf(id -> id.matches("adjoint:h[1-9]"));
            }
            Exercise exercise = stack.exercise(List.copyOf(answers.keySet()));

            for (Grading.Result result : Marking.grade(exercise, answers).results()) {
                if (result.verdict() == Verdict.WRONG) {
                    List<Mistake> named = new ArrayList<>(Objects.requireNonNullElse(result.alsoFits(), List.of()));
                    named.add(result.mistake());
                    assertThat(named)
                            .as("%s in %s, answered %s", result.id(), exercise, answers)
                            .contains(mistake);
                    seen++;
                }
            }
        }
        assertThat(seen).isGreaterThan(150);
    }
}
