package org.stepgrad.gateway.assignment;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Hosted;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.tenant.ApiKey;
import org.stepgrad.harness.Chromium;

/** A teacher, a learner and an administrator in Chromium. */
@QuarkusTest
@TestProfile(Hosted.class)
class AssignmentPagesTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @ConfigProperty(name = "stepgrad.public-url")
    String site;

    private static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private static Locator blank(Page page, String question) {
        return page.locator("[data-question='" + question + "'] input");
    }

    private Page signedIn(String key, String path) {
        Page page = Chromium.newPage();
        page.navigate(site + path);
        page.getByText("Use a key instead").click();
        page.getByLabel("Key").fill(key);
        button(page, "Sign in with the key").click();
        page.waitForURL(site + path);
        return page;
    }

    @Test
    void aTeacherSignsInSetsAnAssignmentAndSignsOut() {
        try (Page page = Chromium.newPage(new Browser.NewPageOptions().setTimezoneId("Europe/Berlin"))) {
            List<String> errors = Chromium.errorsOf(page);
            page.navigate(site + "/assignments/new");
            page.locator("#single-sign-on[href*=next]").waitFor();
            Chromium.assertAccessible(page);
            page.locator("#single-sign-on").click();
            page.getByLabel("Title").fill(MARKUP);
            page.getByLabel("Due", new Page.GetByLabelOptions().setExact(true)).fill("2099-06-30T23:59");
            page.getByLabel("Attempts").fill("2");
            button(page, "Set the assignment").click();
            page.getByText("Nobody has opened").waitFor();

            assertThat(page.locator("h1")).hasText(MARKUP);
            Hosted.with(Hosted.key(Caller.DEFAULT_TENANT, Role.TEACHER))
                    .get("/api/v1" + URI.create(page.url()).getPath())
                    .then()
                    .body("dueAt", equalTo("2099-06-30T21:59:00Z"), "maxAttempts", equalTo(2));
            button(page, "Sign out").click();
            page.waitForURL(site + "/sign-in");
            assertThat(page.context().cookies()).isEmpty();
            assertThat(errors).isEmpty();
        }
    }

    @Test
    void aLearnerKeepsADraftAndSurvivesALostReplyAndTheTeacherSeesTheMistake() throws IOException {
        String tenant = Hosted.newTenant();
        String teacher = Hosted.key(tenant, Role.TEACHER);
        String path = "/assignments/" + Hosted.set(teacher, "Fan-out");
        Hosted.with(teacher)
                .body("{\"maxAttempts\": 2}")
                .patch("/api/v1" + path)
                .then()
                .statusCode(200);
        Hosted.with(teacher)
                .get("/api/v1" + path + "/work?learner={learner}", MARKUP)
                .then()
                .statusCode(200);
        ApiKey.IssuedKey learner = Hosted.key(tenant, Role.LEARNER, null);

        try (Page page = signedIn(learner.secret(), path)) {
            Map.of("value:a", "9", "value:out", "12", "adjoint:a", "1", "adjoint:x", "−7")
                    .forEach((question, answer) -> blank(page, question).fill(answer));
            page.getByText("Draft saved").waitFor();
            page.reload();
            assertThat(blank(page, "adjoint:x").inputValue()).isEqualTo("−7");

            page.route(
                    "**/attempts",
                    route -> {
                        route.fetch();
                        route.abort();
                    },
                    new Page.RouteOptions().setTimes(1));
            button(page, "Submit").click();
            page.getByText("The server did not answer").waitFor();
            button(page, "Submit").click();
            page.getByText("1 attempt left").waitFor();
            assertThat(page.locator("form")).containsText("Wrong sign");
            Chromium.assertAccessible(page);

            blank(page, "adjoint:x").fill("7");
            button(page, "Submit").click();
            page.getByText("No attempts left").waitFor();
            assertThat(page.locator(".standing")).containsText("Your score: 100%");
            page.navigate(site + "/assignments");
            assertThat(page.locator("tbody tr")).containsText(Pattern.compile("Fan-out.*100%"));
        }
        try (Page page = signedIn(teacher, path)) {
            button(page, MARKUP).waitFor();
            assertThat(page.getByLabel("Commonest mistakes")).containsText(Pattern.compile("Wrong sign.*1 learner"));
            Chromium.assertAccessible(page);
            assertThat(Files.readString(page.waitForDownload(
                                    () -> button(page, "Download CSV").click())
                            .path()))
                    .contains(learner.key().learner() + "\",,\"1\",\"2\"");

            button(page, learner.key().learner()).click();
            page.getByText("Give an extension").click();
            page.getByLabel("Extra attempts").fill("1");
            Chromium.assertAccessible(page);
            button(page, "Save the extension").click();
            page.locator("tbody .badge").waitFor();
        }
        Hosted.with(learner.secret())
                .get("/api/v1" + path + "/work")
                .then()
                .body("open", equalTo(true), "standing.attemptsLeft", equalTo(1));
    }

    @Test
    void anAdministratorMakesAndRevokesAKey() {
        try (Page page = signedIn(Hosted.key(Hosted.newTenant(), Role.ADMINISTRATOR), "/administration")) {
            page.locator("#keys table").waitFor();
            page.getByLabel("What it is for").fill("Course site");
            button(page, "Make a key").click();
            String secret = page.locator("#secret code").textContent();
            Hosted.with(secret).get("/api/v1/assignments").then().statusCode(200);
            Chromium.assertAccessible(page);

            button(page, "Revoke Course site").click();
            button(page, "Revoke").click();
            page.getByText("The key is revoked.").waitFor();
            Hosted.with(secret).get("/api/v1/assignments").then().statusCode(401);
        }
    }

    @Test
    void anOperatorAddsATenantAndMakesItsFirstKey() {
        try (Page page = signedIn(Hosted.key(Hosted.newTenant(), Role.OPERATOR), "/administration")) {
            page.getByLabel("New tenant's id").fill("chemistry");
            button(page, "Add the tenant").click();
            page.getByText("The tenant chemistry is added.").waitFor();
            page.getByLabel("What it is for").fill("Head of chemistry");
            button(page, "Make a key").click();

            Hosted.with(page.locator("#secret code").textContent())
                    .get("/api/v1/session")
                    .then()
                    .body("caller.tenant", equalTo("chemistry"));
        }
    }
}
