package org.stepgrad.gateway.lti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.gateway.lti.Course.cause;
import static org.stepgrad.gateway.lti.Course.ok;
import static org.stepgrad.harness.lms.Wire.CLAIM;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.harness.lms.TestPlatform;
import org.stepgrad.harness.lms.Visit;
import org.stepgrad.harness.lms.Visitor;
import org.stepgrad.harness.lms.Wire;

/** Which logins and launches are accepted, and what a refused one is told. */
@QuarkusTest
class LaunchTest {
    private static final String MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership";

    @TestHTTPResource
    URI server;

    @Inject
    Database database;

    private Course course;
    private TestPlatform platform;
    private Visit learner;

    @BeforeEach
    void register() {
        course = new Course(server);
        platform = course.platform;
        learner = Visit.learner("5", course.add(Course.EXERCISE));
    }

    @AfterEach
    void close() {
        course.close();
    }

    /** A launch with one claim removed, or set to some JSON, or to a time in seconds from now. */
    private Visitor changed(String claim, String value) {
        Visitor visitor = new Visitor(platform, learner);
        String name = claim.replace("lti:", CLAIM);
        if (value == null) {
            visitor.claims().remove(name);
        } else if (value.startsWith("now")) {
            visitor.claims().put(name, Instant.now().getEpochSecond() + Integer.parseInt(value.substring(3)));
        } else {
            visitor.claims()
                    .set(name, Wire.json(value.replace("CLIENT", platform.tool().clientId())));
        }
        return visitor;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iss               | "https://other.example"       | issuer is 'https://other.example'
            iss               |                               | issuer
            aud               | "<script>"                    | audience is '<script>'
            aud               |                               | audience
            aud               | ["CLIENT", "other"]           | 'azp'
            azp               | "other"                       | 'azp'
            exp               |                               | no 'exp'
            exp               | now-70                        | expired
            iat               |                               | no 'iat'
            iat               | now+300                       | in the future
            iat               | now-3600                      | was issued
            nbf               | now+300                       | in the future
            nonce             |                               | nonce
            nonce             | "other"                       | nonce
            sub               |                               | no user id
            sub               | ""                            | no user id
            lti:version       | "1.1"                         | must be 1.3.0
            lti:version       |                               | must be 1.3.0
            lti:message_type  |                               | no message type
            lti:message_type  | "LtiSubmissionReviewRequest"  | this is an 'LtiSubmissionReviewRequest'
            lti:roles         |                               | no roles claim
            lti:deployment_id |                               | no deployment id
            lti:deployment_id | "8"                           | deployment id '8' is not
            lti:resource_link |                               | no resource link
            lti:resource_link | {"title": "No id"}            | no resource link
            lti:custom        | {"stepgrad_item": "gone"}     | select its content again
            """)
    void aLaunchIsRefusedWithItsCause(String claim, String value, String expected) {
        assertThat(cause(changed(claim, value).launch())).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name              |
            name              | " A\\u0000 \\n B "
            email             |
            sub               | 5
            aud               | ["CLIENT"]
            azp               | "CLIENT"
            exp               | now-10
            iat               | now+50
            lti:context       |
            lti:roles         | []
            lti:roles         | ["Learner"]
            lti:roles         | ["https://other.example/roles#Instructor"]
            """)
    void aLaunchIsAccepted(String claim, String value) {
        JsonNode activity = changed(claim, value).open();

        assertThat(activity.path("view").asText()).isEqualTo("work");
        assertThat(ok(course.call("GET", "/assignments/ID/work", activity, ""))
                        .path("open")
                        .asBoolean())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        MEMBERSHIP + "#Instructor, results",
        MEMBERSHIP + "/Instructor#TeachingAssistant, results",
        "Instructor, results",
        MEMBERSHIP + "/Learner#Instructor, work",
        MEMBERSHIP + "#ContentDeveloper, work",
        "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor, work",
        "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator, work"
    })
    void onlyARoleInTheCourseShowsItsResults(String role, String view) {
        JsonNode activity = changed("lti:roles", "[\"" + role + "\"]").open();

        assertThat(activity.path("view").asText()).isEqualTo(view);
        assertThat(course.call("GET", "/assignments/ID/results", activity, "").statusCode())
                .isEqualTo(view.equals("results") ? 200 : 403);
    }

    @Test
    void onlyThePlatformsOwnRs256SignatureCounts() {
        Visitor visitor = new Visitor(platform, learner);
        ObjectNode claims = visitor.claims();
        String[] signed = platform.sign(claims).split("\\.", -1);
        String[] forged = platform.sign(claims.deepCopy().put("sub", "2")).split("\\.", -1);

        assertThat(cause(visitor.launch(platform.sign(claims, JWSAlgorithm.RS256, null))))
                .contains("no 'kid'");
        assertThat(cause(visitor.launch(platform.sign(claims, JWSAlgorithm.RS256, "unknown"))))
                .contains("'unknown', which is not in the LMS's key set");
        assertThat(cause(visitor.launch(platform.sign(claims, JWSAlgorithm.RS512, "first"))))
                .contains("algorithm is 'RS512'");
        assertThat(cause(visitor.launch(platform.sign(claims, JWSAlgorithm.HS256, "first"))))
                .contains("algorithm is 'HS256'");
        assertThat(cause(visitor.launch(new PlainObject(new Payload(claims.toString())).serialize())))
                .contains("algorithm is 'none'");
        assertThat(cause(visitor.launch(forged[0] + "." + forged[1] + "." + signed[2])))
                .contains("signature does not match");
        assertThat(cause(visitor.launch("a.b.c"))).contains("not a signed JWT");
        assertThat(visitor.launch().statusCode()).isEqualTo(200);
    }

    @Test
    void aLaunchOpensOnceHoweverOftenItIsReplayed() {
        Visitor visitor = new Visitor(platform, learner);
        String token = platform.sign(visitor.claims());

        List<HttpResponse<String>> pages = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> visitor.launch(token), work -> new Thread(work).start()))
                .limit(6)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(pages).filteredOn(page -> page.statusCode() == 200).hasSize(1);
        assertThat(cause(visitor.launch(token))).contains("used already");
        assertThat(cause(new Visitor(platform, learner).launch(token))).contains("nonce");
    }

    @Test
    void aLaunchBelongsToTheBrowserThatBeganItAndNotForLong() {
        Visitor visitor = new Visitor(platform, learner);
        String url = platform.tool().launchUrl();
        String[] cookie = visitor.cookie().split("=", 2);
        Map<String, String> fields =
                Map.of("state", visitor.state(), "id_token", platform.sign(visitor.claims()), "secret", cookie[1]);

        assertThat(cause(Visitor.post(url, fields, "Origin", platform.url()))).contains("did not begin the launch");
        assertThat(cause(Visitor.post(url, fields, "Cookie", cookie[0] + "=" + visitor.state())))
                .contains("did not begin the launch");

        database.write(handle ->
                handle.execute("UPDATE lti_logins SET expires_at = ? WHERE state = ?", Instant.now(), visitor.state()));
        assertThat(cause(visitor.launch())).contains("minutes old");
    }

    @Test
    void aRotatedKeyIsFetchedAndUnknownOnesDoNotFloodThePlatform() {
        platform.rotateKey();
        course.open(learner);
        course.open(learner);
        assertThat(platform.paths()).filteredOn("/certs"::equals).hasSize(2);

        Visitor visitor = new Visitor(platform, learner);
        IntStream.range(0, 10)
                .forEach(id -> cause(visitor.launch(platform.sign(visitor.claims(), JWSAlgorithm.RS256, "k" + id))));

        assertThat(platform.paths()).filteredOn("/certs"::equals).hasSizeLessThan(8);
    }

    @Test
    void aLoginMayComeByGetWithoutAClientIdAndGoesOnlyToTheStoredUrl() {
        Map<String, String> fields = platform.login(learner);
        fields.remove("client_id");
        fields.put("target_link_uri", "https://other.example/");

        HttpResponse<String> login = Wire.send("GET", platform.tool().loginUrl() + "?" + Wire.form(fields), "");

        assertThat(login.headers().allValues("Set-Cookie").get(0))
                .contains("HttpOnly", "Secure", "SameSite=None", "Partitioned");
        HttpResponse<String> page = new Visitor(platform, login).launch();
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .endsWith("frame-ancestors " + platform.url());
        assertThat(page.headers().firstValue("Cache-Control")).contains("no-store");
    }

    @Test
    void whatGoesWrongAroundTheTokenIsExplainedToo() {
        String login = platform.tool().loginUrl();
        String launch = platform.tool().launchUrl();

        assertThat(cause(Visitor.post(login, Map.of("iss", platform.url(), "client_id", "other"))))
                .contains("client id 'other'");
        assertThat(cause(Visitor.post(login, Map.of("iss", platform.url())))).contains("no 'login_hint'");
        assertThat(cause(Visitor.post(
                        login,
                        platform.login(learner),
                        "Sec-Fetch-Dest",
                        "iframe",
                        "Origin",
                        "https://school.example")))
                .contains("'https://school.example' may not show");
        assertThat(cause(Wire.send("POST", login, "iss=%zz"))).contains("not a URL-encoded form");
        assertThat(cause(Visitor.post(launch, Map.of("oauth_consumer_key", "k"))))
                .contains("version must be 1.3");
        assertThat(cause(Visitor.post(
                        launch, Map.of("state", new Visitor(platform, learner).state(), "error", "login_required"))))
                .contains("'login_required'");
        assertThat(cause(Wire.send("GET", launch, ""))).contains("from its course");
        assertThat(cause(new Visitor(platform, Visit.learner("5", null)).launch()))
                .contains("Only a teacher");
    }

    @Test
    void theSameNumbersFromAnotherRegistrationOrDeploymentAreOtherPeople() {
        ObjectNode both = course.registration.deepCopy();
        both.remove(List.of("id", "tenant"));
        both.withArrayProperty("deployments").add("8");
        ok(course.call(
                "PUT", "/lti/registrations/" + course.registration.path("id").asText(), null, both.toString()));
        List<JsonNode> activities = new ArrayList<>(List.of(
                course.open(learner), changed("lti:deployment_id", "\"8\"").open()));
        try (Course other = new Course(server)) {
            other.platform.put(platform.link(learner.link()));
            activities.add(other.open(learner));
        }

        assertThat(activities).extracting(activity -> activity.path("id")).doesNotHaveDuplicates();
        assertThat(activities)
                .extracting(activity -> ok(course.call("GET", "/session", activity, ""))
                        .path("caller")
                        .path("subject"))
                .doesNotHaveDuplicates();
    }
}
