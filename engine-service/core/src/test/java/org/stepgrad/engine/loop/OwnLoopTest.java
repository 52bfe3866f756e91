package org.stepgrad.engine.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.training.Credit;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Training;

class OwnLoopTest {
    private final Model model =
            new Model(1).parameter("w", new double[][] {{2}}).input("y", new double[][] {{0}});
    private final Recorder recorder = Recorder.values();

    private Observation captured(int frame, String id) {
        return ((Training) DocumentJson.read(DocumentJson.write(recorder.document())))
                .frames()
                .get(frame)
                .byId()
                .get(id);
    }

    @Test
    void framesKeepTheWeightsAndGradientsOfTheirStep() {
        Optimizer sgd = Optimizer.sgd(0.25);
        for (int step = 0; step < 3; step++) {
            Value loss = model.evaluate("mse(w, y)");
            loss.backward();
            recorder.capture(step, loss);
            sgd.step(model);
        }

        assertThat(recorder.document().frames()).map(Snapshot::loss).containsExactly(4.0, 1.0, 0.25);
        assertThat(captured(0, "w").value().get(0)).isEqualTo(2);
        assertThat(captured(1, "w").adjoint().get(0)).isEqualTo(2);
        assertThat(model.get("w").get(0)).isEqualTo(0.25);
        assertThatThrownBy(() -> sgd.step(model)).hasMessageContaining("backward()");
    }

    @Test
    void gradientsComeOnlyFromABackwardPassRootedAtTheCapturedLoss() {
        Value loss = model.evaluate("fit = mse(w, y)\nloss = 3 * fit");
        recorder.capture(0, loss);
        loss.backward();
        recorder.capture(1, loss);
        recorder.capture(2, loss.get("fit"));
        model.evaluate("sum(5 * w)").backward();
        recorder.capture(3, loss);

        assertThat(captured(0, "w").adjointOmitted()).isEqualTo("no_backward_pass");
        assertThat(captured(1, "w").adjoint().get(0)).isEqualTo(12);
        assertThat(captured(2, "w").adjointOmitted()).isEqualTo("no_backward_pass");
        assertThat(captured(2, "loss")).isNull();
        assertThat(captured(3, "w"))
                .extracting("adjointStatistics", "adjointOmitted")
                .containsExactly(null, "overwritten");
        assertThat(captured(3, "fit").adjoint().get(0)).isEqualTo(3);
        assertThat(model.gradient("w").orElseThrow().get(0)).isEqualTo(5);
    }

    @Test
    void stepsAndShapesAreCheckedEvenPastTheLimitOnFrames() {
        Value loss = model.evaluate("mse(w, y)");
        assertThatThrownBy(() -> recorder.capture(-1, loss)).isInstanceOf(Refusal.class);
        LongStream.range(0, 600).forEach(step -> recorder.capture(step, loss));

        assertThatThrownBy(() -> recorder.capture(599, loss)).hasMessageContaining("cannot follow 599");
        assertThatThrownBy(() -> recorder.capture(1L << 53, loss)).isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> recorder.capture(600, model.evaluate("w * [1, 2]")))
                .hasMessageContaining("one element");
        recorder.capture(9007199254740991L, loss);
        assertThat(recorder.document().frames()).hasSize(512);
        assertThat(recorder.document().droppedCaptures()).isEqualTo(89);
    }

    @Test
    void aRecorderThatIsOffHasNoEffect() {
        Recorder off = Recorder.off();
        off.capture(-5, model.evaluate("w * [1, 2]"));

        assertThat(off.document().frames()).isEmpty();
        assertThat(irisLoss(off)).isEqualTo(irisLoss(recorder));
        assertThat(recorder.document().datasets()).map(Credit::name).containsExactly("iris");
    }

    private static double irisLoss(Recorder recorder) {
        Model iris = new Model(3).dataset("iris", "X", "t").draw("W", "xavier", 4, 3);
        Optimizer adam = Optimizer.adam(0.1);
        for (int step = 0; step < 5; step++) {
            Value loss = iris.draw("noise", "normal", 3).evaluate("cross_entropy(X @ W + noise, t)");
            loss.backward();
            recorder.capture(step, loss);
            adam.step(iris);
        }
        return iris.evaluate("cross_entropy(X @ W, t)").item();
    }

    @Test
    void theCallersArrayIsCopiedAndAnAxisIsReadAfresh() {
        double[][] data = {{1, 2}, {3, 4}};
        model.input("x", data).input("k", 0);
        data[0][0] = 100;

        assertThat(model.evaluate("sum(x, axis=k)[0]").item()).isEqualTo(4);
        assertThat(model.input("k", 1).evaluate("sum(x, axis=k)[0]").item()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(classes = {Model.class, Value.class, Optimizer.class, Recorder.class})
    void noSignatureNamesAnInternalType(Class<?> type) {
        assertThat(List.of(type.getMethods()))
                .map(Method::toGenericString)
                .noneMatch(signature -> signature.matches(".*stepgrad\\.engine\\.(?!loop).*"));
    }

    @Test
    void aTableIsSplitAtTheColumnThatIsNamed() {
        Model model = new Model(1).csv("price;area;age\n310;72,5;40\n455;98;31", "price", "X", "y");

        assertThat(model.evaluate("sum(y)").item()).isEqualTo(765);
        assertThat(model.evaluate("sum(X)").item()).isEqualTo(241.5);
    }
}
