package org.stepgrad.http;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.spi.Refusal;

class KnownSettingsTest {
    private static void check(String variable, String value) {
        KnownSettings.check(new SmallRyeConfigBuilder()
                .withSources(new EnvConfigSource(Map.of(variable, value), 300))
                .build());
    }

    @ParameterizedTest
    @CsvSource({
        "STEPGRAD_DATABASE_ULR, postgresql://db/x, Did you mean STEPGRAD_DATABASE_URL?",
        "STEPGRAD_OIDC_LEARNER_ROLE, student, Did you mean STEPGRAD_OIDC_LEARNER_ROLES?",
        "STEPGRAD_ACESS, private, Did you mean STEPGRAD_ACCESS?",
        "STEPGRAD_LANES_LARGE_THREADS, two, STEPGRAD_LANES_LARGE_THREADS takes a whole number",
        "STEPGRAD_SPOOL_BYTES, 2G, STEPGRAD_SPOOL_BYTES takes a whole number"
    })
    void aSlipIsRefusedByName(String variable, String value, String message) {
        assertThatThrownBy(() -> check(variable, value))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "STEPGRAD_LANES_BRIEF_TRAINING_QUEUE, 12",
        "STEPGRAD_DATABASE_PASSWORD, secret",
        "STEPGRAD_HOME, /opt/stepgrad",
        "STEPGRAD_SERVICE_HOST, set-by-kubernetes"
    })
    void settingsAndUnrelatedVariablesPass(String variable, String value) {
        assertThatCode(() -> check(variable, value)).doesNotThrowAnyException();
    }
}
