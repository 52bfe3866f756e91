package org.stepgrad.plugin.numpy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;

class ScriptTextTest {
    private static String script(Computation document, String... options) {
        return Renderings.text(new NumpyRenderer(), document, options);
    }

    private static void assertRefused(Computation document) {
        assertThatThrownBy(() -> script(document))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.INVALID_DOCUMENT));
    }

    @Test
    void eachStepIsALineAndOnlyASumIsCalledTheAdjoint() {
        assertThat(script(Fixtures.explain("x * x", "x=3"), "notation=code")).contains("""
                    # Forward pass
                    out = x * x  # Multiply

                    # Backward pass
                    out_bar = SEED.copy()

                    # Through out = x * x
                    to_x_1 = out_bar * x
                    to_x_2 = out_bar * x
                    x_bar = to_x_1 + to_x_2

                    return out, {"x": x_bar}
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print($0)",
                "open('notes')",
                "__import__('os')",
                "np.load('notes')",
                "np . save('notes', $0)",
                "$0.tofile('notes')",
                "$0.__class__",
                "1..real",
                "sys.argv",
                "run($0)",
                "$0; y",
                "$0 # y",
                "(y := $0)",
                "y = $0",
                "np.sin($0, out=$0)",
                "$0), ($0",
                "np.sin($0",
                "f'{$0}'",
                "\\\"text\\\"",
                "$0 \\\\",
                "ｐｒｉｎｔ($0)",
                "[open for open in $0]",
                "e$0ec('y')"
            })
    void aSpellingThatIsNotArithmeticIsRefused(String spelling) {
        assertRefused(Fixtures.edited(Fixtures.explain("sin(x)", "x=1"), "np.sin($0)", spelling));
    }

    @Test
    void functionsAndAttributesAreCheckedToo() {
        Computation indexed = Fixtures.explain("x[:1]", "x=[1, 2]");

        assertRefused(Fixtures.edited(indexed, "np.bincount", "np.savetxt"));
        assertRefused(Fixtures.edited(indexed, "\"name\":\"scatter\"", "\"name\":\"print\""));
        assertRefused(Fixtures.edited(indexed, "\"values\"", "\"values=print()\""));
        assertRefused(Fixtures.edited(indexed, "\":1\"", "\"print()\""));
    }

    @Test
    void textStaysInsideItsCommentOrString() {
        assertThat(Python.comment("a\nb\rc")).isEqualTo("# a b c");
        assertThat(Python.string("a\"\\\n")).isEqualTo("\"a\\\"\\\\\\U0000000a\"");
    }

    @Test
    void tenTimesTheStepsTakeAboutTenTimesTheMemory() {
        assertThat(Renderings.growth(new NumpyRenderer())).isLessThan(20);
    }
}
