package org.stepgrad.gateway.backend;

import dev.failsafe.CircuitBreaker;
import dev.failsafe.CircuitBreakerOpenException;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jboss.logging.Logger;
import org.stepgrad.http.Problem;
import org.stepgrad.http.RequestIds;
import org.stepgrad.http.ServiceToken;
import org.stepgrad.json.Json;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** One of the two services, behind timeouts, retries and a circuit breaker. Its methods wait for the reply. */
final class Backend {
    private static final Logger LOG = Logger.getLogger(Backend.class);
    // More than all lanes have threads, so that no call waits for a connection behind a slow one.
    private static final int MOST_CONNECTIONS = 512;

    /** No usable reply came. A problem reply is a usable one: it shows that the service is alive. */
    private static final class NoReply extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final boolean worthRetrying;

        NoReply(String reason, boolean worthRetrying) {
            super(reason, null, false, false);
            this.worthRetrying = worthRetrying;
        }
    }

    private record Reply(int status, String contentType, Buffer body) {}

    private final String name;
    private final String url;
    private final Optional<String> authorization;
    private final BackendLimits limits;
    private final HttpClient client;
    private final CircuitBreaker<byte[]> breaker;
    private final FailsafeExecutor<byte[]> guarded;

    Backend(String name, String url, Optional<String> authorization, BackendLimits limits, Vertx vertx) {
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The " + name + " service's URL must look like http://127.0.0.1:8081, not " + Refusal.quoted(url)
                            + ".");
        }
        this.name = name;
        this.url = url.replaceFirst("/+$", "");
        this.authorization = authorization;
        this.limits = limits;
        this.client = vertx.createHttpClient(
                new HttpClientOptions().setConnectTimeout(limits.connectTimeoutMillis()),
                new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS));
        this.breaker = CircuitBreaker.<byte[]>builder()
                .handle(NoReply.class)
                .withFailureThreshold(limits.failuresToOpen())
                .withSuccessThreshold(1)
                .withDelay(Duration.ofMillis(limits.openMillis()))
                .onClose(event -> LOG.infof("The %s service answers again", name))
                .build();
        RetryPolicy<byte[]> retries = RetryPolicy.<byte[]>builder()
                .handleIf(failure -> failure instanceof NoReply none && none.worthRetrying)
                .withMaxAttempts(limits.attempts())
                .withBackoff(Duration.ofMillis(20), Duration.ofMillis(500))
                .build();
        this.guarded = Failsafe.with(breaker).compose(retries);
    }

    String name() {
        return name;
    }

    BackendLimits limits() {
        return limits;
    }

    byte[] get(String path) {
        return call(HttpMethod.GET, path, new byte[0], limits.instantTimeoutMillis());
    }

    byte[] post(String path, byte[] json, long timeoutMillis) {
        return call(HttpMethod.POST, path, json, timeoutMillis);
    }

    /** Why the service cannot be used just now, if it cannot. This asks even while the breaker is open. */
    Optional<String> trouble(String probePath) {
        try {
            exchange(HttpMethod.GET, probePath, new byte[0], limits.instantTimeoutMillis());
            breaker.close();
            return Optional.empty();
        } catch (NoReply | Refusal e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private byte[] call(HttpMethod method, String path, byte[] json, long timeoutMillis) {
        try {
            return guarded.get(() -> exchange(method, path, json, timeoutMillis));
        } catch (NoReply e) {
            LOG.warnf(
                    "Request %s: the %s service at %s %s",
                    RequestIds.toPassOn().get(RequestIds.HEADER), name, url, e.getMessage());
            throw unavailable();
        } catch (CircuitBreakerOpenException e) {
            throw unavailable();
        }
    }

    private Refusal unavailable() {
        return new Refusal(Problem.UNAVAILABLE, "The " + name + " service is not available. Try again shortly.");
    }

    private byte[] exchange(HttpMethod method, String path, byte[] json, long timeoutMillis) {
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setAbsoluteURI(url + path)
                .setHeaders(RequestIds.toPassOn())
                .putHeader("Content-Type", MediaType.APPLICATION_JSON);
        authorization.ifPresent(header -> options.putHeader("Authorization", header));
        Reply reply = await(client.request(options), json, timeoutMillis);
        if (reply.status / 100 == 2) {
            return reply.body.getBytes();
        }
        if (reply.status == 401) {
            throw new NoReply("refuses the gateway's " + Settings.variable(ServiceToken.SETTING), false);
        }
        if (reply.contentType.startsWith(Problem.MEDIA_TYPE)) {
            Problem problem = Json.read(reply.body.getBytes(), Problem.class);
            if (!problem.code().equals(Problem.NOT_FOUND)) {
                throw problem.refusal();
            }
        }
        // A proxy answers for a service that is restarting, or the URL names something else.
        throw new NoReply("answered with status " + reply.status, reply.status >= 500);
    }

    private Reply await(Future<HttpClientRequest> opened, byte[] json, long timeoutMillis) {
        Future<Reply> reply = opened.compose(request -> request.send(Buffer.buffer(json))
                .compose(response -> response.body()
                        .map(body -> new Reply(
                                response.statusCode(), String.valueOf(response.getHeader("Content-Type")), body))));
        try {
            return reply.toCompletionStage().toCompletableFuture().get(timeoutMillis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new NoReply(
                    "cannot be reached ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage() + ")",
                    true);
        } catch (TimeoutException e) {
            // Closing the connection also stops the service's work.
            opened.onSuccess(HttpClientRequest::reset);
            throw new NoReply("did not answer within " + timeoutMillis + " ms", false);
        } catch (InterruptedException e) {
            opened.onSuccess(HttpClientRequest::reset);
            Thread.currentThread().interrupt();
            throw unavailable();
        }
    }
}
