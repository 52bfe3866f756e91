package org.stepgrad.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.deque.html.axecore.results.CheckedNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One headless Chromium for all the tests of a JVM, launched on first use. */
public final class Chromium {
    private static final List<String> OFFLINE = List.of(
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");

    // Generous, because it only bounds a failing test and build machines are often busy.
    private static final double PATIENCE_MILLIS = 60_000;

    private static @Nullable Browser browser;

    private Chromium() {}

    /** A desktop-sized page with cookies and storage of its own. Close it when the test ends. */
    public static Page newPage() {
        return newPage(new Browser.NewPageOptions().setViewportSize(1366, 900));
    }

    public static Page newPage(Browser.NewPageOptions options) {
        Page page = browser().newPage(options);
        page.setDefaultTimeout(PATIENCE_MILLIS);
        return page;
    }

    /** A live list of the page's uncaught exceptions and console errors, refused content included. */
    public static List<String> errorsOf(Page page) {
        List<String> errors = new ArrayList<>();
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text());
            }
        });
        return errors;
    }

    /** Fails with each of axe's WCAG 2.2 AA violations in the page as it stands. */
    public static void assertAccessible(Page page) {
        List<String> violations = new AxeBuilder(page)
                        .withTags(List.of("wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"))
                        .analyze()
                        .getViolations()
                        .stream()
                        .map(rule -> rule.getId() + " (" + rule.getHelp() + "): "
                                + rule.getNodes().stream()
                                        .limit(5)
                                        .map(CheckedNode::getHtml)
                                        .toList())
                        .toList();
        assertThat(violations).as("accessibility violations").isEmpty();
    }

    public static synchronized Browser browser() {
        if (browser == null) {
            Path executable = Programs.require("chromium", "chromium-browser", "google-chrome");
            // The driver and its browser end when this JVM closes their pipe.
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(executable)
                            .setArgs(OFFLINE));
        }
        return browser;
    }
}
