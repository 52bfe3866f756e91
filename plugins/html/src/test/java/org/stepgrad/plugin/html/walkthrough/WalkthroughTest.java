package org.stepgrad.plugin.html.walkthrough;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.fixtures.Fixtures.explain;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Media;
import com.microsoft.playwright.options.ReducedMotion;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.harness.Chromium;
import org.stepgrad.plugin.html.PageFromAFile;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.testkit.Samples;

/** Opens the page from a file, as a teacher would. Needs Chromium. */
class WalkthroughTest extends PageFromAFile {
    @Test
    void buttonsKeysAndTheSliderStepBothViewsTogether() throws IOException {
        open(Samples.scalars(), Map.of());
        Locator current = page.locator(".entry[aria-current]");
        Locator lit = page.locator(".node.lit");

        assertThat(lit).hasText(new String[] {"x = 3", "y = 4"});
        page.click("#next");
        assertThat(current).containsText("1. Multiply");
        assertThat(lit).hasText(new String[] {"n1 = x · x", "n1 = 9"});
        page.keyboard().press("ArrowRight");
        assertThat(lit).hasText(new String[] {"n2 = n1 · y", "n2 = 36"});
        page.click("#back");
        assertThat(current).containsText("1. Multiply");
        page.locator("#slider").fill("5");
        assertThat(current).containsText("Seed");
        assertThat(lit).containsText("∂out/∂out");
        page.keyboard().press("End");
        assertThat(current).containsText("FINAL GRADIENTS");
        page.keyboard().press("Home");
        assertThat(page.locator("#count")).hasText("1 / 17");
        page.navigate(page.url() + "#step=2");
        assertThat(current).containsText("3. Add");
    }

    @Test
    void anAdjointAppearsOnlyOnceItsLastContributionIsAdded() throws IOException {
        open(Samples.scalars(), Map.of("notation", "code"));
        Locator adjoint = page.locator(".adjoint[data-quantity=y] text").first();

        while (!page.locator(".entry[aria-current]").innerText().contains("Accumulate contributions to y")) {
            assertThat(adjoint.isVisible()).isFalse();
            assertThat(page.locator("#trace").innerText()).doesNotContain("y_bar");
            page.keyboard().press("PageDown");
        }
        assertThat(adjoint).isVisible();
        assertThat(page.locator(".entry[aria-current]")).containsText("y_bar = 1 + 9 = 10");
        page.keyboard().press("ArrowLeft");
        assertThat(adjoint).isHidden();
    }

    @Test
    void selectingANodeFindsItsSteps() throws IOException {
        open(Samples.scalars(), Map.of());

        page.click(".intermediate[data-quantity=n1]");
        assertThat(page.locator(".entry[aria-current]")).containsText("1. Multiply");
        assertThat(page.locator("#found button"))
                .hasText(new String[] {"1. Multiply", "From n2", "Adjoint", "To x", "To x"});
        page.click("#found >> text=From n2");
        assertThat(page.locator(".node.lit")).hasText("∂n2/∂n1 = y = 4");
        page.locator(".input[data-quantity=y]").press("Enter");
        assertThat(page.locator("#found button")).hasText(new String[] {"Inputs", "From out", "From n2", "Accumulate"});
    }

    @Test
    void theGraphZoomsAndPansAndKeepsTheCurrentStepInSight() throws IOException {
        open(Samples.tensors(), Map.of());
        Locator svg = page.locator("#stage > svg");
        page.click("#fit");
        double whole = svg.boundingBox().width;

        page.click("#zoom-in");
        page.click("#zoom-in");
        assertThat(svg.boundingBox().width).isGreaterThan(1.5 * whole);
        double left = svg.boundingBox().x;
        page.mouse().move(300, 300);
        page.mouse().down();
        page.mouse().move(380, 300);
        page.mouse().up();
        assertThat(Math.round(svg.boundingBox().x - left)).isEqualTo(80);
        page.locator("#slider").fill("7");
        assertThat(page.locator(".node.lit").first()).isInViewport();
        page.click("#fit");
        assertThat(Math.round(svg.boundingBox().width)).isEqualTo(Math.round(whole));
    }

    @Test
    void theMathematicsOfEveryFamilyIsTypeset() throws IOException {
        String program = "h = layer_norm(gelu(ж @ W)); c = max_pool2d(conv2d(K, W), 2)\n"
                + "cross_entropy(h, [0, 1]) + det(W) + norm(inv(W)[:, 0]) + sum(c) + std(relu(h))";
        open(
                explain(new ExplainRequest(
                        program, "ж=[[1,2],[3,5]]\nW=[[1,2],[0,1]]\nK=rand(3,3)", null, null, null, 0.1, true)),
                Map.of());
        page.waitForSelector("[data-typeset=done]");

        assertThat(page.locator(".math:not(.set)").allTextContents()).isEmpty();
        assertThat(page.locator("#trace").textContent()).contains("ж");
    }

    @Test
    void aLongTraceListsTheStepsNearTheCurrentOneAndKeepsTheirText() throws IOException {
        String name = "</noscript>" + Samples.MARKUP;
        Computation chain = explain("a = x\n" + "a = a + 1\n".repeat(300), "x=0");
        open(Fixtures.edited(chain, "\"x\"", '"' + name + '"'), Map.of("notation", "code", "focus", "a"));

        page.keyboard().press("End");
        assertThat(page.locator(".entry[aria-current]")).containsText(name + "_bar = 1");
        assertThat(page.locator(".entry:visible").count()).isBetween(100, 300);
        assertThat(page.locator("h4:visible").last()).hasText("With respect to " + name);
        page.locator("#slider").fill("200");
        assertThat(page.locator(".entry[aria-current]")).containsText("a_200 = 199");
    }

    @Test
    void itIsAccessibleInBothThemesAndOnAPhone() throws IOException {
        open(Samples.scalars(), Map.of());
        page.waitForSelector("[data-typeset=done]");
        page.click(".input[data-quantity=x]");
        page.locator("#slider").fill("9");

        Chromium.assertAccessible(page);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        page.setViewportSize(320, 640);
        Chromium.assertAccessible(page);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(320);
    }

    @Test
    void paperShowsEveryStepAndNoControl() throws IOException {
        open(Samples.scalars(), Map.of());
        page.emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));

        assertThat(page.locator(".entry .line").last()).isVisible();
        assertThat(page.locator(".adjoint[data-quantity=x] text")).isVisible();
        assertThat(page.locator("#next")).isHidden();
    }

    @Test
    void itReadsWithoutJavaScript() throws IOException {
        open(Samples.scalars(), Map.of(), new Browser.NewPageOptions().setJavaScriptEnabled(false));

        assertThat(page.locator("#trace").innerText())
                .contains("x̄ = 12 + 12 = 24")
                .doesNotContain("\\");
        assertThat(page.locator(".adjoint[data-quantity=x] text")).isVisible();
        assertThat(page.locator("#next")).isHidden();
    }

    @Test
    void markupInADocumentStaysText() throws IOException {
        open(Samples.hostileNames(), Map.of());
        page.waitForSelector("[data-typeset=done]");
        page.locator(".input").first().press("Enter");

        assertThat(page.locator("#found strong")).hasText(Samples.MARKUP);
        assertThat(page.locator("h3").nth(1)).containsText(Samples.MARKUP);
        assertThat(page.locator("img")).hasCount(0);
    }

    private void open(Document document, Map<String, String> options) throws IOException {
        open(
                document,
                options,
                new Browser.NewPageOptions().setViewportSize(1280, 720).setReducedMotion(ReducedMotion.REDUCE));
    }
}
