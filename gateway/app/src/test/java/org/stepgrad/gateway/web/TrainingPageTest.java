package org.stepgrad.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.stepgrad.harness.Chromium;

/** Uses the Training page as a teacher does. Needs Chromium. */
@QuarkusTest
class TrainingPageTest {
    @TestHTTPResource("/training")
    URI address;

    private List<String> errors = List.of();
    private Page page;
    private FrameLocator report;

    @BeforeEach
    void open() {
        page = Chromium.newPage();
        errors = Chromium.errorsOf(page);
        page.navigate(address.toString());
        report = page.frameLocator("#report iframe");
        assertThat(report.locator(".facts")).containsText("33 captures");
    }

    @AfterEach
    void nothingFailed() {
        if (page != null) {
            page.close();
        }
        // Chromium logs each refused request, and a test sends one on purpose.
        assertThat(errors).allMatch(error -> error.contains("status of 400"));
    }

    @Test
    void anExampleRunsAndAnyOfItsStepsOpensAsADerivation() throws IOException {
        page.click("[data-example=petals]");
        assertThat(report.locator("#boundary-legend")).containsText("petal_length");
        page.click("[data-example=decay]");
        assertThat(report.locator("h1")).hasText("Fitting a decay curve");
        page.click("#theme");
        assertThat(report.locator("html")).hasAttribute("data-theme", "dark");
        Chromium.assertAccessible(page);
        assertThat(Files.readString(page.waitForDownload(() -> page.click("[data-file='summary.txt']"))
                        .path()))
                .contains("STEP 400");

        report.locator("#next").click();
        assertThat(page.locator("#derive")).containsText("step 1 ");
        try (Page derivation = page.waitForPopup(() -> page.click("#derive"))) {
            // Adam's first update moves each parameter by the learning rate.
            assertThat(derivation.locator("#view"))
                    .containsText(Pattern.compile("a [=≈] 1.05.*BACKWARD PASS", Pattern.DOTALL));
        }
    }

    @Test
    void anEditedRunTrainsOnASpreadsheetAndAMistakeIsMarked() {
        page.click("#own summary");
        page.setInputFiles(
                "#file",
                new FilePayload("points.csv", "text/csv", "Survey\n\nx;z;kind\n0,5;1;no\n2;1,5;yes\n".getBytes(UTF_8)));
        assertThat(page.getByLabel("Record raw values")).not().isChecked();
        page.getByLabel("Record raw values").check();
        assertThat(page.locator("#data")).hasValue("X = standardize(table.features)\nt = table.labels");
        page.fill("#weights", "W = he(2, 2), b = [0 0]");
        page.fill("#expression", "cross_entropy(X @ V + b, t)");
        page.fill("#steps", "1,000");
        page.click("#train");
        assertThat(page.locator("#problem")).containsText("V has no value");
        assertThat(page.locator(".marks mark")).hasText("V");

        page.fill("#expression", "cross_entropy(X @ W + b, t)");
        page.press("#expression", "Control+Enter");
        assertThat(page.locator("#status")).containsText("The loss at step 1000");
        assertThat(report.locator(".neurons .after")).hasText(new String[] {"no", "yes"});
        page.reload();
        assertThat(page.locator("#weights")).hasValue("W = he(2, 2), b = [0 0]");
    }

    @Test
    void aTableWithNoPlainLabelAsksForItAndThenGetsARegression() {
        page.click("#own summary");
        page.setInputFiles(
                "#file",
                new FilePayload("homes.csv", "text/csv", "price,area,age\n310,72,40\n455,98,31".getBytes(UTF_8)));
        assertThat(page.locator("#problem")).containsText("which column to predict");

        page.fill("#label", "price");
        page.click("#train");
        assertThat(page.locator("#status")).containsText("The loss at step 500");
        assertThat(report.locator(".facts")).containsText("2 → 8 → 1");
    }

    @Test
    void stopEndsALongRunAndKeepsTheLastReport() {
        page.fill("#expression", "sum(w**1.5)");
        page.fill("#weights", "w = rand(100, 100)");
        page.fill("#learningRate", "0");
        page.fill("#steps", "300000");
        page.click("#train");
        page.click("#stop");

        assertThat(page.locator("#status")).hasText("Stopped.");
        assertThat(report.locator("h1")).hasText("XOR");
    }
}
