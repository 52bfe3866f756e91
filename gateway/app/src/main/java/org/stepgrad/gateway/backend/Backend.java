package org.stepgrad.gateway.backend;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.failsafe.CircuitBreaker;
import dev.failsafe.CircuitBreakerOpenException;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jboss.logging.Logger;
import org.stepgrad.gateway.backend.ServiceClient.Reply;
import org.stepgrad.http.Problem;
import org.stepgrad.http.RequestIds;
import org.stepgrad.http.ServiceToken;
import org.stepgrad.json.Json;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/**
 * One of the two services, behind timeouts, retries and a circuit breaker. Its methods wait for the reply. Probes tell a
 * busy service from a frozen one, and they alone close the breaker, so no caller waits on a service that is known to be down.
 */
final class Backend {
    private static final Logger LOG = Logger.getLogger(Backend.class);
    // Silence is counted in looks and not by the clock, so that a pause of the gateway's own is not held against a
    // service.
    private static final int SILENT_LOOKS = 5;
    private static final long PROBE_INTERVAL_MILLIS = 500;

    /** No usable reply came. A problem reply is a usable one: it shows that the service is alive. */
    private static final class NoReply extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final boolean worthRetrying;

        NoReply(String reason, boolean worthRetrying) {
            super(reason, null, false, false);
            this.worthRetrying = worthRetrying;
        }
    }

    private final String name;
    private final String probePath;
    private final BackendLimits limits;
    private final ServiceClient client;
    private final CircuitBreaker<byte[]> breaker;
    private final FailsafeExecutor<byte[]> guarded;
    private CompletableFuture<Optional<String>> probe = CompletableFuture.completedFuture(Optional.empty());

    /** @param probePath what the service answers at once, however busy it is */
    Backend(
            String name,
            String url,
            String probePath,
            Optional<String> authorization,
            BackendLimits limits,
            Vertx vertx) {
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The " + name + " service's URL must look like http://127.0.0.1:8081, not " + Refusal.quoted(url)
                            + ".");
        }
        this.name = name;
        this.probePath = probePath;
        this.limits = limits;
        this.client = new ServiceClient(url, authorization, limits.connectTimeoutMillis(), vertx);
        this.breaker = CircuitBreaker.<byte[]>builder()
                .handle(NoReply.class)
                .withFailureThreshold(limits.failuresToOpen())
                .withDelay(Duration.ofDays(365))
                .onClose(event -> LOG.infof("The %s service answers again", name))
                .build();
        RetryPolicy<byte[]> retries = RetryPolicy.<byte[]>builder()
                .handleIf(failure -> failure instanceof NoReply none && none.worthRetrying)
                .withMaxAttempts(limits.attempts())
                .withBackoff(Duration.ofMillis(20), Duration.ofMillis(500))
                .build();
        this.guarded = Failsafe.with(breaker).compose(retries);
        vertx.setPeriodic(PROBE_INTERVAL_MILLIS, tick -> {
            if (breaker.isOpen()) {
                startProbe();
            }
        });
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

    /** Why the service cannot be used just now, if it cannot. */
    synchronized CompletableFuture<Optional<String>> trouble() {
        startProbe();
        return probe;
    }

    private synchronized void startProbe() {
        if (probe.isDone()) {
            probe = client.send(HttpMethod.GET, probePath, MultiMap.caseInsensitiveMultiMap(), new byte[0])
                    .orTimeout(limits.silenceMillis(), MILLISECONDS)
                    .handle((reply, failure) -> {
                        if (failure != null || reply.status() / 100 != 2) {
                            NoReply none = failure != null ? unreachable(failure) : unusable(reply);
                            return Optional.of("at " + client + " " + none.getMessage());
                        }
                        if (breaker.isOpen()) {
                            breaker.close();
                        }
                        return Optional.empty();
                    });
        }
    }

    private byte[] call(HttpMethod method, String path, byte[] json, long timeoutMillis) {
        try {
            return guarded.get(
                    () -> bodyOf(await(client.send(method, path, RequestIds.toPassOn(), json), timeoutMillis)));
        } catch (NoReply e) {
            LOG.warnf(
                    "Request %s: the %s service at %s %s",
                    RequestIds.toPassOn().get(RequestIds.HEADER), name, client, e.getMessage());
            throw unavailable();
        } catch (CircuitBreakerOpenException e) {
            throw unavailable();
        }
    }

    private Reply await(CompletableFuture<Reply> reply, long timeoutMillis) {
        long lookMillis = Math.max(1, limits.silenceMillis() / SILENT_LOOKS);
        long heard = client.replies();
        int silentLooks = 0;
        try {
            for (long left = timeoutMillis; left > 0; left -= lookMillis) {
                try {
                    return reply.get(Math.min(left, lookMillis), MILLISECONDS);
                } catch (TimeoutException stillWaiting) {
                    long latest = client.replies();
                    silentLooks = latest == heard ? silentLooks + 1 : 0;
                    heard = latest;
                }
                if (silentLooks == SILENT_LOOKS) {
                    breaker.open();
                    throw new NoReply("has answered nothing for " + limits.silenceMillis() + " ms", false);
                }
                startProbe();
            }
            throw new NoReply("did not answer within " + timeoutMillis + " ms", false);
        } catch (ExecutionException e) {
            throw unreachable(requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable();
        } finally {
            reply.cancel(false);
        }
    }

    private static byte[] bodyOf(Reply reply) {
        if (reply.status() / 100 == 2) {
            return reply.body();
        }
        if (reply.status() != 401 && reply.contentType().startsWith(Problem.MEDIA_TYPE)) {
            Problem problem = Json.read(reply.body(), Problem.class);
            if (!problem.code().equals(Problem.NOT_FOUND)) {
                throw problem.refusal();
            }
        }
        throw unusable(reply);
    }

    /** A proxy answers for a service that is restarting, or the URL names something else. */
    private static NoReply unusable(Reply reply) {
        return reply.status() == 401
                ? new NoReply("refuses the gateway's " + Settings.variable(ServiceToken.SETTING), false)
                : new NoReply("answered with status " + reply.status(), reply.status() >= 500);
    }

    private static NoReply unreachable(Throwable cause) {
        return new NoReply("cannot be reached (" + requireNonNullElse(cause.getMessage(), "no reply") + ")", true);
    }

    private Refusal unavailable() {
        return new Refusal(Problem.UNAVAILABLE, "The " + name + " service is not available. Try again shortly.");
    }
}
