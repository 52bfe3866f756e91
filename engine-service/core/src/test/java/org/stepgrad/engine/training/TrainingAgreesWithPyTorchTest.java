package org.stepgrad.engine.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.Json;
import org.stepgrad.spi.training.Snapshot;

/** Each run's losses and last gradients were computed by PyTorch in float64. */
class TrainingAgreesWithPyTorchTest {
    static Stream<Arguments> runs() throws IOException {
        try (InputStream lines = Runs.class.getResourceAsStream("/training/runs.jsonl")) {
            return new ObjectMapper()
                    .readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll().stream()
                            .map(run -> Arguments.of(run.get("name").asText(), run));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("runs")
    void lossesAndLastGradientsAgree(String name, JsonNode run) {
        TrainRequest request = Json.readRequest(run.get("request").toString().getBytes(UTF_8), TrainRequest.class);

        List<Snapshot> frames =
                new TrainingRun(request, Limits.DEFAULT).run((step, loss) -> {}).frames();

        assertThat(frames)
                .as(name)
                .map(frame -> Long.toString(frame.step()))
                .containsExactlyElementsOf(run.get("losses")::fieldNames);
        for (Snapshot frame : frames) {
            assertThat(frame.loss())
                    .isCloseTo(
                            run.get("losses").get(Long.toString(frame.step())).asDouble(), within(1e-10));
        }
        run.get("finalGradients")
                .properties()
                .forEach(expected -> assertThat(Runs.elements(frames.get(frames.size() - 1)
                                .byId()
                                .get(expected.getKey())
                                .adjoint()))
                        .containsExactly(flat(expected.getValue()).toArray(), within(1e-10)));
    }

    private static DoubleStream flat(JsonNode node) {
        return node.isArray()
                ? node.valueStream().flatMapToDouble(TrainingAgreesWithPyTorchTest::flat)
                : DoubleStream.of(node.asDouble());
    }
}
