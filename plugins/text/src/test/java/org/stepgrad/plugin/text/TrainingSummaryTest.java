package org.stepgrad.plugin.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.stepgrad.engine.loop.Model;
import org.stepgrad.engine.loop.Recorder;
import org.stepgrad.engine.loop.Value;
import org.stepgrad.spi.Options;

class TrainingSummaryTest {
    @Test
    void aFrameShowsItsTopologyAndStatisticsButNoRawArray() {
        Model model = new Model(0).parameter("w", "[1, 7]").input("x", "[0.125, 2]");
        Recorder recorder = Recorder.values();
        Value loss = model.evaluate("loss = dot(w, x)");
        recorder.capture(0, loss);
        loss.backward();
        recorder.capture(5, loss);

        String summary = TrainingSummary.of(recorder.document(), Options.DEFAULTS);

        assertThat(summary.replaceAll(" +", " "))
                .containsOnlyOnce("OPERATIONS")
                .containsSubsequence(
                        "Dot product loss = w @ x ()",
                        "STEP 0: loss 14.13",
                        "w parameter (2,) 4 5 none none",
                        "absent because no backward pass",
                        "STEP 5",
                        "w parameter (2,) 4 5 1.063 1.417")
                .doesNotContain("0.125", "[");
    }

    @Test
    void aLongGraphIsCutAndADatasetIsCredited() {
        Model model = new Model(0).parameter("w", 0.5).dataset("iris", "X", "t");
        Recorder recorder = Recorder.statistics();
        recorder.capture(0, model.evaluate("sin(".repeat(100) + "w" + ")".repeat(100)));

        assertThat(TrainingSummary.of(recorder.document(), Options.DEFAULTS))
                .contains(
                        "and 40 more operations",
                        "and 41 more quantities",
                        "R. A. Fisher",
                        "CC BY 4.0",
                        "can still give a small tensor away");
    }
}
