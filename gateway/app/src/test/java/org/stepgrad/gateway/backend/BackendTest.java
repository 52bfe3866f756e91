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
import java.util.concurrent.atomic.AtomicReference;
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

    /** A service that answers its probes, whatever it does with calls. */
    private Backend backend(Handler<HttpServerRequest> calls) {
        return backend(PATIENT, calls, probe -> probe.response().end());
    }

    private Backend backend(long silenceMillis, Handler<HttpServerRequest> calls, Handler<HttpServerRequest> probes) {
        HttpServer server = vertx.createHttpServer()
                .requestHandler(request -> {
                    if (request.path().equals("/probe")) {
                        probes.handle(request);
                    } else {
                        requests.incrementAndGet();
                        calls.handle(request);
                    }
                })
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        BackendLimits limits = new BackendLimits((int) PATIENT, silenceMillis, PATIENT, PATIENT, PATIENT, 3, 2);
        return new Backend(
                "engine", "http://127.0.0.1:" + server.actualPort() + "/", "/probe", Optional.empty(), limits, vertx);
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

        assertThat(codeOf(backend, 300)).isEqualTo("unavailable");
        await().atMost(Duration.ofMillis(PATIENT)).until(() -> requests.get() == 0 || closed.isDone());
        assertThat(requests.get()).isLessThan(2);
    }

    @Test
    void aFailingServiceIsLeftAloneUntilAProbeFindsItWell() {
        AtomicInteger status = new AtomicInteger(502);
        Handler<HttpServerRequest> service =
                request -> request.response().setStatusCode(status.get()).end("well");
        Backend backend = backend(PATIENT, service, service);

        assertThat(IntStream.range(0, 10).mapToObj(call -> codeOf(backend, PATIENT)))
                .containsOnly("unavailable");
        assertThat(requests).as("two calls of three attempts").hasValue(6);
        status.set(200);
        await().atMost(Duration.ofMillis(PATIENT))
                .ignoreException(Refusal.class)
                .until(() -> backend.get("/call").length == 4);
    }

    @Test
    void aFrozenServiceCostsOneShortWaitEvenForALongCall() {
        Backend backend = backend(200, request -> {}, probe -> {});

        assertThat(IntStream.range(0, 5).mapToObj(call -> codeOf(backend, Long.MAX_VALUE)))
                .containsOnly("unavailable");
        assertThat(requests.get()).isLessThan(2);
    }

    @Test
    void aBusyServiceIsWaitedForWhileItAnswersProbes() {
        AtomicReference<HttpServerRequest> call = new AtomicReference<>();
        AtomicInteger probes = new AtomicInteger();
        Backend backend = backend(2000, call::set, probe -> {
            probe.response().end();
            if (probes.incrementAndGet() == 6) {
                call.get().response().end("done");
            }
        });

        assertThat(backend.get("/call")).asString(UTF_8).isEqualTo("done");
    }

    @Test
    void aRefusedTokenIsTheOperatorsProblemAndNotTheCallers() {
        Handler<HttpServerRequest> service =
                request -> Problem.of(Problem.UNAUTHORIZED, "No.").send(request.response());
        Backend backend = backend(PATIENT, service, service);

        assertThat(codeOf(backend, PATIENT)).isEqualTo("unavailable");
        assertThat(backend.trouble().join()).get().asString().contains("STEPGRAD_SERVICE_TOKEN");
    }
}
