package org.stepgrad.plugin.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void everyCharacterIsEncodedAsTheJdkEncodesIt() throws IOException {
        Page page = new Page(0);
        StringBuilder expected = new StringBuilder();
        for (int point = 0; point <= 0x1FFFF; point++) {
            String text = "n̄" + Character.toString(point) + "2";
            page.append(text);
            expected.append(text);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        page.moveTo(out);

        assertThat(out.toByteArray()).isEqualTo(expected.toString().getBytes(StandardCharsets.UTF_8));
        assertThat(page.length()).isZero();
    }
}
