package org.stepgrad.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.spi.Refusal;

public class SettingsTest {
    public record Sizes(int tensorElements, long work) {}

    private static Sizes read(Map<String, String> settings) {
        return Settings.read("app.limits", new Sizes(1, 2), name -> Optional.ofNullable(settings.get(name)));
    }

    @Test
    void aSettingReplacesItsComponentAlone() {
        assertThat(read(Map.of("app.limits.tensor-elements", "7"))).isEqualTo(new Sizes(7, 2));
        assertThat(read(Map.of("app.limits.work", "9000000000"))).isEqualTo(new Sizes(1, 9_000_000_000L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "many", "9000000000"})
    void aValueThatTheComponentCannotTakeIsRefusedByName(String value) {
        assertThatThrownBy(() -> read(Map.of("app.limits.tensor-elements", value)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("app.limits.tensor-elements");
    }
}
