package org.stepgrad.gateway.backend;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TrainingWarmUpTest {
    @Test
    void bothToyModelsTrainToTheirLastStep() {
        assertThat(TrainingWarmUp.runs())
                .extracting(run -> run.frames().get(run.frames().size() - 1).step())
                .containsExactly(400L, 400L);
    }
}
