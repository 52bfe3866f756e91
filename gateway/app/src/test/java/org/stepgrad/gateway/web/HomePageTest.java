package org.stepgrad.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.AriaRole;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.stepgrad.harness.Chromium;

/** Uses the home page as a reader does. Needs Chromium. */
@QuarkusTest
class HomePageTest extends PageTest {
    private Response response;
    private Locator view;

    @BeforeEach
    void open() {
        response = page.navigate(home.toString());
        view = page.locator("#view");
        assertThat(view).containsText("out = 42");
    }

    @Test
    void bothButtonsFollowTheModeAndTheNotation() {
        type("x*x", "x = 3");
        for (String notation : List.of("Mathbook", "Code")) {
            String adjoint = notation.equals("Code") ? "x_bar = diff(out, x)" : "x̄ = ∂out/∂x";
            choose(notation);
            choose("Forward & Backward");
            press("Generate Diagram");
            assertThat(view.locator(".adjoint")).containsText(adjoint);
            press("Generate Trace");
            assertThat(view.locator(".trace")).containsText(adjoint + " = 6");

            choose("Forward Only");
            for (String button : List.of("Generate Diagram", "Generate Trace")) {
                press(button);
                assertThat(view.locator(button.endsWith("Trace") ? ".trace" : ".output"))
                        .containsText("out = 9");
                assertThat(view).containsText(notation.equals("Code") ? "x * x" : "x · x");
                assertThat(page.locator("#result, .help").allInnerTexts().toString())
                        .doesNotContainIgnoringCase("backward", "adjoint", "gradient", "contribution", "∂", "_bar");
            }
        }
    }

    @Test
    void theButtonsLookAlikeAndTheMermaidSourceIsOneClickAway() {
        String look = "button => [button.offsetWidth, button.offsetHeight, getComputedStyle(button).background].join()";
        assertThat(button("Generate Diagram").evaluate(look))
                .isEqualTo(button("Generate Trace").evaluate(look));

        press("Mermaid source");
        assertThat(view).containsText("flowchart");
        press("Mermaid source");
        assertThat(view.locator(".output")).isVisible();
    }

    @Test
    void everyExampleIsDrawn() {
        for (Locator example : page.locator("#gallery button").all()) {
            page.waitForResponse("**/explain/svg*", example::click);

            assertThat(page.locator("#result:not([aria-busy]) .output")).isVisible();
            assertThat(page.locator("#problem")).isEmpty();
        }
        assertThat(view).containsText("Q = X @ Wq");
    }

    @Test
    void anErrorIsMarkedInPlaceAndItsFixIsOneClick() {
        String typed = "𝑥 = 2 # 😀\ny = 𝑥 * 3\ntanhh(y)";
        type(typed, "");
        press("Generate Trace");

        assertThat(page.locator(".marks mark")).hasText("tanhh");
        assertThat(page.locator("#expression")).hasValue(typed);
        assertThat(page.locator("#result")).isHidden();
        Chromium.assertAccessible(page);
        press("Change to tanh");
        assertThat(page.locator("#expression")).hasValue(typed.replace("tanhh", "tanh"));
        assertThat(view).containsText("tanh(6)");
        assertThat(page.locator(".marks")).hasCount(0);
    }

    @Test
    void missingInputsAreFilledInBesideWhatWasTyped() {
        type("a*b + c", "{\"a\": 5}");
        press("Generate Diagram");
        press("Fill in b, c");
        assertThat(page.locator("#inputs")).hasValue("{\"a\": 5, \"b\": 2, \"c\": 3}");
        assertThat(view).containsText("out = 13");

        type("sum(W @ x)", "");
        press("Generate Diagram");
        press("Fill in W, x");
        assertThat(view.locator(".adjoint[data-quantity=W]")).isVisible();
    }

