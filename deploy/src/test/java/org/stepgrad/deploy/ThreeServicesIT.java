package org.stepgrad.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.harness.Launcher;
import org.stepgrad.harness.Server;
import org.stepgrad.harness.TestPlugins;

/** The packaged gateway in front of the two packaged services, beside the same gateway in one process. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ThreeServicesIT {
    private static final String TOKEN = "a-token-for-this-test";
    private static final String REQUEST =
            "{\"expression\": \"softmax(W @ x + θ)[1] / 3\", \"inputs\": {\"x\": [0.1, -0.0], \"W\": \"[1 2; 3 4]\", \"θ\": 1e-7}, \"learningRate\": 0.1, \"check\": true}";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    static Path plugins;

    private static Server engine;
    private static Server render;
    private static Server three;
    private static Server one;

    @BeforeAll
    static void start() throws IOException {
        TestPlugins.writeTo(plugins);
        Launcher launcher = Launcher.packaged()
                .with("STEPGRAD_SERVICE_TOKEN", TOKEN)
                .with("STEPGRAD_PLUGIN_LIMITS_TIMEOUT_MILLIS", "5000")
                .with("STEPGRAD_PLUGIN_LIMITS_OUTPUT_BYTES", "100000")
                .with("STEPGRAD_BACKENDS_INSTANT_TIMEOUT_MILLIS", "60000")
                .with("STEPGRAD_LIMITS_TRAINING_WORK", "1000000000000000")
                .with("STEPGRAD_BACKENDS_SILENCE_MILLIS", "60000")
                .with("QUARKUS_HTTP_ACCESS_LOG_ENABLED", "true");
        engine = launcher.start("engine-service");
        render = launcher.start("render-service", "--plugins", plugins.toString())
                .awaitReady();
        three = launcher.start("serve", "--engine-url", engine.url(), "--render-url", render.url());
        one = launcher.start("serve", "--plugins", plugins.toString());
        Stream.of(engine, three, one).forEach(Server::awaitReady);
    }

    @AfterAll
    static void stop() {
        Stream.of(engine, render, three, one).filter(Objects::nonNull).forEach(Server::close);
    }

    private static HttpResponse<String> alike(Function<Server, HttpResponse<String>> call) {
        HttpResponse<String> expected = call.apply(one);
        HttpResponse<String> actual = call.apply(three);
        assertThat(actual.body()).isEqualTo(expected.body());
        assertThat(actual.statusCode()).isEqualTo(expected.statusCode());
        for (String header : List.of("Content-Type", "ETag", "Content-Security-Policy", "Retry-After")) {
            assertThat(actual.headers().allValues(header))
                    .isEqualTo(expected.headers().allValues(header));
        }
        return actual;
    }

    private static HttpResponse<String> postAlike(String path, String json) {
        return alike(server -> server.post("/api/v1/" + path, json));
    }

    @ParameterizedTest
    @ValueSource(strings = {"train", "train/html", "train/text", "train/steps/2"})
    void trainingIsByteEqual(String path) {
        String run = """
                {"expression": "cross_entropy(relu(X @ W) @ V, t)", "steps": 3, "batchSize": 100, "values": true,
                 "inputs": {"X": {"dataset": "iris", "field": "features", "columns": [3, 4]},
                            "t": {"dataset": "iris", "field": "labels"}},
                 "parameters": {"W": {"shape": [2, 4]}, "V": {"shape": [4, 3]}}, "optimizer": {"name": "adam"}}
                """;

        assertThat(postAlike(path, run).statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "mermaid", "html", "svg", "latex", "numpy", "good", "folder"})
    void renderingsAreByteEqual(String renderer) {
        HttpResponse<String> direct = postAlike("explain/" + renderer + "?notation=code", REQUEST);

        assertThat(direct.statusCode()).isEqualTo(200);
        assertThat(postAlike(
                                "render/" + renderer + "?notation=code",
                                postAlike("explain", REQUEST).body())
                        .body())
                .isEqualTo(direct.body());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "renderers",
                "operations",
                "schemas/computation",
                "explain/svg?expression=log(x)&inputs=x%3D0",
                "explain?expression=x"
            })
    void getRepliesAreByteEqual(String path) {
        assertThat(alike(server -> server.get("/api/v1/" + path)).body()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            replay            | {"expression": "p = a*b; L = p*(p + a)", "inputs": {"b": 3, "a": 2}, "order": ["p", "L"]}
            exercises/variant | {"exercise": {"expression": "x*y", "inputs": {"x": {"min": 1, "max": 9, "step": 1}, "y": 2}}, "variantSeed": 7}
            exercises/grade   | {"exercise": {"expression": "x*x", "inputs": {"x": 3}}, "variantSeed": 7, "answers": {"adjoint:x": "3"}}
            """)
    void theEnginesOtherCallsAreByteEqual(String path, String json) {
        HttpResponse<String> reply = postAlike(path, json);

        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    }

    @Test
    void largeDocumentsAreByteEqual() {
        assertThat(postAlike("explain", "{\"expression\": \"sum(W @ W)\", \"inputs\": \"W=rand(120, 120)\"}")
                        .statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            explain/text              | {"expression": "W @ x", "inputs": "W=[1 2 3; 4 5 6], x=[1, 2]"} | 400 | shape_mismatch
            explain                   | {"expression": "sinn(x) + z"}               | 400 | unknown_
            explain                   | {"expression": "zeros(99999, 99999)"}       | 413 | limit_exceeded
            explain/pdf               | {"expression": "("}                         | 404 | unknown_renderer
            explain/good?greeting=a+b | {"expression": "x*x", "inputs": "x=1"}      | 400 | not 'a b'
            render/text               | {"schemaVersion": "3.0"}                    | 400 | unsupported_version
            explain/throws            | {"expression": "x*x", "inputs": "x=1"}      | 502 | The renderer throws threw
            explain/lacks             | {"expression": "x*x", "inputs": "x=1"}      | 502 | The renderer lacks lacks the class
            explain/floods            | {"expression": "x*x", "inputs": "x=1"}      | 502 | The renderer floods wrote more
            """)
    void errorsKeepTheirStatusAndBytesAcrossTheWire(String path, String json, int status, String mention) {
        HttpResponse<String> problem = postAlike(path, json);

        assertThat(problem.body()).contains(mention);
        assertThat(problem.statusCode()).isEqualTo(status);
    }

    @Test
    void unusablePluginsAreReportedByFileName() {
        assertThat(List.of(one.log(), render.log()))
                .allSatisfy(log -> assertThat(log)
                        .contains(
                                "corrupt.jar", "empty.jar", "repeat.jar", "future.jar", "stillborn.jar", "forges.jar"));
    }

    @Test
    void aPluginThatHangsIsTakenOutOfServiceAndStarvesNobody() {
        List<CompletableFuture<HttpResponse<String>>> stuck = IntStream.range(0, 40)
                .mapToObj(caller -> CompletableFuture.supplyAsync(
                        () -> (caller % 2 == 0 ? one : three).post("/api/v1/explain/hangs", REQUEST),
                        work -> new Thread(work).start()))
                .toList();

        assertThat(postAlike("explain/good", REQUEST).statusCode()).isEqualTo(200);
        assertThat(postAlike("explain/svg", REQUEST).statusCode()).isEqualTo(200);
        assertThat(stuck)
                .extracting(reply -> reply.join().statusCode())
                .contains(504)
                .isSubsetOf(503, 504);
        assertThat(postAlike("explain/hangs", REQUEST).body()).contains("renderer_suspended", "hangs");
    }

    @Test
    void aTrainingRunStopsInTheEngineWhenItsClientLeaves() throws IOException {
        // Left alone, this would run for hours.
        String run = """
                {"expression": "sum(tanh(W @ W))", "parameters": {"W": {"shape": [300, 300]}}, "steps": 900000}""";
        Callable<String> metrics = () ->
                engine.get("/q/metrics", "Authorization", "Bearer " + TOKEN).body();
        try (Socket client = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(three.url()).getPort())) {
            client.getOutputStream()
                    .write(("POST /api/v1/train HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                                    + "Content-Length: " + run.length() + "\r\n\r\n" + run)
                            .getBytes(UTF_8));
            await().atMost(PATIENCE).until(metrics, text -> text.contains("stepgrad_lane_jobs{lane=\"long\"} 1"));
        }

        await().atMost(PATIENCE).until(metrics, text -> text.contains("stepgrad_lane_jobs{lane=\"long\"} 0"));
    }

    @Test
    void theServicesAnswerOnlyWithTheToken() {
        assertThat(engine.post("/internal/calls/explain", REQUEST).statusCode()).isEqualTo(401);
        assertThat(render.get("/internal/renderers", "Authorization", "Bearer wrong")
                        .statusCode())
                .isEqualTo(401);
        assertThat(render.get("/q/metrics").statusCode()).isEqualTo(401);
        assertThat(render.get("/internal/renderers", "Authorization", "Bearer " + TOKEN)
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aRequestsIdAndTraceReachBothServices() {
        String trace = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

        three.post("/api/v1/explain/text", REQUEST, "X-Request-Id", "follow-me", "traceparent", trace);

        await().atMost(PATIENCE)
                .until(() -> Stream.of(three, engine, render)
                        .allMatch(server -> server.log().contains("id=follow-me traceparent=" + trace)));
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void withTheEngineDeadStoredDocumentsStillRenderAndServiceResumesByItself() {
        String document = postAlike("explain", REQUEST).body();
        engine.kill();

        assertUnavailable("engine");
        assertThat(postAlike("render/text", document).statusCode()).isEqualTo(200);
        assertResumesAfterRestartOf(engine);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void withTheRenderServiceDeadDocumentsAreStillMadeAndServiceResumesByItself() {
        render.kill();

        assertUnavailable("render");
        assertThat(postAlike("explain", REQUEST).statusCode()).isEqualTo(200);
        assertResumesAfterRestartOf(render);
    }

    private static void assertUnavailable(String service) {
        for (int call = 0; call < 6; call++) {
            HttpResponse<String> reply = three.post("/api/v1/explain/text", REQUEST);
            assertThat(reply.statusCode()).isEqualTo(503);
            assertThat(reply.headers().firstValue("Retry-After")).isPresent();
            assertThat(reply.body()).contains("The " + service + " service is not available");
        }
        assertThat(three.get("/q/health/ready").body()).contains("\"" + service + "\": \"DOWN\"");
        assertThat(three.get("/q/health/live").statusCode()).isEqualTo(200);
    }

    private static void assertResumesAfterRestartOf(Server service) {
        service.restart().awaitReady();
        await().atMost(PATIENCE)
                .until(() -> three.post("/api/v1/explain/text", REQUEST).statusCode() == 200);
        assertThat(three.get("/q/health/ready").statusCode()).isEqualTo(200);
    }
}
