package org.stepgrad.plugin.mermaid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;

class FlowchartTest {
    private static final Computation CANONICAL = Fixtures.explain("(x*x)*y + (y+2)", "x=3, y=4");

    private static String mermaid(Computation document, String... options) {
        return Renderings.text(new MermaidRenderer(), document, options);
    }

    private static long lines(String diagram, String part) {
        return diagram.lines().filter(line -> line.contains(part)).count();
    }

    @Test
    void eachThingHasItsShapeAndBackwardEdgesAreDashed() {
        String diagram = mermaid(CANONICAL);

        assertThat(diagram)
                .contains("(\"x = 3\")", "[\"n1 = x · x\"]", "[/\"∂n2/∂y = n1 = 9\"\\]", "[\"x̄ = ∂out/∂x = 24\"]");
        assertThat(lines(diagram, "((\"Σ\"))")).isEqualTo(2);
        assertThat(lines(diagram, "-.->|\"12\"|")).isEqualTo(2);
    }

    @Test
    void spacedCodeNeedsNoEntities() {
        assertThat(mermaid(CANONICAL, "notation=code"))
                .contains("\"n2 = n1 * y\"", "n2_bar = diff(out, n2) = 1")
                .isASCII();
    }

    @Test
    void forwardModeHasNothingOfTheBackwardPass() {
        Fixtures.all(Mode.FORWARD)
                .forEach((name, document) -> assertThat(mermaid(document))
                        .as(name)
                        .doesNotContainPattern("(?i)backward|adjoint|gradient|∂|\u0304|Σ|-\\.->|\\[/"));
    }

    @Test
    void aFocusShowsOneNeighbourhoodAndSaysSo() {
        assertThat(mermaid(CANONICAL, "focus=x"))
                .contains("n1 = x · x", "Focused on")
                .doesNotContain("n2 = n1 · y");
    }

    @Test
    void aLargeGraphIsCutToWhatHostsDraw() {
        String program = "a = x\n" + "a = tanh(a * x)\n".repeat(300);
        for (String inputs : List.of("x=0.5", "x=rand(4, 4)")) {
            String diagram = mermaid(Fixtures.explain(program, inputs));

            assertThat(diagram).hasSizeLessThanOrEqualTo(50_000).contains("Too large to draw whole");
            assertThat(lines(diagram, "->")).isBetween(40L, 498L);
        }
    }

    @Test
    void tenTimesTheStepsTakeAtMostAboutTenTimesTheMemory() {
        assertThat(Renderings.growth(new MermaidRenderer())).isLessThan(20);
    }
}
