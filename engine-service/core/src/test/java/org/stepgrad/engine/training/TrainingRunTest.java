package org.stepgrad.engine.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.stepgrad.engine.training.Runs.IRIS;
import static org.stepgrad.engine.training.Runs.elements;
import static org.stepgrad.engine.training.Runs.prepare;
import static org.stepgrad.engine.training.Runs.quantity;
import static org.stepgrad.engine.training.Runs.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Statistics;
import org.stepgrad.spi.training.Training;

class TrainingRunTest {
    private static final String LINEAR =
            "'expression': 'cross_entropy(X @ W, t)', 'parameters': {'W': {'shape': [4, 3]}}, " + IRIS;

    @Test
    void theScheduleCountsWhatItCaptures() {
        for (long last = 0; last < 14; last++) {
            for (long first = 0; first < 16; first++) {
                for (long every = 1; every < 16; every++) {
                    Schedule schedule = new Schedule(first, every, last);
                    assertThat(schedule.count())
                            .isEqualTo(LongStream.rangeClosed(0, last)
                                    .filter(schedule::captures)
                                    .count());
                }
            }
        }
    }

    @Test
    void theSeedDecidesTheWholeDocumentAndRecordingChangesNothing() {
        String run = LINEAR + ", 'steps': 20, 'batchSize': 32, 'randomSeed': ";

        assertThat(DocumentJson.write(train(run + 7))).isEqualTo(DocumentJson.write(train(run + 7)));
        assertThat(train(run + 7).run().finalLoss())
                .isEqualTo(train(run + "7, 'values': true, 'capture': {'first': 0, 'every': 19}")
                        .run()
                        .finalLoss())
                .isNotEqualTo(train(run + 8).run().finalLoss());
    }

