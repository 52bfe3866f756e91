package org.stepgrad.gateway.practice;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import io.quarkus.test.junit.QuarkusTest;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.stepgrad.gateway.web.PageTest;
import org.stepgrad.harness.Chromium;

/** Does and writes exercises in the browser. Needs Chromium. */
@QuarkusTest
class PracticePagesTest extends PageTest {
    private Locator question(String id) {
        return page.locator("[data-question='" + id + "']");
    }

    private void fill(String id, String... cells) {
        for (int i = 0; i < cells.length; i++) {
            question(id).locator("input").nth(i).fill(cells[i]);
        }
    }

    @Test
    void aLinkedExerciseIsMarkedCellByCellAndKeepsItsAnswers() {
        String exercise = """
                {"title": "<b>Layer</b>", "exercise": {"text": "<img src=x>", "expression": "y = W @ x\\nL = y @ y", "inputs": "W = [1 2; 3 4], x = [1, -2]"}}""";
        page.navigate(home + "practice#exercise=" + URLEncoder.encode(exercise, StandardCharsets.UTF_8));
        fill("value:y", "−3", "-4");
        fill("value:L", "2,500");
        page.click("text=Check answers");
        assertThat(question("value:L")).containsText("two readings");

        fill("value:L", "25");
        fill("adjoint:y", "-6", "-8");
        question("adjoint:x").getByText("Type as text").click();
        page.keyboard().type("[-22, -50]");
        page.click("text=Check answers");
        assertThat(page.locator(".score")).containsText("2 of 5 marks");
        assertThat(question("value:y").locator("input").first()).hasAttribute("data-verdict", "correct");
        assertThat(question("value:y").locator("input").last()).hasAttribute("aria-invalid", "true");
        assertThat(question("adjoint:x")).containsText("Missing transpose");
        assertThat(page.locator(".solution")).hasCount(0);
        assertThat(page.locator("#title")).hasText("<b>Layer</b>");
        assertThat(page.locator(".wording")).hasText("<img src=x>");

        page.reload();
        assertThat(question("adjoint:x").locator("textarea")).hasValue("[-22, -50]");
        page.click("text=Show solution");
        assertThat(question("value:L")).containsText("L = 34");
        assertThat(page.request().get(question("value:L").locator("a").getAttribute("href")))
                .isOK();
        Chromium.assertAccessible(page);

        page.click("#bank >> text=A diamond");
        assertThat(page.locator("#title")).hasText("A diamond");
        assertThat(page).hasURL(Pattern.compile("#id=diamond&variant=\\d+$"));
    }

    @Test
    void aTeacherWritesPreviewsSavesAndExportsAnExercise() {
        page.navigate(home + "author");
        page.getByLabel("Expression").fill("h = a*b + c\nL = h**2");
        page.click("text=Add c to the inputs");
        assertThat(question("adjoint:c")).isVisible();
        page.getByLabel("Updated weights").check();
        assertThat(page.locator(".authoring .problem")).containsText("learningRate");
        page.getByLabel("Learning rate").fill("1/10");
        assertThat(question("update:c")).isVisible();
        page.fill("#title", "Week 3");
        Chromium.assertAccessible(page);

        Download moodle = page.waitForDownload(() -> page.click("[data-format=moodle]"));
        assertThat(moodle.suggestedFilename()).isEqualTo("week-3-moodle.xml");
        assertThat(moodle.path()).content(StandardCharsets.UTF_8).contains("Week 3, variant 1", "new c");
        Download saved = page.waitForDownload(() -> page.click("#save"));

        page.getByLabel("Start from the bank").selectOption("linear");
        page.click(".bank-picker button");
        assertThat(question("adjoint:W")).isVisible();
        page.reload();
        assertThat(page.locator("#title")).hasValue("A linear layer");
        page.setInputFiles("#file", saved.path());
        assertThat(question("update:c")).isVisible();
        assertThat(page.locator("#title")).hasValue("Week 3");

        page.click("#assign");
        assertThat(page.locator("h1")).hasText("New assignment");
        assertThat(question("update:c")).isVisible();
        assertThat(page.getByLabel("Title")).hasValue("Week 3");
    }
}
