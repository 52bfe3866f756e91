package org.stepgrad.plugin.latex;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.fixtures.WebJars;
import org.stepgrad.harness.Chromium;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.testkit.Samples;

/** Needs Chromium. */
class KatexTest {
    private static final Pattern MATH =
            Pattern.compile("(?s)\\\\\\[(\\\\begin\\{aligned}.*?\\\\end\\{aligned})\\\\]|\\\\\\((.*?)\\\\\\)");
    private static final String FAILURES = """
            formulas => formulas.flatMap(formula => {
              try {
                katex.__parse(formula, {displayMode: true, strict: 'error'});
                return katex.renderToString(formula, {displayMode: true, output: 'html'}) ? [] : [formula];
              } catch (error) {
                return [error.message];
              }
            })""";

    private static void collect(Computation document, List<String> formulas, String... options) {
        MATH.matcher(Renderings.text(new LatexRenderer(), document, options))
                .results()
                .forEach(match -> formulas.add(match.group(match.group(1) == null ? 2 : 1)));
    }

    @Test
    void katexSetsEveryOperationsExampleAndAnyName() {
        Map<String, Computation> documents = Fixtures.all(Mode.FORWARD_BACKWARD);
        List<String> formulas = new ArrayList<>();
        documents.values().forEach(document -> collect(document, formulas));
        Computation names = Fixtures.homework(
                "lambda * np + a_b * θ + ŷ * w₁ + W_1 ** 1e-7 + вес",
                "lambda=1, np=2, a_b=3, θ=4, ŷ=5, w₁=1e-9, W_1=7, вес=8");
        for (Computation document : List.of(
                names, Samples.hostileNames(), Samples.nonFinite(), Samples.largeTensors(), Samples.homework())) {
            collect(document, formulas);
            collect(document, formulas, "notation=code");
            collect(document, formulas, "numbers=false");
        }
        collect(names, formulas, "paths=θ");

        try (Page page = Chromium.newPage()) {
            page.setContent("<!doctype html>");
            page.addScriptTag(new Page.AddScriptTagOptions().setContent(WebJars.text("katex", "dist/katex.min.js")));

            assertThat(formulas).hasSizeGreaterThan(8 * documents.size());
            assertThat((List<?>)
                            page.evaluate(FAILURES, formulas.stream().distinct().toList()))
                    .isEmpty();
            assertThat((List<?>) page.evaluate(FAILURES, List.of("x_1_2")))
                    .as("a broken formula is noticed")
                    .hasSize(1);
        }
    }
}
