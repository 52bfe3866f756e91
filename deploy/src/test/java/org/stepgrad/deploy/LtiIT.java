package org.stepgrad.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.harness.Chromium;
import org.stepgrad.harness.Launcher;
import org.stepgrad.harness.Programs;
import org.stepgrad.harness.Server;
import org.stepgrad.harness.lms.TestPlatform;
import org.stepgrad.harness.lms.Visit;
import org.stepgrad.harness.lms.Visitor;
import org.stepgrad.harness.lms.Wire;

/**
 * The packaged gateway with private access, at 127.0.0.1, inside the test platform at localhost. Chromium blocks
 * third-party cookies, and registers the tool before the tests.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LtiIT {
    private static final String EXERCISE = """
            {"kind": "exercise", "title": "Squares", "points": 10, "content": {"exercise": {"expression": "out = x*x", "inputs": {"x": 3}}}}""";

    @TempDir
    static Path data;

    private static TestPlatform platform;
    private static Server server;
    private static Browser browser;

    private final BrowserContext context = newContext();
    private final Page page = context.newPage();
    private final FrameLocator tool = page.frameLocator("#tool");
    private final List<String> errors = Chromium.errorsOf(page);

    @BeforeAll
    static void register() {
        Path chromium = Programs.require("chromium", "chromium-browser", "google-chrome");
        platform = new TestPlatform();
        Launcher launcher = Launcher.packaged().with("STEPGRAD_LTI_CLAIM_MILLIS", "2000");
        server =
                launcher.start("serve", "--access", "private", "--data", data.toString(), "--lti-host", platform.url());
        String key = launcher.run(data, "keys", "create", "--role", "administrator", "--data", data.toString())
                .out()
                .strip();
        browser = Chromium.browser()
                .browserType()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of("--disable-gpu", "--disable-quic", "--test-third-party-cookie-phaseout")));
        server.awaitReady();

        try (BrowserContext administrator = newContext()) {
            Page page = administrator.newPage();
            page.navigate(server.url() + "/lti");
            page.locator("input[type=password]").fill(key);
            page.locator("input[type=password]").press("Enter");
            shown(page.getByText("No LMS is registered yet."));
            page.getByText("Make an invitation").click();
            shown(page.locator("#invitation-url"));
            String invitation = page.locator("#invitation-url").inputValue();

            page.navigate(platform.url() + "/manage?" + Wire.form(Map.of("url", invitation)));
            shown(page.getByText("Registration closed"));

            page.navigate(server.url() + "/lti");
            shown(page.getByText(platform.tool().clientId()));
            Chromium.assertAccessible(page);
        }
    }

    private static BrowserContext newContext() {
        BrowserContext context = browser.newContext(new Browser.NewContextOptions().setViewportSize(1200, 800));
        context.setDefaultTimeout(60_000);
        return context;
    }

    @AfterEach
    void noRuleIsBroken() {
        context.close();
        platform.keepsData = false;
        assertThat(platform.violations()).isEmpty();
        assertThat(errors).isEmpty();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
            platform.close();
        }
        if (browser != null) {
            browser.close();
        }
    }

    private static void shown(Locator part) {
        PlaywrightAssertions.assertThat(part.first()).isVisible();
    }

    private Locator button(String name) {
        return tool.getByRole(
                AriaRole.BUTTON,
                new FrameLocator.GetByRoleOptions().setName(name).setExact(true));
    }

    private Locator blank(String question) {
        return tool.locator("[data-question='" + question + "'] input");
    }

    private String addToCourse() {
        button("Add to the course").click();
        return tool.locator("p:has-text('Added') > output").textContent();
    }

    private static JsonNode post(JsonNode activity, String path, String body) {
        HttpResponse<String> reply = server.post(
                "/api/v1" + path.replace("ID", activity.path("id").asText()),
                body,
                "Authorization",
                "Bearer " + activity.path("token").asText());
        assertThat(reply.statusCode()).as(reply.body()).isLessThan(300);
        return Wire.json(reply.body());
    }

    private static String addExercise() {
        JsonNode answer = post(new Visitor(platform, Visit.teacher(null)).open(), "/lti/selections/ID/items", EXERCISE);
        return platform.accept(answer.path("url").asText(), answer.path("jwt").asText());
    }

    @Test
    void theBrowserBlocksThirdPartyCookies() {
        page.navigate(platform.url() + "/manage?"
                + Wire.form(Map.of("url", platform.url().replace("localhost", "127.0.0.1") + "/cookies")));

        PlaywrightAssertions.assertThat(tool.locator("body")).hasText("blocked");
    }

    @Test
    void aTeacherAddsAnExerciseALearnerSolvesItAndTheGradeArrives() {
        page.navigate(platform.page(Visit.teacher(null)));
        tool.getByLabel("Title").fill("Week <1>");
        tool.getByLabel("Expression", new FrameLocator.GetByLabelOptions().setExact(true))
                .fill("L = a*b + a");
        shown(blank("adjoint:a"));
        Chromium.assertAccessible(page);
        String link = addToCourse();
        assertThat(platform.link(link).title()).isEqualTo("Week <1>");

        page.navigate(platform.page(Visit.learner("5", link)));
        blank("adjoint:a").fill("12");
        shown(tool.getByText("Draft saved"));
        page.reload();
        PlaywrightAssertions.assertThat(blank("adjoint:a")).hasValue("12");
        // The frame alone, which would otherwise post the launch again.
        tool.locator("body").evaluate("body => { body.replaceChildren(); location.reload(); }");
        PlaywrightAssertions.assertThat(blank("adjoint:a")).hasValue("12");

        JsonNode own = new Visitor(platform, Visit.learner("5", link)).open();
        JsonNode inputs = Wire.json(server.get(
                                "/api/v1/assignments/" + own.path("id").asText() + "/work",
                                "Authorization",
                                "Bearer " + own.path("token").asText())
                        .body())
                .path("variant")
                .path("inputs");
        int a = inputs.path("a").asInt();
        int b = inputs.path("b").asInt();
        Map.of("value:n1", a * b, "value:L", a * b + a, "adjoint:n1", 1, "adjoint:a", b + 1, "adjoint:b", a)
                .forEach((question, value) -> blank(question).fill(value.toString()));
        platform.gradebook().failure = 404;
        button("Submit").click();
        shown(tool.getByText("Your score: 100%"));

        page.navigate(platform.page(Visit.teacher(link)));
        shown(tool.getByText("Commonest mistakes"));
        shown(tool.getByText("The grade column may have been deleted."));
        Chromium.assertAccessible(page);
        platform.gradebook().failure = 0;
        button("Retry: User <b>5</b>").click();
        shown(tool.getByText("Delivered: 1"));
        assertThat(platform.gradebook().grade(link, "5")).isEqualTo(1);
        button("Try the exercise").click();
        shown(blank("adjoint:a"));
    }

    /** Previews and adds an activity as its teacher, and opens it as a learner. */
    private void addAndOpen(String kind, Locator content) {
        page.navigate(platform.page(Visit.teacher(null)));
        button(kind).click();
        shown(content);
        String link = addToCourse();
        assertThat(platform.link(link).column()).isNull();

        page.navigate(platform.page(Visit.learner("5", link)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Explanation", "Training report"})
    void aPageIsPreviewedAddedAndOpened(String kind) {
        Locator picture = tool.frameLocator("iframe.viewer").locator("svg");

        addAndOpen(kind, picture);

        shown(picture);
    }

    @Test
    void theLessonReplaysMarksAndRunsPythonInsideTheFrame() {
        addAndOpen("Order lesson", tool.locator("button.box"));

        tool.locator("#code").fill("def topo_order(out, parents):\n    return [out]");
        for (String node : List.of("L", "r", "p", "q")) {
            tool.locator("#backward [data-node=" + node + "]").click();
        }
        shown(tool.getByText("p went too early. What arrived afterwards"));
        tool.locator("#gradient").fill("4608");
        tool.locator("#gradient").press("Enter");
        shown(tool.getByText("1 of 5 done"));
        tool.locator("#code").press("Control+Enter");
        shown(tool.locator("[data-function=topo_order]"));
    }

    /** As a browser that gives a frame no cookie of any kind. */
    private void dropTheFramesCookies() {
        context.route("**/lti/login/cookie?*", route -> {
            context.clearCookies();
            route.resume();
        });
    }

    @Test
    void withoutCookiesTheLmsKeepsTheLoginsSecret() {
        platform.keepsData = true;
        dropTheFramesCookies();

        page.navigate(platform.page(Visit.learner("5", addExercise())));

        shown(blank("adjoint:x"));
        assertThat(context.cookies()).isEmpty();
    }

    @Test
    void withoutCookiesOrStorageAButtonOpensAWindow() {
        dropTheFramesCookies();
        page.navigate(platform.page(Visit.learner("5", addExercise())));

        Page window = page.waitForPopup(button("Open Stepgrad")::click);

        shown(window.locator("[data-question='adjoint:x'] input"));
    }

    @Test
    void aRefusalCanBeReadInsideTheFrame() {
        String link =
                platform.put(new TestPlatform.Link("90", "Lost", Wire.tree(Map.of("stepgrad_item", "gone")), null));

        page.navigate(platform.page(Visit.learner("5", link)));

        shown(tool.getByText("A teacher must select its content again."));
        shown(tool.getByText(platform.tool().clientId()));
        errors.removeIf(error -> error.contains("status of 404"));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aGradeArrivesThoughTheGatewayIsKilledBetweenTheAttemptAndItsDelivery() {
        String link = addExercise();
        JsonNode learner = new Visitor(platform, Visit.learner("5", link)).open();
        CompletableFuture<Void> killed = new CompletableFuture<>();
        CompletableFuture<Void> arrived = new CompletableFuture<>();
        platform.gradebook().failure = 503;
        // The gateway dies holding its claim, while a score that the LMS will not record is on its way.
        platform.gradebook().onScore = () -> {
            arrived.complete(null);
            killed.join();
        };

        post(learner, "/assignments/ID/attempts", "{\"answers\": {\"adjoint:x\": 6}}");
        arrived.orTimeout(2, TimeUnit.MINUTES).join();
        server.kill();
        killed.complete(null);
        server.restart().awaitReady();
        assertThat(platform.gradebook().grade(link, "5")).isNull();
        platform.gradebook().failure = 0;

        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(
                        () -> assertThat(platform.gradebook().grade(link, "5")).isEqualTo(0.5));
    }
}
