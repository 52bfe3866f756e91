package org.stepgrad.plugin.svg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.fixtures.Fixtures.explain;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.stepgrad.harness.Chromium;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Document;
import org.stepgrad.testkit.Samples;

/** Needs Chromium, whose own measure of the text checks the renderer's. */
class PictureTest {
    private static final String STRAY_TEXT = """
            () => {
              const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 2 && a.bottom <= b.bottom + 2;
              const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                  && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
              const texts = [...document.querySelectorAll("text")].map((text) => [text, text.getBoundingClientRect()]);
              return texts.filter(([text, box]) => {
                const home = text.closest(".node, .contribution")?.firstElementChild ?? text.ownerSVGElement;
                return !within(box, home.getBoundingClientRect()) || texts.some(([other, its]) => other !== text && meet(box, its));
              }).map(([text]) => text.textContent);
            }""";

    private static final String STRAY_TEXT_IN_A_WIDER_FONT = """
            () => {
              document.querySelectorAll("[font-family^=Helvetica]")
                  .forEach((element) => element.setAttribute("font-family", "Verdana, 'DejaVu Sans'"));
              return (%s)();
            }""".formatted(STRAY_TEXT);

    private static Page page;

    @BeforeAll
    static void open() {
        page = Chromium.newPage();
    }

    @AfterAll
    static void close() {
        if (page != null) {
            page.close();
        }
    }

    @Test
    void everyLabelStaysInsideItsShapeAndClearOfTheOthers() {
        List<Document> documents = List.of(
                Samples.scalars(),
                Samples.tensors(),
                Samples.homework(),
                Samples.nonFinite(),
                Samples.largeTensors(),
                Samples.hostileNames(),
                explain("layer_norm(X @ WWWWWWWW) * θ + 重み", "X=rand(2,2,8)\nWWWWWWWW=rand(8,9)\nθ=2\n重み=1e-9"));
        for (Document document : documents) {
            for (Map<String, String> options :
                    List.of(Map.of("direction", "right"), Map.of("direction", "down", "notation", "code"))) {
                show(document, options);

                assertThat((List<?>) page.evaluate(STRAY_TEXT))
                        .as("%s", options)
                        .isEmpty();
                assertThat((List<?>) page.evaluate(STRAY_TEXT_IN_A_WIDER_FONT))
                        .as("%s", options)
                        .isEmpty();
            }
        }
    }

    @Test
    void theCanonicalExampleIsLegibleOnASlide() {
        for (String notation : List.of("mathbook", "code")) {
            show(Samples.scalars(), Map.of("notation", notation));
            Number letters = (Number) page.evaluate("""
                    () => {
                      const { width, height } = document.querySelector("svg").viewBox.baseVal;
                      return parseFloat(getComputedStyle(document.querySelector(".node text")).fontSize) * Math.min(1280 / width, 720 / height);
                    }""");

            assertThat(letters.doubleValue()).as(notation).isGreaterThan(13);
        }
    }

    @Test
    void backwardEdgesAreDashedAndTheDirectionIsObeyed() {
        show(Samples.scalars(), Map.of("direction", "down"));

        assertThat(page.locator(".edge.backward > [stroke-dasharray]").count()).isEqualTo(14);
        assertThat(page.locator(".edge:not(.backward) > [stroke-dasharray]").count())
                .isZero();
        assertThat(page.locator(".output").boundingBox().y)
                .isGreaterThan(page.locator(".input").first().boundingBox().y + 300);
    }

    @Test
    void aScreenReaderGetsATitleAndTheResult() {
        show(Samples.scalars(), Map.of());

        assertThat(page.locator("svg[role=img] > title").textContent()).contains("Computation graph of out");
        assertThat(page.locator("svg > desc").textContent()).contains("out = 42", "∂out/∂x = 24");
    }

    @Test
    void aReducedGraphSaysSoInThePicture() {
        show(explain("h = x\n" + "h = sin(h)\n".repeat(400), "x=1"), Map.of());

        assertThat(page.locator(".footer").textContent()).contains("150 of 401 operations");
    }

    @Test
    void markupInADocumentStaysText() {
        show(Samples.hostileNames(), Map.of());

        assertThat(page.locator("img, script").count()).isZero();
        assertThat(page.locator(".input").first().textContent()).contains(Samples.MARKUP);
    }

    @Test
    void theAutomaticThemeIsTheDarkOneForAReaderWhoPrefersIt() {
        String paper = "getComputedStyle(document.querySelector('.paper')).fill";
        show(Samples.scalars(), Map.of("theme", "dark"));
        Object dark = page.evaluate(paper);
        show(Samples.scalars(), Map.of("theme", "auto"));

        assertThat(page.evaluate(paper)).isEqualTo("rgb(255, 255, 255)").isNotEqualTo(dark);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(page.evaluate(paper)).isEqualTo(dark);
    }

    private static void show(Document document, Map<String, String> options) {
        SvgRenderer renderer = new SvgRenderer();
        page.setContent(renderer.text(document, Options.of(renderer, options)));
    }
}
