package org.stepgrad.gateway.lti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.stepgrad.gateway.lti.Course.cause;
import static org.stepgrad.gateway.lti.Course.ok;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.gateway.tenant.ApiKey;
import org.stepgrad.gateway.tenant.ApiKeys;
import org.stepgrad.gateway.tenant.Tenants;
import org.stepgrad.harness.lms.TestPlatform;
import org.stepgrad.harness.lms.Visit;
import org.stepgrad.harness.lms.Visitor;
import org.stepgrad.harness.lms.Wire;

/** Registration, deep linking, and what the sessions of launches reach. */
@QuarkusTest
class ActivitiesTest {
    private static final String EXPLANATION = """
            {"kind": "explanation", "title": "Squares", "content": {"expression": "width*width", "inputs": "width = 3"}}""";

    @TestHTTPResource
    URI server;

    @Inject
    Database database;

    @Inject
    ApiKeys keys;

    @Inject
    Tenants tenants;

    private Course course;

    @BeforeEach
    void register() {
        course = new Course(server);
    }

    @AfterEach
    void close() {
        course.close();
    }

    private JsonNode anotherTenant() {
        String tenant = tenants.create(Tokens.id(), null).id();
        return Wire.tree(Map.of(
                "token",
                keys.create(Caller.LOCAL, new ApiKey.KeyRequest(Role.ADMINISTRATOR, null, tenant, null, null, null))
                        .secret()));
    }

    private String invitation(JsonNode administrator) {
        return ok(course.call("POST", "/lti/invitations", administrator, ""))
                .path("url")
                .asText();
    }

    @Test
    void anInvitationRegistersOneLmsForItsTenantAndSurvivesAFailure() {
        JsonNode administrator = anotherTenant();
        String invitation = invitation(administrator);
        try (TestPlatform lms = new TestPlatform()) {
            assertThat(cause(Wire.send("GET", lms.registrationUrl(course.site + "/lti/register"), "")))
                    .contains("valid invitation");
            assertThat(cause(Wire.send("GET", invitation, ""))).contains("into the LMS");
            assertThat(cause(Wire.send("GET", lms.registrationUrl(invitation).replace("localhost", "127.0.0.1"), "")))
                    .contains("--lti-host 127.0.0.1:");
            assertThat(lms.paths()).isEmpty();
            lms.configured = configuration -> configuration.put("issuer", course.platform.url());
            assertThat(cause(Wire.send("GET", lms.registrationUrl(invitation), "")))
                    .contains("served from elsewhere");
            lms.configured = configuration -> configuration.put("token_endpoint", "http://127.0.0.1:1/token");
            assertThat(cause(Wire.send("GET", lms.registrationUrl(invitation), "")))
                    .contains("token URL uses plain HTTP");
            assertThat(lms.paths()).doesNotContain("/registrations");
            lms.configured = configuration -> configuration
                    .withObjectProperty(Names.PLATFORM_CONFIGURATION)
                    .put(Names.CANVAS + "account_domain", "school.example");

            assertThat(Wire.send("GET", lms.registrationUrl(invitation), "").body())
                    .contains("registered.js");

            assertThat(cause(Wire.send("GET", lms.registrationUrl(invitation), "")))
                    .contains("has been used");
            assertThat(Wire.send("GET", lms.registrationUrl(invitation(administrator)), "")
                            .statusCode())
                    .as("an update")
                    .isEqualTo(200);
            assertThat(cause(Wire.send("GET", lms.registrationUrl(invitation(null)), "")))
                    .contains("registered already");
            assertThat(ok(course.call("GET", "/lti/registrations", administrator, "")))
                    .singleElement()
                    .satisfies(added -> {
                        assertThat(added.path("clientId").asText())
                                .isEqualTo(lms.tool().clientId());
                        assertThat(added.path("deployments")).isEqualTo(Wire.tree(List.of(TestPlatform.DEPLOYMENT)));
                        assertThat(added.path("frameOrigins")).isEqualTo(Wire.tree(List.of("https://school.example")));
                    });
            assertThat(lms.tool().description().toString())
                    .contains("[\"assignment_selection\",\"link_selection\"]")
                    .doesNotContain("email");
            assertThat(lms.violations()).isEmpty();
        }
    }

