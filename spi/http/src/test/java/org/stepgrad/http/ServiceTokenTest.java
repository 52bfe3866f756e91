package org.stepgrad.http;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceTokenTest {
    @ParameterizedTest
    @CsvSource({"0.0.0.0, ''", "::, ''", "0.0.0.0, short"})
    void listeningBeyondLoopbackNeedsARealToken(String host, String token) {
        assertThatThrownBy(() -> ServiceToken.requireWhenExposed(host, token))
                .hasMessageContaining("STEPGRAD_SERVICE_TOKEN");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1, ''", "::1, ''", "localhost, ''", "0.0.0.0, sixteen-letters-long"})
    void loopbackOrATokenIsEnough(String host, String token) {
        assertThatCode(() -> ServiceToken.requireWhenExposed(host, token)).doesNotThrowAnyException();
    }
}
