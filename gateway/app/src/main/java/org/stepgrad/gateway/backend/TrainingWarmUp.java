package org.stepgrad.gateway.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.call.TrainingCalls;
import org.stepgrad.json.Json;
import org.stepgrad.spi.training.Training;

/**
 * Trains two toy models in the background and drops their reports. A class's first runs then find the code loaded and
 * compiled, where otherwise the very first would take ten times as long.
 */
final class TrainingWarmUp {
    // After the server's own start, and the renderers' warm-up.
    private static final int PAUSE_SECONDS = 2;
    private static final int ROUNDS = 8;
    private static final List<String> LOSSES = List.of(
            "cross_entropy(relu(X @ W + b) @ V + c, [0, 1, 1, 0, 1])", "mse(sigmoid(tanh(X @ W + b) @ V + c), X)");
    private static final String RUN = """
            {"expression": "%s", "inputs": {"X": "randn(5, 2)"}, "steps": 400, "capture": {"every": 10}, "values": true,
             "parameters": {"W": {"shape": [2, 6]}, "b": {"shape": [6]}, "V": {"shape": [6, 2]}, "c": {"shape": [2]}}}""";

    private TrainingWarmUp() {}

    static void start(RenderAccess renderers) {
        CompletableFuture.delayedExecutor(PAUSE_SECONDS, TimeUnit.SECONDS).execute(() -> {
            for (int round = 0; round < ROUNDS; round++) {
                runs().forEach(run -> renderers.render("html", run, Map.of()));
            }
        });
    }

    static List<Training> runs() {
        EngineAccess engine = new LocalEngine(new Engine(Limits.DEFAULT));
        return LOSSES.stream()
                .map(loss -> Json.read(RUN.replace("%s", loss).getBytes(UTF_8), TrainingCalls.TRAIN.request()))
                .map(request -> engine.call(TrainingCalls.TRAIN, request))
                .toList();
    }
}
