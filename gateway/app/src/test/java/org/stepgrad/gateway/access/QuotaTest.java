package org.stepgrad.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.matchesPattern;
import static org.stepgrad.gateway.access.Hosted.anonymous;
import static org.stepgrad.gateway.access.Hosted.key;
import static org.stepgrad.gateway.access.Hosted.with;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
@TestProfile(Hosted.class)
class QuotaTest {
    private static final String CALL = "/api/v1/session";

    private final String tenant = Hosted.newTenant();

    /** Calls until it is refused, which must not happen within the quota. Time only adds to what is allowed. */
    private static void exhaust(int quota, Supplier<Response> call) {
        int served = 0;
        Response reply = call.get();
        while (reply.statusCode() < 400 && served < 20 * quota) {
            served++;
            reply = call.get();
        }
        assertThat(served).isGreaterThanOrEqualTo(quota);
        reply.then().statusCode(429).body("code", equalTo("rate_limited"));
        assertThat(reply.headers().getValues("Retry-After"))
                .singleElement()
                .satisfies(seconds -> assertThat(Integer.parseInt(seconds)).isBetween(1, 60));
    }

    @ParameterizedTest
    @CsvSource({"LEARNER, 90", "GUEST, 120"})
    void oneCallersQuotaLeavesAnothersAtTheSameAddressWhole(Role role, int quota) {
        String greedy = key(tenant, role);

        exhaust(quota, () -> with(greedy).get(CALL));

        with(key(tenant, role)).get(CALL).then().statusCode(200);
    }

    @Test
    void anAddressIsLimitedOnlyForCallsWithoutCredentials() {
        exhaust(400, () -> anonymous().header("X-Forwarded-For", "192.0.2.1").get(CALL));

        with(key(tenant, Role.LEARNER))
                .header("X-Forwarded-For", "192.0.2.1")
                .get(CALL)
                .then()
                .statusCode(200);
        anonymous().header("X-Forwarded-For", "192.0.2.2").get(CALL).then().statusCode(200);
        // The quota refills as the test runs.
        Stream.generate(() -> anonymous().header("X-Forwarded-For", "192.0.2.1").post("/lti/launch"))
                .limit(8000)
                .filter(reply -> reply.statusCode() == 429)
                .findFirst()
                .orElseThrow()
                .then()
                .contentType("text/html")
                .header("Retry-After", matchesPattern("\\d+"))
                .header("Content-Security-Policy", containsString("frame-ancestors *"))
                .body(containsString("400 calls a minute"));
    }

    @Test
    void aLearnerBehindASharedKeyHasAQuotaOfTheirOwn() {
        String lms = key(tenant, Role.TEACHER);
        String attempts = "/api/v1/assignments/" + Hosted.set(lms, "Shared") + "/attempts";

        exhaust(
                5,
                () -> with(lms)
                        .body("{\"learner\": \"eager\", \"answers\": {}}")
                        .post(attempts));

        with(lms)
                .body("{\"learner\": \"calm\", \"answers\": {}}")
                .post(attempts)
                .then()
                .statusCode(201);
    }

    @Test
    void oneCallerCannotFillTheTrainingQueueAndGetsItsPlaceBackWhenItLeaves() throws IOException {
        String key = key(tenant, Role.GUEST);
        Function<String, Integer> train =
                token -> with(token).body("{}").post("/api/v1/train").statusCode();

        try (Socket unfinished = new Socket(InetAddress.getLoopbackAddress(), RestAssured.port)) {
            unfinished
                    .getOutputStream()
                    .write(("POST /api/v1/train HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + key
                                    + "\r\nContent-Type: application/json\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n")
                            .getBytes(UTF_8));
            unfinished.setSoTimeout(60_000);
            assertThat(unfinished.getInputStream().readNBytes(12))
                    .asString(UTF_8)
                    .isEqualTo("HTTP/1.1 100");

            assertThat(train.apply(key)).isEqualTo(429);
            assertThat(train.apply(key(tenant, Role.GUEST))).isEqualTo(400);
            with(key).get("/api/v1/explain/text?expression=1").then().statusCode(200);
        }
        await().atMost(Duration.ofMinutes(1)).until(() -> train.apply(key) == 400);
    }

    @Test
    void metricsNeedTheirTokenHoweverTheirPathIsWritten() {
        with(Hosted.METRICS_TOKEN).get("/q/metrics").then().statusCode(200).body(containsString("jvm_"));
        with(Hosted.METRICS_TOKEN).get("/api/v1/renderers").then().statusCode(401);
        for (String path : List.of(
                "/q/metrics/",
                "/q//metrics",
                "/q/health/../metrics",
                "/q/health/%2e%2e/metrics",
                "/%71/metrics",
                "/q/metrics/prometheus")) {
            assertThat(anonymous().urlEncodingEnabled(false).get(path).asString())
                    .as(path)
                    .doesNotContain("jvm_");
        }
    }
}
