package org.stepgrad.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void markupAndWhatXmlCannotHoldAreEscaped() {
        assertThat(Markup.escape("<a b='\"'>&\0\uD800𝑥")).isEqualTo("&lt;a b=&#39;&quot;&#39;&gt;&amp;\uFFFD\uFFFD𝑥");
    }

    @Test
    void linesBreakAtSpacesAndInsideAWordOnlyIfTheyMust() {
        // Ten letters of the fixed-width face fit.
        assertThat(Typeface.MONOSPACE.wrap("one two three abcdefghijklm", 10, 61))
                .containsExactly("one two", "three", "abcdefghij", "klm");
    }

    @Test
    void aBarTakesNoRoomAndStaysWithItsLetter() {
        assertThat(Typeface.SANS.width("x̄", 16)).isEqualTo(Typeface.SANS.width("x", 16));
        assertThat(Typeface.MONOSPACE.wrap("x̄x̄x̄", 10, 13)).isEqualTo(List.of("x̄x̄", "x̄"));
    }

    @Test
    void theStylesheetCanTellEveryInkApart() {
        assertThat(Arrays.stream(Ink.values()).map(ink -> ink.in(Theme.LIGHT))).doesNotHaveDuplicates();
    }

    @Test
    void anErrorPictureShowsItsMessageAsText() {
        assertThat(ErrorPicture.svg("Syntax error", "Unexpected <script>"))
                .contains(">Syntax error</text>", ">Unexpected &lt;script&gt;</text>");
    }
}
