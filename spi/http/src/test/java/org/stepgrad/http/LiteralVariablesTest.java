package org.stepgrad.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiteralVariablesTest {
    @ParameterizedTest
    @ValueSource(strings = {"pa$$word", "a${b", "${user.home}", "back\\$lash"})
    void aVariableKeepsItsDollarSignsWhileOurDefaultsAreExpanded(String password) {
        Config config = new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withInterceptors(new LiteralVariables())
                .withSources(new EnvConfigSource(Map.of("STEPGRAD_DATABASE_PASSWORD", password), 300))
                .withDefaultValue("stepgrad.data", "${NO_SUCH_VARIABLE:/home}/data")
                .build();

        assertThat(config.getValue("stepgrad.database.password", String.class)).isEqualTo(password);
        assertThat(config.getValue("stepgrad.data", String.class)).isEqualTo("/home/data");
    }
}
