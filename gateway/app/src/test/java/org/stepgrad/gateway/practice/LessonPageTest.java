package org.stepgrad.gateway.practice;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.stepgrad.gateway.web.PageTest;
import org.stepgrad.harness.Chromium;

/** Completes the lesson as a learner does. Needs Chromium. */
@QuarkusTest
class LessonPageTest extends PageTest {
    private static final String SOLUTION = """
            def topo_order(out, parents):
                order = []
                def visit(name):
                    if name not in order:
                        for parent in reversed(parents.get(name, [])):
                            visit(parent)
                        order.append(name)
                visit(out)
                return order

            def is_topological(order, parents):
                return len(set(order)) == len(order) and all(
                    set(parents.get(name, [])) <= set(order[:i]) for i, name in enumerate(order))

            def backward_order(out, parents):
                return topo_order(out, parents)[::-1]
            """;

    @BeforeEach
    void open() {
        page.clock().install();
        page.navigate(home + "lesson");
        assertThat(node("backward", "L")).isVisible();
    }

    @AfterEach
    void noCodeLeftTheBrowser() {
        assertThat(requests).noneMatch(request -> request.contains("topo_order"));
    }

    private Locator node(String pass, String name) {
        return page.locator("#" + pass + " [data-node='" + name + "']");
    }

    private Locator status(String section) {
        return page.locator("#" + section + " [data-status]");
    }

    private void click(String pass, String... names) {
        for (String name : names) {
            node(pass, name).click();
        }
    }

    /** So that a busy machine cannot make a right solution run out of time. */
    private void stopTheClock() {
        page.clock().pauseAt(((Number) page.evaluate("Date.now()")).longValue() + 3_600_000);
    }

    private void run(String code) {
        page.fill("#code", code);
        page.click("#run");
    }

    @Test
    void theLessonIsCompletedByMouse() {
        assertThat(requests).noneMatch(request -> request.contains("pyodide"));
        assertThat(node("forward", "p")).containsText("ready");
        click("forward", "r");
        assertThat(status("forward")).containsText("needs the values of p and q");
        click("forward", "p", "q", "r", "L");
        assertThat(status("forward")).containsText("L = 2304");

        click("backward", "L", "r", "p", "q");
        assertThat(page.locator("[data-gradients] tbody tr").first())
                .containsText(Pattern.compile("2880.*wrong.*4608"));
        assertThat(node("backward", "p")).hasClass(Pattern.compile("early"));
        assertThat(page.locator("[data-pushes]")).containsText("p held 768 and sent 2304 to a and 1536 to b");
        page.fill("#gradient", "2880");
        page.click("#final button");
        assertThat(status("final")).containsText("Propagated too early");
        assertThat(page.locator("#to-do .done")).hasCount(1);

        stopTheClock();
        run(SOLUTION.replace("if name not in order", "if True"));
        assertThat(page.locator("[data-function=topo_order]"))
                .containsText(Pattern.compile("x is in the list twice.*\"L\": \\[\"x\", \"x\"]", Pattern.DOTALL));
        assertThat(page.locator("[data-function=topo_order] .box.early")).hasText("x");
        page.clock().resume();
        Chromium.assertAccessible(page);

        page.click("#backward [data-reset]");
        click("backward", "L", "r", "q", "p");
        assertThat(status("backward")).containsText("the gradients are right");
        page.fill("#gradient", "4608");
        page.click("#final button");
        page.check("#quiz [value=start]");
        page.click("#quiz button");
        assertThat(status("quiz")).containsText("not enough");
        page.check("#quiz [value=incomplete]");
        page.click("#quiz button");
        stopTheClock();
        page.fill("#code", SOLUTION);
        page.keyboard().press("Control+Enter");
        assertThat(page.locator("[data-count]")).hasText("Lesson complete");

        assertThat(page.locator("[data-differences] tbody tr").first())
                .containsText(Pattern.compile("42.*42\\.0000.*Agrees"));
        page.click("#worked summary");
        page.click("#worked [data-run]");
        assertThat(status("worked")).containsText("b 28.0 2");

        run("print('off we go')\nwhile True: pass");
        assertThat(page.locator("#outcome")).containsText("Running");
        page.clock().resume();
        page.clock().fastForward(5000);
        assertThat(page.locator("#outcome")).containsText("Stopped after 4 seconds");

        page.reload();
        assertThat(page.locator("#code")).hasValue(Pattern.compile("while True"));
        assertThat(page.locator("[data-count]")).hasText("Lesson complete");
    }

    /** Moves the focus to an element with Tab or Shift+Tab alone, and presses a key there. */
    private void reach(Locator target, String key) {
        for (int presses = 0; presses < 60; presses++) {
            Object step = target.evaluate(
                    "it => it === document.activeElement ? '' : it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab'");
            if (step.equals("")) {
                break;
            }
            page.keyboard().press((String) step);
        }
        assertThat(target).isFocused();
        page.keyboard().press(key);
    }

    @Test
    void everyPartIsReachedByKeyboard() {
        List.of("p", "q", "r", "L").forEach(name -> reach(node("forward", name), "Enter"));
        List.of("L", "r", "q", "p").forEach(name -> reach(node("backward", name), "Space"));
        reach(page.locator("#gradient"), "4");
        page.keyboard().type("608\n");
        reach(page.locator("#code"), "Control+a");
        page.keyboard().type("if True:\npass");
        page.keyboard().press("Tab");
        assertThat(page.locator("#code")).hasValue("if True:\n    pass    ");
        page.keyboard().press("Escape");
        reach(page.locator("#quiz input").first(), "ArrowDown");
        reach(page.locator("#quiz button"), "Enter");

        assertThat(page.locator("[data-count]")).hasText("4 of 5 done");
        page.click("#theme");
        Chromium.assertAccessible(page);
    }

    @Test
    void anyValidOrderOfTheLearnersOwnGraphIsAccepted() {
        page.click("#own summary");
        page.fill("#expression", "h = W @ x\nu = h * h\nv = h + y\nL = u @ v");
        page.fill("#inputs", "W = [1 2; 3 4], x = [1, -1]");
        page.click("#program .primary");
        assertThat(page.locator("#program-problem")).containsText("y");
        page.fill("#expression", "y = 2\nh = W @ x\nu = h * h\nv = h + y\nL = u @ v");
        page.click("#program .primary");

        click("backward", "L", "u", "v", "h");
        assertThat(status("backward")).containsText("the gradients are right");
        // h is [−1, −1], and its adjoint 3h² + 2hy is too.
        page.fill("#gradient", "[-1 1; −1 1]");
        page.click("#final button");
        assertThat(status("final")).containsText("Right");
    }
}