    @Test
    void anotherTenantReachesNoRegistrationItemOrSelection() {
        JsonNode stranger = anotherTenant();
        String link = course.add(EXPLANATION);
        String item = course.open(Visit.learner("5", link)).path("id").asText();
        String selection = course.open(Visit.teacher(null)).path("id").asText();

        assertThat(course.call(
                                "DELETE",
                                "/lti/registrations/"
                                        + course.registration.path("id").asText(),
                                stranger,
                                "")
                        .statusCode())
                .isEqualTo(404);
        assertThat(course.call("GET", "/lti/items/" + item + "/page", stranger, "")
                        .statusCode())
                .isEqualTo(404);
        assertThat(course.call("POST", "/lti/selections/" + selection + "/items", stranger, EXPLANATION)
                        .statusCode())
                .isEqualTo(404);
        assertThat(course.call(
                                "POST",
                                "/lti/selections/" + selection + "/items",
                                course.open(Visit.learner("5", link)),
                                EXPLANATION)
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void onlyAGradedExerciseGetsAColumn() {
        assertThat(course.platform.link(course.add(Course.EXERCISE)).column()).isNotNull();
        assertThat(course.platform
                        .link(course.add(Course.EXERCISE.replace("\"points\": 10,", "")))
                        .column())
                .isNull();
        TestPlatform.Link explanation =
                course.platform.link(course.add(EXPLANATION.replace("\"title\"", "\"points\": 5, \"title\"")));

        assertThat(explanation.column()).isNull();
        assertThat(explanation.title()).isEqualTo("Squares");
        HttpResponse<String> page =
                course.call("GET", "/lti/items/ID/page", course.open(Visit.learner("5", explanation.id())), "");
        assertThat(page.body()).contains("<html", "width");
        assertThat(page.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/plain");
    }

    @Test
    void anItemThatDoesNotWorkIsRefusedAndTheTeacherCanGoOn() {
        JsonNode picker = course.open(Visit.teacher(null));

        assertThat(course.call("POST", "/lti/selections/ID/items", picker, Course.EXERCISE.replace("x*y", "x*z"))
                        .body())
                .contains("unknown_name");
        assertThat(course.call("POST", "/lti/selections/ID/items", picker, Course.EXERCISE.replace("dueAt", "due"))
                        .body())
                .contains("'due'");
        assertThat(course.call("POST", "/lti/selections/ID/items", picker, EXPLANATION.replace("width*width", "width*"))
                        .body())
                .contains("syntax_error");
        assertThat(ok(course.call("GET", "/lti/selections/ID/items", picker, ""))
                        .path("total")
                        .asInt())
                .isZero();

        JsonNode answer = ok(course.call("POST", "/lti/selections/ID/cancellation", picker, ""));
        assertThat(course.platform.accept(
                        answer.path("url").asText(), answer.path("jwt").asText()))
                .isEmpty();
    }

    @Test
    void eachLearnerKeepsAVariantAndReachesNothingElse() {
        String link = course.add(Course.EXERCISE);
        JsonNode first = course.open(Visit.learner("5", link));
        JsonNode other = course.open(Visit.teacher(course.add(Course.EXERCISE)));
        Function<JsonNode, JsonNode> inputs = activity -> ok(course.call("GET", "/assignments/ID/work", activity, ""))
                .path("variant")
                .path("inputs");

        assertThat(inputs.apply(first))
                .isEqualTo(inputs.apply(course.open(Visit.learner("5", link))))
                .isNotEqualTo(inputs.apply(course.open(Visit.learner("6", link))));
        assertThat(course.call("GET", "/assignments/" + other.path("id").asText() + "/work", first, "")
                        .statusCode())
                .isEqualTo(404);
        assertThat(course.call("GET", "/lti/assignments/" + first.path("id").asText() + "/deliveries", other, "")
                        .statusCode())
                .isEqualTo(404);
        assertThat(course.call("GET", "/assignments", course.open(Visit.teacher(null)), "")
                        .statusCode())
                .isEqualTo(403);
        String stored =
                database.read(handle -> Stream.of("sessions", "enrolments", "lti_selections", "lti_items", "lti_links")
                        .map(table -> handle.select("SELECT * FROM " + table)
                                .mapToMap()
                                .list()
                                .toString())
                        .collect(Collectors.joining()));
        assertThat(stored).contains("User <b>5</b>").doesNotContain("user5@", "user2@", "User <b>2</b>");
    }

    @Test
    void aCopiedCourseGetsTheExerciseWithoutItsResultsOrDueDate() {
        String link = course.add(Course.EXERCISE);
        JsonNode original = course.open(Visit.teacher(link));
        String copied = course.platform.put(new TestPlatform.Link(
                "99", "Next year", course.platform.link(link).custom(), "99"));

        JsonNode copy = ok(course.call(
                "GET", "/assignments/ID", course.open(Visit.learner("5", copied).in("11")), ""));

        JsonNode source = ok(course.call("GET", "/assignments/ID", original, ""));
        assertThat(copy.path("id")).isNotEqualTo(source.path("id"));
        assertThat(copy.path("exercise")).isEqualTo(source.path("exercise"));
        assertThat(copy.path("title").asText()).isEqualTo("Next year");
        assertThat(List.of(source.has("dueAt"), copy.has("dueAt"))).containsExactly(true, false);
        assertThat(ok(course.call(
                                "GET",
                                "/lti/selections/ID/items",
                                course.open(Visit.teacher(null).in("11")),
                                ""))
                        .findValuesAsText("title"))
                .containsExactly("Week 1");
    }

    @Test
    void aLinkMadeWithoutDeepLinkingIsFilledByItsTeacherAndGraded() {
        String link = course.platform.put(new TestPlatform.Link("50", "Plain", Wire.tree(Map.of()), "50"));
        assertThat(course.open(Visit.learner("5", link)).path("view").asText()).isEqualTo("empty");

        assertThat(ok(course.call(
                                "POST", "/lti/selections/ID/items", course.open(Visit.teacher(link)), Course.EXERCISE))
                        .path("view")
                        .asText())
                .isEqualTo("results");

        JsonNode work = course.open(Visit.learner("5", link));
        JsonNode inputs = ok(course.call("GET", "/assignments/ID/work", work, ""))
                .path("variant")
                .path("inputs");
        ok(course.call(
                "POST",
                "/assignments/ID/attempts",
                work,
                Wire.tree(Map.of("answers", Map.of("adjoint:x", inputs.path("y"), "adjoint:y", inputs.path("x"))))
                        .toString()));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> course.platform.gradebook().grade("50", "5") != null);
        assertThat(course.platform.gradebook().grade("50", "5")).isBetween(0.66666, 0.66667);
    }

    @Test
    void removingARegistrationEndsItsLaunchesAndSessions() {
        Visit visit = Visit.learner("5", course.add(Course.EXERCISE));
        JsonNode activity = course.open(visit);

        ok(course.call(
                "DELETE", "/lti/registrations/" + course.registration.path("id").asText(), null, ""));

        assertThat(cause(Visitor.post(course.platform.tool().loginUrl(), course.platform.login(visit))))
                .contains("No LMS is registered");
        assertThat(course.call("GET", "/assignments/ID", activity, "").statusCode())
                .isEqualTo(401);
        assertThat(course.call("GET", "/assignments/" + activity.path("id").asText(), null, "")
                        .statusCode())
                .isEqualTo(200);
    }
}
