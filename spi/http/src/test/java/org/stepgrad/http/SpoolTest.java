package org.stepgrad.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stepgrad.spi.Refusal;

class SpoolTest {
    private static final int HALF = 1_000_000;

    private final Spool spool = new Spool(new SmallRyeConfigBuilder()
            .withDefaultValue("stepgrad.spool.bytes", Integer.toString(2 * HALF))
            .build());

    private Spool.File filled(String requester, byte[] bytes) {
        Spool.File file = spool.open(requester);
        file.append(bytes);
        return file;
    }

    @Test
    void aFileGivesBackAnyStretchOfItsBytes() {
        byte[] bytes = new byte[HALF];
        new Random(1).nextBytes(bytes);

        assertThat(filled("ada", bytes).read(7, HALF - 9)).isEqualTo(Arrays.copyOfRange(bytes, 7, HALF - 2));
    }

    @Test
    void oneRequesterGetsHalfOfTheRoomAndClosingGivesItBack() {
        Spool.File first = filled("ada", new byte[HALF]);
        assertThatThrownBy(() -> filled("ada", new byte[1])).isInstanceOf(Refusal.class);
        filled("ben", new byte[HALF]);
        assertThatThrownBy(() -> filled("cy", new byte[1])).isInstanceOf(Refusal.class);

        first.close();

        assertThat(filled("cy", new byte[HALF]).length()).isEqualTo(HALF);
    }
}
