package org.stepgrad.engine.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.IntStream;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.Json;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Training;

/** Train requests from JSON in which ' stands for a quote. */
final class Runs {
    static final String IRIS =
            "'inputs': {'X': {'dataset': 'iris', 'field': 'features'}, 't': {'dataset': 'iris', 'field': 'labels'}}";
    static final String XOR = "'inputs': {'X': [[0, 0], [0, 1], [1, 0], [1, 1]], 'Y': [[0], [1], [1], [0]]}";

    private Runs() {}

    static TrainingRun prepare(String fields) {
        return prepare(fields, TrainingLimits.DEFAULT);
    }

    static TrainingRun prepare(String fields, TrainingLimits training) {
        Limits usual = Limits.DEFAULT;
        return new TrainingRun(
                Json.readRequest(("{" + fields.replace('\'', '"') + "}").getBytes(UTF_8), TrainRequest.class),
                new Limits(
                        usual.expressionLength(),
                        usual.operations(),
                        usual.nesting(),
                        usual.tensorElements(),
                        usual.documentBytes(),
                        usual.work(),
                        training));
    }

    static Training train(String fields) {
        return prepare(fields).run((step, loss) -> {});
    }

    static Observation quantity(Training document, int frame, String id) {
        return document.frames().get(frame).byId().get(id);
    }

    static double[] elements(Tensor tensor) {
        return IntStream.range(0, tensor.size()).mapToDouble(tensor::get).toArray();
    }
}
