package org.stepgrad.engine.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stepgrad.engine.training.Runs.IRIS;
import static org.stepgrad.engine.training.Runs.XOR;
import static org.stepgrad.engine.training.Runs.prepare;
import static org.stepgrad.engine.training.Runs.quantity;
import static org.stepgrad.engine.training.Runs.train;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.spi.training.Boundary;
import org.stepgrad.spi.training.Network;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Statistics;
import org.stepgrad.spi.training.Training;

class RecordingTest {
    private static Training limited(String fields, int frames, int frameElements, int elements) {
        return prepare(
                        fields,
                        new TrainingLimits(
                                1000, Long.MAX_VALUE, 1 << 20, frames, 1 << 20, 4096, frameElements, elements))
                .run((step, loss) -> {});
    }

    @Test
    void withoutValuesNoElementNoHeadingAndNoSourceTextIsKept() {
        Training document = train(
                "'expression': '# private remark\\nunused = w + 1\\nsum(X * w * [0.1, 77.25, 99]) + w * sum(t)',"
                        + "'datasets': {'d': {'csv': 'salary,age,debt,who\\n1,55.75,90,Ann\\n2,3,4,Bob'}}, 'parameters': {'w': 1}, 'steps': 1,"
                        + "'inputs': {'X': {'dataset': 'd', 'field': 'features'}, 't': {'dataset': 'd', 'field': 'labels'}}");

        assertThat(DocumentJson.write(document))
                .asString(UTF_8)
                .doesNotContain("private", "unused", "77.25", "55.75", "salary", "Ann");
        assertThat(quantity(document, 0, "w").valueOmitted()).isEqualTo("not_requested");
        assertThat(quantity(document, 0, "X").adjointOmitted()).isEqualTo("no_gradient");
        assertThat(quantity(document, 0, "X").adjointStatistics()).isNull();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-200, 1e200})
    void statisticsNeitherVanishNorOverflow(double scale) {
        Statistics statistics = Summary.of(new NdArray(Shape.of(4), new double[] {3 * scale, -4 * scale, 0, 0}));

        assertThat(statistics.rms() / scale).isCloseTo(2.5, within(1e-14));
        assertThat(statistics.mean() / scale).isCloseTo(-0.25, within(1e-14));
        assertThat(statistics)
                .extracting("count", "minimum", "maximum", "zeros")
                .containsExactly(4, -4 * scale, 3 * scale, 2);
    }

    @Test
    void aTensorOf4096ElementsFitsAndALargerOneSaysWhyItDoesNot() {
        Training document = train(
                "'expression': 'sum(A) + sum(B)', 'parameters': {'A': {'shape': [64, 64]}, 'B': {'shape': [4097]}}, 'steps': 0, 'values': true");

        assertThat(quantity(document, 0, "A").adjoint().size()).isEqualTo(4096);
        assertThat(quantity(document, 0, "B"))
                .extracting("value", "valueOmitted", "adjointOmitted")
                .containsExactly(null, "tensor_limit", "tensor_limit");
        assertThat(quantity(document, 0, "B").adjointStatistics().mean()).isEqualTo(1);
    }

    @Test
    void parametersTakeTheRoomFirst() {
        Training document = limited(
                "'expression': 'sum(x * w)', 'inputs': {'x': [1, 2, 3]}, 'parameters': {'w': [1, 1, 1]}, 'steps': 2, 'values': true",
                9,
                7,
                14);

        assertThat(document.frames())
                .map(frame -> frame.byId().get("w").valueOmitted())
                .containsExactly(null, null, "document_limit");
        assertThat(quantity(document, 0, "x").valueOmitted()).isEqualTo("frame_limit");
    }

    @Test
    void capturesPastTheLimitAreCounted() {
        Training document = limited(
                "'expression': 'w*w', 'parameters': {'w': 1}, 'optimizer': {'learningRate': 0.25}, 'steps': 9",
                4,
                10,
                10);

        assertThat(document.frames()).map(Snapshot::step).containsExactly(0L, 1L, 2L, 3L);
        assertThat(document.droppedCaptures()).isEqualTo(6);
        assertThat(document.run().finalLoss()).isEqualTo(Math.pow(0.25, 9));
    }

    @Test
    void aDatasetBringsItsCreditAndItsNames() {
        Training document = train(
                "'expression': 'cross_entropy(X @ W, t)', 'parameters': {'W': {'shape': [4, 3]}}, 'steps': 0, " + IRIS);

        assertThat(document.datasets())
                .singleElement()
                .extracting("name", "license", "sha256")
                .containsExactly(
                        "iris", "CC BY 4.0", "c76446d7595036b79f4e16e537de7ceb22c452a1adbed4f9a1498b4ba18133a7");
        assertThat(document.names().get("t")).containsExactly("setosa", "versicolor", "virginica");
        assertThat(document.frames().get(0).network().logits()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mse(sigmoid(tanh(X @ A + a) @ B + b), Y)          | 2 3:Tanh 1:Sigmoid",
                "mse(b + relu(X / 2 @ A) @ B, Y)                   | 2 3:ReLU 1:null",
                "mse(B.T @ tanh(A.T @ X.T), Y.T)                   | 2 3:Tanh 1:null",
                "mean((tanh(X @ A) @ B - Y)**2) + sum(A**2)        | 2 3:Tanh 1:null",
                "mse(tanh(X @ A) @ C, X)                           | 2 3:Tanh 2:null",
                "mse(tanh(X @ A) @ B + X @ C.T @ B, Y)             | ",
                "sum(tanh(X @ A) @ C + X)                          | ",
                "h = tanh(X @ A); mse(h @ B, Y) + sum(h)           | ",
                "mse(tanh(X @ A) @ A.T, X)                         | ",
                "mse(tanh(X @ A) * a @ B, Y)                       | ",
                "mse(X * b, X)                                     | "
            })
    void onlyAWholeChainOfDenseLayersIsANetwork(String expression, String expected) {
        Training document = train(
                "'expression': '" + expression + "', 'steps': 0, 'values': true, " + XOR + ", 'parameters':"
                        + "{'A': {'shape': [2, 3]}, 'a': {'shape': [3]}, 'B': {'shape': [3, 1]}, 'b': 0, 'C': {'shape': [3, 2]}}");

        Network network = ((Training) DocumentJson.read(DocumentJson.write(document)))
                .frames()
                .get(0)
                .network();

        assertThat(
                        network == null
                                ? null
                                : network.features()
                                        + network.layers().stream()
                                                .map(layer -> " " + layer.units() + ":" + layer.activation())
                                                .collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    @Test
    void aUnitIsDeadOnlyIfItIsZeroForEveryRow() {
        Training document =
                train("'expression': 'sum(relu(X @ W))', 'parameters': {'W': [[-1, 1, -1], [-1, -1, 0]]}, 'steps': 0, "
                        + XOR);

        assertThat(document.frames().get(0).network().layers().get(0).deadUnits())
                .isEqualTo(2);
    }

    @Test
    void theBoundaryHoldsTheModelsOutputsOverThePlane() {
        String run = "'parameters': {'W': [[2], [-3]]}, 'steps': 0, " + XOR;

        Boundary boundary = train("'expression': 'mse(X @ W, Y)', 'values': true, " + run)
                .frames()
                .get(0)
                .boundary();

        assertThat(boundary.extent()).containsExactly(-0.2, 1.2, -0.2, 1.2);
        assertThat(boundary.threshold()).isEqualTo(0.5);
        assertThat(boundary.outputs().get(boundary.outputs().length(1) - 1))
                .isCloseTo(2 * 1.2 - 3 * -0.2, within(1e-12));
        assertThat(train("'expression': 'mse(X @ W, Y)', " + run)
                        .frames()
                        .get(0)
                        .boundary())
                .isNull();
        assertThat(train("'expression': 'mse((X - max(X, axis=0)) @ W, Y)', 'values': true, " + run)
                        .frames()
                        .get(0)
                        .boundary())
                .as("a model that mixes its rows")
                .isNull();
    }
}
