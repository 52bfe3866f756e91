package org.stepgrad.gateway.lti;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.harness.lms.TestPlatform;
import org.stepgrad.harness.lms.Visit;
import org.stepgrad.harness.lms.Visitor;
import org.stepgrad.harness.lms.Wire;

/** A test platform that is registered with the running gateway, and the calls that tests make through it. */
final class Course implements AutoCloseable {
    static final String EXERCISE = """
            {"kind": "exercise", "title": "Week 1", "points": 10, "content": {"dueAt": "2099-01-01T00:00:00Z",
             "exercise": {"expression": "out = x*y", "inputs": {"x": {"min": 2, "max": 90000, "step": 1}, "y": {"min": 2, "max": 90000, "step": 1}}}}}""";

    final TestPlatform platform = new TestPlatform();
    final String site;
    final JsonNode registration;

    Course(URI server) {
        site = "http://127.0.0.1:" + server.getPort();
        registration = ok(call(
                "POST",
                "/lti/registrations",
                null,
                platform.install(
                        site, () -> Wire.send("GET", site + "/lti/jwks", "").body())));
    }

    /** A call of the REST API, with an activity's session or as the local operator. */
    HttpResponse<String> call(String method, String path, JsonNode activity, String body) {
        return activity == null
                ? Wire.send(method, site + "/api/v1" + path, body, "Content-Type", "application/json")
                : Wire.send(
                        method,
                        site + "/api/v1"
                                + path.replace("ID", activity.path("id").asText()),
                        body,
                        "Content-Type",
                        "application/json",
                        "Authorization",
                        "Bearer " + activity.path("token").asText());
    }

    static JsonNode ok(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 204);
        return Wire.json(reply.body());
    }

    JsonNode open(Visit visit) {
        return new Visitor(platform, visit).open();
    }

    /** Deep links an item, and returns its link's id. */
    String add(String choice) {
        JsonNode answer = ok(call("POST", "/lti/selections/ID/items", open(Visit.teacher(null)), choice));
        return platform.accept(answer.path("url").asText(), answer.path("jwt").asText());
    }

    /** The cause on a refusal's page, which any LMS of the registration can frame. */
    static String cause(HttpResponse<String> page) {
        assertThat(page.statusCode())
                .as(page.body())
                .isGreaterThanOrEqualTo(400)
                .isNotEqualTo(500);
        assertThat(page.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/html");
        assertThat(page.headers().firstValue("X-Frame-Options")).isEmpty();
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .containsPattern("frame-ancestors (\\*|http://localhost:\\d+)");
        assertThat(page.body()).doesNotContain("sgs_", "<script>");
        Matcher cause = Pattern.compile("id=\"cause\">([^<]*)</p>").matcher(page.body());
        assertThat(cause.find()).as(page.body()).isTrue();
        return Visitor.unescaped(cause.group(1));
    }

    @Override
    public void close() {
        platform.close();
        assertThat(platform.violations()).isEmpty();
    }
}
