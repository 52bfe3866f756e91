package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class TrainApiTest {
    private static final String HALVING =
            "{\"expression\": \"w*w\", \"parameters\": {\"w\": 8}, \"optimizer\": {\"learningRate\": 0.25}, \"steps\": 2}";

    @TestHTTPResource("/")
    URI home;

    private static Response post(String path, String json) {
        return RestAssured.given().contentType("application/json").body(json).post("/api/v1/" + path);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "html"})
    void aStoredDocumentRendersAsItsRunDoes(String renderer) {
        Response document = post("train", HALVING);

        assertThat(document.jsonPath().getList("frames.loss", Double.class)).containsExactly(64.0, 16.0, 4.0);
        assertThat(post("render/" + renderer, document.asString()).asString())
                .contains("Training report")
                .isEqualTo(post("train/" + renderer, HALVING).asString());
    }

    @Test
    void aStepComesBackAsAnExplainRequest() {
        assertThat(post("explain/text", post("train/steps/2", HALVING).asString())
                        .asString())
                .contains("w = 2", "∂out/∂w = 4");
        assertThat(post("train/steps/3", HALVING).statusCode()).isEqualTo(400);
    }

    @Test
    void refusalsNameTheirCause() {
        assertThat(post("train/svg", HALVING).then().statusCode(400).extract().asString())
                .contains("training");
        assertThat(post("train", HALVING.replace("steps", "step"))
                        .then()
                        .statusCode(400)
                        .extract()
                        .asString())
                .contains("'step'");
        assertThat(post("train", HALVING.replace("\"steps", "\"datasets\": {\"d\": {\"path\": \"pom.xml\"}}, \"steps"))
                        .asString())
                .contains("Only the command line");
    }

    @Test
    @Timeout(120)
    void aLongRunHoldsUpNoShortOneAndStopsWhenItsClientGoes() throws IOException, InterruptedException {
        String minutes =
                "{\"expression\": \"sum(w**1.5)\", \"parameters\": {\"w\": \"rand(100, 100)\"}, \"optimizer\": {\"learningRate\": 0}, \"steps\": 300000}";
        try (Socket client = new Socket(home.getHost(), home.getPort())) {
            client.getOutputStream()
                    .write(("POST /api/v1/train HTTP/1.1\r\nHost: " + home.getAuthority()
                                    + "\r\nContent-Type: application/json\r\nContent-Length: " + minutes.length()
                                    + "\r\n\r\n" + minutes)
                            .getBytes(UTF_8));
            awaitLongJobs(1);
            assertThat(post("train", HALVING).statusCode()).isEqualTo(200);
        }
        awaitLongJobs(0);
    }

    private static void awaitLongJobs(int count) throws InterruptedException {
        while (!RestAssured.get("/q/metrics").asString().contains("stepgrad_lane_jobs{lane=\"long\"} " + count)) {
            Thread.sleep(50);
        }
    }
}
