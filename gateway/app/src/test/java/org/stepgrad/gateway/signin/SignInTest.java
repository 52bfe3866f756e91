package org.stepgrad.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.startsWith;
import static org.stepgrad.gateway.access.Hosted.anonymous;
import static org.stepgrad.gateway.access.Hosted.with;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.gateway.access.Cookies;
import org.stepgrad.gateway.access.Hosted;

@QuarkusTest
@TestProfile(Hosted.class)
class SignInTest {
    @ConfigProperty(name = "stepgrad.oidc.issuer")
    String issuer;

    /** A sign-in up to the moment when the provider sends the browser back. */
    private record Begun(Map<String, String> cookies, String callback) {
        Response finish() {
            return anonymous().cookies(cookies).get(callback);
        }
    }

    private static Begun begin(String next, String claims) {
        Response start = anonymous().queryParam("next", next).get("/sign-in/start");
        return new Begun(
                start.cookies(),
                anonymous()
                        .urlEncodingEnabled(false)
                        .get(start.header("Location") + "&claims=" + URLEncoder.encode(claims, UTF_8))
                        .header("Location"));
    }

    private String mint(String claims) {
        return anonymous().queryParam("claims", claims).get(issuer + "/mint").path("token");
    }

    @Test
    void theCodeFlowEndsInASessionThatSigningOutEnds() {
        Response back = begin("/assignments?course=a#top", "{\"sub\": \"u7\"}").finish();
        String session = back.cookie(Cookies.SESSION);

        back.then().statusCode(303).header("Location", "/assignments?course=a#top");
        assertThat(back.detailedCookie(Cookies.SESSION))
                .matches(cookie -> cookie.isHttpOnly() && cookie.getSameSite().equals("Lax"));
        anonymous()
                .cookie(Cookies.SESSION, session)
                .get("/api/v1/session")
                .then()
                .body("caller.subject", equalTo("u7"), "caller.role", equalTo("teacher"));
        anonymous()
                .cookie(Cookies.SESSION, session)
                .delete("/api/v1/session")
                .then()
                .body("next", startsWith(issuer + "/logout?"));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> anonymous()
                                .cookie(Cookies.SESSION, session)
                                .get("/api/v1/assignments")
                                .statusCode()
                        == 401);
    }

    @Test
    void aSignInCanBeFinishedOnlyOnceAndOnlyInTheBrowserThatBeganIt() {
        Begun victim = begin("/", "{}");
        Begun other = begin("/", "{}");

        new Begun(victim.cookies, other.callback)
                .finish()
                .then()
                .statusCode(401)
                .body(containsString("did not begin in this browser"));
        other.finish().then().statusCode(303);
        other.finish().then().statusCode(401).body(containsString("invalid_grant"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://other.example/",
                "//other.example/",
                "/\\other.example",
                "/\t/other.example",
                "javascript:alert(1)"
            })
    void aSignInNeverLeadsToAnotherSite(String next) {
        begin(next, "{}").finish().then().header("Location", "/");
        anonymous().queryParam("next", next).get("/sign-in").then().body(containsString("data-next=\"/\""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"iss\": \"http://127.0.0.1:1\"",
                "\"aud\": \"another-client\"",
                "\"aud\": null",
                "\"exp\": 1000",
                "\"exp\": null",
                "\"sub\": null",
                "\"school\": \"nowhere\"",
                "\"school\": [\"default\", \"other\"]",
                "\"school\": null",
                "\"forge\": \"unsigned\"",
                "\"forge\": \"other-key\"",
                "\"forge\": \"unknown-key\"",
                "\"forge\": \"client-secret\""
            })
    void aFlawedTokenIsRefusedAtSignInAndAsABearerToken(String flaw) {
        Response back = begin("/", "{" + flaw + "}").finish();

        assertThat(back.statusCode()).isEqualTo(401);
        assertThat(back.cookies()).doesNotContainKey(Cookies.SESSION);
        with(mint("{" + flaw + "}"))
                .get("/api/v1/renderers")
                .then()
                .statusCode(401)
                .header("WWW-Authenticate", containsString("invalid_token"));
    }

    @Test
    void anIdTokenOfAnotherSignInIsRefused() {
        begin("/", "{\"nonce\": \"other\"}").finish().then().statusCode(401).body(containsString("nonce"));
    }

    @Test
    void aBearerTokenCarriesItsTenantAndRole() {
        String tenant = Hosted.newTenant();
        String id = Hosted.set(mint("{\"school\": \"" + tenant + "\"}"), "By token");
        String learner = mint("{\"school\": \"" + tenant + "\", \"sub\": \"u2\", \"roles\": [\"administrator\"]}");

        with(learner)
                .body("{\"answers\": {}}")
                .post("/api/v1/assignments/" + id + "/attempts")
                .then()
                .statusCode(201)
                .body("learner", equalTo("u2"));
        with(learner).get("/api/v1/assignments/" + id + "/results").then().statusCode(403);
        with(mint("{}")).get("/api/v1/assignments/" + id).then().statusCode(404);
    }

    @Test
    void aProvidersErrorIsShownAsText() {
        Begun begun = begin("/", "{}");

        new Begun(begun.cookies, begun.callback.replaceFirst("code=\\w+", "error=<b>denied"))
                .finish()
                .then()
                .statusCode(401)
                .body(containsString("&lt;b&gt;denied"));
    }

    @Test
    void aBrowserThatOpensAnApiLinkIsSentToSignIn() {
        anonymous()
                .header("Sec-Fetch-Dest", "document")
                .get("/api/v1/explain/html?expression=1")
                .then()
                .statusCode(303)
                .header("Location", "/sign-in?next=%2Fapi%2Fv1%2Fexplain%2Fhtml%3Fexpression%3D1");
    }
}