    @Test
    void aServerThatDoesNotAnswerIsReportedAndTheTextIsKept() {
        page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError('offline')); }");
        type("x + 1", "x = 1");
        press("Generate Trace");

        assertThat(page.locator("#problem")).containsText("did not answer");
        assertThat(page.locator("#expression")).hasValue("x + 1");
    }

    @Test
    void markupInWhatIsTypedStaysText() {
        type("x + <img src=x onerror=alert(1)>", "\"<b>x</b>\": 1");
        press("Generate Diagram");

        assertThat(page.locator("#problem")).containsText("<");
        assertThat(page.locator("main img, main b")).hasCount(0);
        assertThat(response.headerValue("Content-Security-Policy"))
                .contains("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void aLinkRestoresEverythingAndItsSnippetsWork() {
        type("w * x + 1", "w = 2\nx = 5");
        press("More options");
        page.getByLabel("Seed").fill("3");
        page.getByLabel("Inputs to differentiate").fill("w");
        page.getByLabel("Learning rate").fill("1/10");
        choose("Code");
        press("Generate Trace");
        assertThat(view).containsText("w = 0.5");
        press("Share");
        Chromium.assertAccessible(page);
        String link = page.locator("#snippet-link").inputValue();
        String image = page.locator("#snippet-embedded-diagram").inputValue();

        page.navigate("about:blank");
        page.navigate(link);
        assertThat(view.locator(".trace")).containsText("w_bar = 15");
        assertThat(page.getByLabel("Learning rate")).hasValue("1/10");
        assertThat(page.locator("#inputs")).hasValue("w = 2\nx = 5");
        assertThat(RestAssured.given()
                        .urlEncodingEnabled(false)
                        .get(image.split("\"", -1)[1].replace("&amp;", "&"))
                        .asString())
                .contains("out = n1 + 1", ">15</tspan>", ">0.5</tspan>");
    }

    @Test
    void aClickFocusesOnAQuantityBackUndoesItAndCompactMergesBoxes() {
        view.locator(".input[data-quantity=x]").click();
        assertThat(view).containsText("1 of 3 operations");

        page.goBack();
        assertThat(view.locator(".operation")).hasCount(3);
        page.getByLabel("Compact").check();
        assertThat(view).containsText("n1 = x · x = 9");
    }

    @Test
    void theKeyboardAloneReachesTheWalkthroughAndStepsIt() {
        page.locator("#expression").fill("x * y");
        page.keyboard().press("Control+Enter");
        assertThat(view).containsText("out = 12");
        button("Walkthrough").press("Enter");
        FrameLocator walkthrough = page.frameLocator("#view iframe");

        walkthrough.locator("#next").press("Enter");
        page.keyboard().press("ArrowRight");
        assertThat(walkthrough.locator(".entry[aria-current]")).containsText("OUTPUT");
        assertThat(walkthrough.locator(".entry[aria-current] .katex").first()).isVisible();
    }

    @Test
    void everyListedFormatCanBeDownloadedAndTextCanBeCopied() throws IOException {
        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        press("Export");
        List<String> titles =
                RestAssured.get("/api/v1/renderers").jsonPath().getList("findAll { 'computation' in it.kinds }.title");

        assertThat(titles).hasSizeGreaterThanOrEqualTo(6);
        for (String title : titles) {
            Download file = page.waitForDownload(() -> press("Download " + title));
            assertThat(Files.readString(file.path()))
                    .as(title)
                    .containsPattern(title.equals("LaTeX") ? "(?s)documentclass.*n_\\{2" : "n(_\\{)?2");
        }
        Download png = page.waitForDownload(() -> press("Download PNG diagram"));
        assertThat(ImageIO.read(png.path().toFile()).getWidth()).isGreaterThan(2000);
        press("Copy SVG diagram");
        assertThat(page.locator("#toast")).hasText("SVG diagram copied.");
        assertThat((String) page.evaluate("navigator.clipboard.readText()")).startsWith("<svg");
        Chromium.assertAccessible(page);
    }

    @Test
    void itIsAccessibleInBothThemesAndOnAPhone() {
        press("More options");
        Chromium.assertAccessible(page);

        String light = view.locator(".paper").getAttribute("fill");
        press("Dark theme");
        assertThat(view.locator(".paper")).not().hasAttribute("fill", light);
        page.setViewportSize(320, 640);
        press("Generate Trace");
        assertThat(view).containsText("FINAL GRADIENTS");
        Chromium.assertAccessible(page);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(320);
    }

    private void type(String expression, String inputs) {
        page.locator("#expression").fill(expression);
        page.locator("#inputs").fill(inputs);
    }

    private void choose(String name) {
        page.getByRole(AriaRole.RADIO, new Page.GetByRoleOptions().setName(name))
                .check();
    }

    /** Waits for the new view, since the old one stays on show until then. */
    private void press(String name) {
        button(name).click();
        assertThat(page.locator("#result[aria-busy]")).hasCount(0);
    }

    private Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }
}
