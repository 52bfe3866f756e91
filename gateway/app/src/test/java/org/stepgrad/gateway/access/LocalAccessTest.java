package org.stepgrad.gateway.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.stepgrad.gateway.access.Hosted.anonymous;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default: no credentials, and nobody but this machine's own user. */
@QuarkusTest
class LocalAccessTest {
    private static final String EXPLAIN = "{\"expression\": \"1\"}";

    private static Site site(String... settings) {
        Map<String, String> named = Arrays.stream(settings)
                .map(setting -> setting.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return new Site(name -> Optional.ofNullable(named.get(name)));
    }

    @Test
    void storedDataNeedsNoCredentials() {
        String id = anonymous()
                .body("{\"title\": \"Local\", \"exercise\": " + Hosted.EXERCISE + "}")
                .post("/api/v1/assignments")
                .then()
                .statusCode(201)
                .extract()
                .path("id");

        anonymous()
                .body("{\"learner\": \"l\", \"answers\": {\"value:a\": 9}}")
                .post("/api/v1/assignments/" + id + "/attempts")
                .then()
                .statusCode(201)
                .body("score", equalTo(0.25f), "results[0].verdict", equalTo("correct"));
        anonymous()
                .get("/api/v1/assignments/" + id + "/attempts")
                .then()
                .body("total", equalTo(1), "items[0].learner", equalTo("l"), "items[0].score", equalTo(0.25f));
    }

    @ParameterizedTest
    @CsvSource({
        "Host, rebound.example",
        "Host, 127.0.0.1.rebound.example",
        "Host, localhost.rebound.example:8080",
        "X-Forwarded-For, 192.0.2.1",
        "Forwarded, for=192.0.2.1"
    })
    void aForeignNameOrAProxyGetsNothing(String header, String value) {
        for (String path : List.of("/", "/api/v1/assignments", "/q/metrics")) {
            anonymous()
                    .header(header, value)
                    .get(path)
                    .then()
                    .statusCode(403)
                    .body("detail", containsString("--access"));
        }
        anonymous()
                .header(header, value)
                .post("/lti/launch")
                .then()
                .statusCode(403)
                .contentType("text/html")
                .header("Content-Security-Policy", containsString("frame-ancestors *"))
                .body(containsString("--access"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:9", "127.0.0.1", "[::1]:8080", "LOCALHOST"})
    void everyNameOfLoopbackIsServed(String host) {
        anonymous().header("Host", host).get("/api/v1/renderers").then().statusCode(200);
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site",
        "Origin, https://other.example",
        "Origin, http://localhost:1",
        "Origin, null"
    })
    void anotherSiteMayShowAPictureAndDoNothingElse(String header, String value) {
        anonymous()
                .header(header, value)
                .get("/api/v1/explain/svg?expression=1")
                .then()
                .statusCode(200);
        anonymous()
                .header(header, value)
                .body(EXPLAIN)
                .post("/api/v1/explain")
                .then()
                .statusCode(403);
        anonymous().header(header, value).get("/api/v1/keys").then().statusCode(403);
    }

    @Test
    void theServersOwnPagesMayWrite() {
        anonymous()
                .header("Origin", "http://127.0.0.1:" + RestAssured.port)
                .body(EXPLAIN)
                .post("/api/v1/explain")
                .then()
                .statusCode(200);
    }

    @Test
    void aTokenIsHeldToItsRoleEvenHere() {
        Hosted.with(Hosted.key(Caller.DEFAULT_TENANT, Role.LEARNER))
                .get("/api/v1/keys")
                .then()
                .statusCode(403);
        Hosted.with("sgs_ended").get("/api/v1/keys").then().statusCode(401);
    }

    @Test
    void listeningBeyondLoopbackNeedsAnAccessMode() {
        assertThatThrownBy(() -> site("quarkus.http.host=0.0.0.0"))
                .hasMessageContainingAll("--access private", "keys create");
        assertThatThrownBy(() -> site("quarkus.http.host=::", "stepgrad.access=local"))
                .hasMessageContaining("--access private");
        assertThatThrownBy(() -> site("quarkus.http.host=0.0.0.0", "stepgrad.access=privat"))
                .hasMessageContaining("'privat'");
        assertThat(site("quarkus.http.host=0.0.0.0", "stepgrad.access=Public ").mode())
                .isEqualTo(Site.Mode.PUBLIC);
    }

    @Test
    void thePublicUrlIsWrittenAsABrowserWritesAnOrigin() {
        assertThat(site("quarkus.http.host=127.0.0.1", "stepgrad.public-url=HTTPS://Stepgrad.Example.edu:443/")
                        .publicUrl())
                .contains("https://stepgrad.example.edu");
        assertThatThrownBy(
                        () -> site("quarkus.http.host=127.0.0.1", "stepgrad.public-url=https://example.edu/stepgrad"))
                .hasMessageContaining("no path");
    }
}