    @Test
    void eachEpochTakesEveryRowOnceInANewOrder() {
        Training document = train(
                "'expression': 'mean((w * x - y)**2)', 'inputs': {'x': [1, 2, 3, 4, 5, 6, 7], 'y': [10, 20, 30, 40, 50, 60, 70]},"
                        + "'parameters': {'w': 0}, 'steps': 5, 'batchSize': 3, 'values': true");

        List<Double> seen = new ArrayList<>();
        for (int step = 0; step < 6; step++) {
            double[] x = elements(quantity(document, step, "x").value());
            assertThat(x).hasSize(step % 3 == 2 ? 1 : 3);
            assertThat(elements(quantity(document, step, "y").value()))
                    .containsExactly(Arrays.stream(x).map(each -> 10 * each).toArray());
            Arrays.stream(x).forEach(seen::add);
        }
        assertThat(seen.subList(0, 7))
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(seen.subList(7, 14))
                .isNotEqualTo(seen.subList(7, 14));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "X @ W   | [200, 50] | xavier  | 0.0894",
                "X @ W   | [200, 50] | he      | 0.1",
                "X @ W.T | [50, 200] | he      | 0.1",
                "W @ X.T | [50, 200] | kaiming | 0.1",
                "X @ W   | [200, 50] | normal  | 1",
                "X @ W   | [200, 50] | uniform | 0.577"
            })
    void initializersHaveTheirTextbookSpread(String product, String shape, String init, double deviation) {
        Statistics drawn = quantity(
                        train("'expression': 'sum(" + product + ")', 'inputs': 'X = ones(1, 200)', 'steps': 0,"
                                + "'parameters': {'W': {'shape': " + shape + ", 'init': '" + init + "'}}"),
                        0,
                        "W")
                .valueStatistics();

        assertThat(drawn.rms()).isCloseTo(deviation, within(0.03 * deviation));
        assertThat(drawn.mean()).isCloseTo(0, within(0.04 * deviation));
    }

    @Test
    void aRunThatOverflowsStopsThereAndKeepsItsEarlierFrames() {
        // Each update multiplies w by 1 - 2e50, so its square overflows at step 4.
        Training document = train(
                "'expression': 'loss = w**2', 'parameters': {'w': 1}, 'optimizer': {'learningRate': 1e50}, 'steps': 50");

        assertThat(document.frames()).map(Snapshot::step).containsExactly(0L, 1L, 2L, 3L);
        assertThat(document.divergence().step()).isEqualTo(4);
        assertThat(document.divergence().text()).contains("loss (Power)", "an infinity", "learning rate");
        assertThat(document.run().finalLoss()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "r = log(w); r + 1 | -1   | 0.1   | 0 | r | a logarithm is finite only",
                "sqrt(w)           | 0    | 0.1   | 0 | w | the gradient of w is not finite",
                "1e300 * tanh(w)   | 0    | 1e300 | 1 | w | the last update left an infinity in w"
            })
    void aDivergenceNamesItsOrigin(
            String expression, double start, double rate, long step, String origin, String cause) {
        Training.Divergence divergence = train("'expression': '" + expression + "', 'parameters': {'w': " + start
                        + "}, 'optimizer': {'learningRate': " + rate + "}, 'steps': 5")
                .divergence();

        assertThat(divergence.step()).isEqualTo(step);
        assertThat(divergence.quantity()).isEqualTo(origin);
        assertThat(divergence.text()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "pear, pear., fig, has 3 classes",
        "1, 2, 2, Write t - 1 in the loss",
        "-1, 0, 0, Write t + 1 in the loss",
        "0, 1, 5, labels from 0 to 5",
        "0, 1, 0.5, use mse"
    })
    void labelsWithNoScoreAreRefusedBeforeTheRun(String first, String second, String third, String cause) {
        String table = "a,label\\n1," + first + "\\n2," + second + "\\n3," + third;

        assertThatThrownBy(() -> prepare(IRIS.replace("iris", "d") + ", 'datasets': {'d': {'csv': '" + table + "'}},"
                        + "'expression': 'cross_entropy(X @ W, t)', 'parameters': {'W': [[0, 0]]}, 'steps': 1"))
                .hasMessageContaining(cause);
    }

    @Test
    void stepsThatReuseTheirArraysChangeNoResultAndNoFrame() {
        // Step 14 is the first of the short batches, which computes exp(C) once more for all of them.
        String run = IRIS.replace("iris", "digits") + ", 'batchSize': 128, 'steps': 32, 'values': true,"
                + "'expression': 'C = ones(64, 64) / 9; h = tanh(X / 16 @ (W * exp(C)) @ V); cross_entropy(h @ U, t)',"
                + "'parameters': {'W': {'shape': [64, 64]}, 'V': {'shape': [64, 32]}, 'U': {'shape': [32, 10]}},"
                + "'optimizer': {'name': 'adam'}, 'capture': {'first': 0, 'every': ";
        Training always = train(run + "1}");
        Training seldom = train(run + "8}");

        assertThat(seldom.run().finalLoss()).isEqualTo(always.run().finalLoss());
        assertThat(Arrays.stream(Runs.elements(quantity(seldom, 1, "h").value()))
                        .average()
                        .orElseThrow())
                .isCloseTo(quantity(always, 8, "h").valueStatistics().mean(), within(1e-12));
    }

    @Test
    void anInterruptedRunStopsAtTheNextStep() {
        TrainingRun run = prepare(LINEAR + ", 'steps': 100000");
        try {
            assertThatThrownBy(() -> run.run((step, loss) -> {
                        if (step == 3) {
                            Thread.currentThread().interrupt();
                        }
                    }))
                    .isInstanceOf(CancellationException.class)
                    .hasMessageContaining("step 4");
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void aStepIsExplainedWithTheNumbersOfItsFrame() {
        String run = LINEAR + ", 'steps': 9, 'batchSize': 64, 'values': true";
        Snapshot frame = train(run).frames().get(5);
        ExplainRequest sent = Json.read(Json.write(prepare(run).explainRequestAt(5)), ExplainRequest.class);

        Computation explained = new Engine(Limits.DEFAULT).explain(sent);

        assertThat(explained.quantity(explained.output()).value().get(0)).isEqualTo(frame.loss());
        assertThat(elements(explained.quantity("W").adjoint()))
                .containsExactly(elements(frame.byId().get("W").adjoint()));
        assertThat(explained.quantity("X").adjoint()).isNull();
    }

    @Test
    void anUnusedParameterAndACrossedBroadcastAreNoted() {
        assertThat(train(
                                "'expression': 'd = w - y; sum(d**2)', 'inputs': {'y': [1, 2]}, 'parameters': {'w': [[0], [0]], 'v': 1}, 'steps': 1")
                        .notes())
                .satisfiesExactly(
                        note -> assertThat(note).startsWith("d broadcasts"),
                        note -> assertThat(note).contains("parameter v"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "w      | 'parameters': {'w': [1, 2]}, 'steps': 1 | shape_mismatch | shape (2,)",
                "w*w    | 'parameters': {}, 'steps': 1 | invalid_input | nothing to train",
                "x*x    | 'inputs': {'x': 1}, 'parameters': {'w': 1}, 'steps': 1 | invalid_input | nothing to train",
                "w*w    | 'inputs': {'w': 1}, 'parameters': {'w': 1}, 'steps': 1 | invalid_input | both an input and a parameter",
                "w*w    | 'parameters': {'w': 1}, 'steps': -1 | invalid_argument | steps",
                "w*w    | 'parameters': {'w': 1}, 'steps': 9007199254740992 | limit_exceeded | at most 1000000 steps",
                "w*w    | 'parameters': {'w': 1}, 'steps': 1, 'capture': {'every': 0} | invalid_argument | capture.every",
                "w*w    | 'parameters': {'w': 1}, 'steps': 1, 'batchSize': 2 | invalid_argument | batched",
                "w*w    | 'parameters': {'w': 1}, 'steps': 1, 'optimizer': {'name': 'rmsprop'} | invalid_argument | rmsprop",
                "w*w    | 'parameters': {'w': 1}, 'steps': 1, 'optimizer': {'name': 'adam', 'momentum': 0.9} | invalid_argument | betas",
                "w*w    | 'parameters': {'w': 1}, 'steps': 1, 'optimizer': {'learningRate': -1} | invalid_argument | learningRate",
                "sum(w) | 'parameters': {'w': {'shape': [0]}}, 'steps': 1 | invalid_input | whole numbers",
                "sum(w) | 'parameters': {'w': {'shape': [2], 'inti': 'he'}}, 'steps': 1 | invalid_input | inti",
                "sum(w) | 'parameters': {'w': {'shape': [1e10, 1e10]}}, 'steps': 1 | limit_exceeded | elements",
                "sum(w) | 'parameters': {'w': {'shape': [1000, 1000]}}, 'steps': 100000 | limit_exceeded | arithmetic operations",
                "sum(tanh(tanh(tanh(tanh(w))))) | 'parameters': {'w': {'shape': [1000, 1000]}}, 'steps': 1 | limit_exceeded | at once",
                "w*w    | 'inputs': {'X': {'dataset': '../iris', 'field': 'features'}}, 'parameters': {'w': 1}, 'steps': 1 | invalid_input | iris, digits",
                "w*w    | 'datasets': {'d': {'path': 'd.csv'}}, 'parameters': {'w': 1}, 'steps': 1 | invalid_input | Only the command line",
                "mse(w, y) | 'inputs': {'y': [1, 2]}, 'parameters': {'w': [[0], [0]]}, 'steps': 1 | shape_mismatch | every target"
            })
    void aBadRequestIsRefusedBeforeItRuns(String expression, String fields, String code, String words) {
        assertThatThrownBy(() -> prepare("'expression': '" + expression + "', " + fields))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code))
                .hasMessageContaining(words);
    }
}
