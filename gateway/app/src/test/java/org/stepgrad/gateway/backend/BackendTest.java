package org.stepgrad.gateway.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The client against a stand-in service on loopback. */
class BackendTest {
    private static final long PATIENT = 120_000;

    private final Vertx vertx = Vertx.vertx();
    private final AtomicInteger requests = new AtomicInteger();

    @AfterEach
    void close() {
        vertx.close();
    }

    private Backend backend(Handler<HttpServerRequest> service) {
        HttpServer server = vertx.createHttpServer()
                .requestHandler(request -> {
                    requests.incrementAndGet();
                    service.handle(request);
                })
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        BackendLimits limits = new BackendLimits((int) PATIENT, PATIENT, PATIENT, PATIENT, 3, 2, PATIENT);
        return new Backend("engine", "http://127.0.0.1:" + server.actualPort() + "/", Optional.empty(), limits, vertx);
    }

    private static String codeOf(Backend backend, long timeoutMillis) {
        return catchThrowableOfType(Refusal.class, () -> backend.post("/call", new byte[0], timeoutMillis))
                .code();
    }

    @Test
    void aBrokenConnectionIsTriedAgain() {
        Backend backend = backend(request -> {
            if (requests.get() < 3) {
                request.connection().close();
            } else {
                request.response().end("at last");
            }
        });

        assertThat(backend.get("/call")).asString(UTF_8).isEqualTo("at last");
    }

    @Test
    void aProblemReplyKeepsItsCodeAndIsNeitherRepeatedNorHeldAgainstTheService() {
        Backend backend =
                backend(request -> Problem.of("renderer_failed", "It threw.").send(request.response()));

        assertThat(IntStream.range(0, 5).mapToObj(call -> codeOf(backend, PATIENT)))
                .containsOnly("renderer_failed");
        assertThat(requests).hasValue(5);
    }

    @Test
    void aServiceThatHangsIsGivenUpOnAndItsConnectionClosed() {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        Backend backend = backend(request -> request.connection().closeHandler(none -> closed.complete(true)));

        assertThat(codeOf(backend, 2000)).isEqualTo("unavailable");
        await().atMost(Duration.ofMillis(PATIENT)).until(() -> requests.get() == 0 || closed.isDone());
        assertThat(requests.get()).isLessThan(2);
    }

    @Test
    void aFailingServiceIsLeftAloneUntilAProbeFindsItWell() {
        AtomicInteger status = new AtomicInteger(502);
        Backend backend = backend(
                request -> request.response().setStatusCode(status.get()).end("well"));

        assertThat(IntStream.range(0, 10).mapToObj(call -> codeOf(backend, PATIENT)))
                .containsOnly("unavailable");
        assertThat(requests).as("two calls of three attempts").hasValue(6);
        status.set(200);
        assertThat(backend.trouble("/ping")).isEmpty();
        assertThat(backend.get("/call")).asString(UTF_8).isEqualTo("well");
    }

    @Test
    void aRefusedTokenIsTheOperatorsProblemAndNotTheCallers() {
        Backend backend =
                backend(request -> Problem.of(Problem.UNAUTHORIZED, "No.").send(request.response()));

        assertThat(codeOf(backend, PATIENT)).isEqualTo("unavailable");
        assertThat(backend.trouble("/ping")).get().asString().contains("STEPGRAD_SERVICE_TOKEN");
    }
}
