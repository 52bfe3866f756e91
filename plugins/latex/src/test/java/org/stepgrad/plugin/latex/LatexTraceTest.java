package org.stepgrad.plugin.latex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;

class LatexTraceTest {
    private static final Computation PRODUCT = Fixtures.explain("x * y", "x=3, y=4");

    private static String latex(Computation document, String... options) {
        return Renderings.text(new LatexRenderer(), document, options);
    }

    @Test
    void aStepIsADisplayThatNeedsNoMacro() {
        assertThat(latex(PRODUCT)).contains("""
                \\noindent\\quad\\emph{With respect to \\(x\\)}
                \\[\\begin{aligned}
                  & \\text{Local derivative:} && \\frac{\\partial \\mathit{out}}{\\partial x} = y \\\\
                  & \\text{Apply:} && \\overline{\\mathit{out}} \\cdot y = 1 \\cdot 4 = 4 \\\\
                  & \\text{Contribution to \\(x\\):} && 4
                \\end{aligned}\\]
                """).doesNotContain("\\documentclass", "\\def", "\\section");
    }

    @Test
    void aMatrixIsAsWideAsItsWidestRowAndAsTallAsItsRows() {
        assertThat(Extent.of("\\bar{W} \\cdot \\begin{array}{rr} 1 & 2 \\\\ 300 & 4 \\end{array}"))
                .isEqualTo(new Extent(10, 2));
    }

    @Test
    void aVectorIsAColumnInAMatrixProductAndNowhereElse() {
        String column = "\\begin{array}{r} 7 \\\\ 8 \\end{array}";
        String inputs = "W=[[1, 2], [3, 4]], x=[7, 8]";

        assertThat(latex(Fixtures.explain("W @ x", inputs)).lines().filter(line -> line.contains(column)))
                .hasSize(2);
        assertThat(latex(Fixtures.explain("W * x", inputs))).doesNotContain(column);
    }

    @Test
    void aStandaloneDocumentWrapsTheSameFragment() {
        assertThat(latex(PRODUCT, "standalone=true"))
                .startsWith("\\documentclass")
                .endsWith(latex(PRODUCT) + "\\end{document}\n");
    }

    @Test
    void forwardModeHasNoBarAndNoDerivative() {
        Fixtures.all(Mode.FORWARD)
                .forEach((name, document) -> assertThat(latex(document))
                        .as(name)
                        .doesNotContainPattern("(?i)backward|adjoint|gradient|\\\\partial|\\\\bar|\\\\overline"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"notation=mathbook", "notation=code"})
    void onlyTheLettersOfOtherScriptsAreNotAsciiAndTheyStandInText(String notation) {
        assertThat(latex(Fixtures.homework("θ * ŷ + вес * a_b", "θ=1, ŷ=2, вес=3, a_b=4, 未=5"), notation)
                        .replaceAll("\\\\text\\{[вес未]+}", "?"))
                .contains("?")
                .isASCII();
    }

    @Test
    void aFormulaTooWideForThePageListsItsValuesInstead() {
        assertThat(latex(Fixtures.explain("softmax(x)[0]", "x=ones(8)")))
                .containsSubsequence("Backpropagate through \\(n_{1}", "Values:", "Contribution to");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\\\input{notes}", "}", "\\\\end{aligned}", "%"})
    void aSpellingThatIsNotMathematicsIsRefused(String spelling) {
        Computation posted = Fixtures.edited(PRODUCT, "\\\\cdot", spelling);
        assertThatThrownBy(() -> latex(posted))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.INVALID_DOCUMENT));
    }

    @Test
    void aDefinitionIsCheckedLikeASpelling() {
        Computation posted = Fixtures.edited(Fixtures.explain("x[0]", "x=[1, 2]"), "\\\\sum_", "\\\\def_");
        assertThatThrownBy(() -> latex(posted)).isInstanceOf(Refusal.class).hasMessageContaining("\\def");
    }

    @Test
    void tenTimesTheStepsTakeAboutTenTimesTheMemory() {
        assertThat(Renderings.growth(new LatexRenderer())).isLessThan(20);
    }
}
