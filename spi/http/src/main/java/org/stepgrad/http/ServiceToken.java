package org.stepgrad.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.config.Config;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** Has the engine and render services answer only callers that hold the shared token. Health stays open, for probes. */
@Singleton
public final class ServiceToken {
    public static final String SETTING = "stepgrad.service-token";

    private static final int SHORTEST = 16;

    /** The Authorization header that goes with the configured token. */
    public static Optional<String> authorization(Config config) {
        return config.getOptionalValue(SETTING, String.class).map(token -> "Bearer " + token.strip());
    }

    void register(@Observes Router router, Config config) {
        if (!config.getOptionalValue("stepgrad.backend", Boolean.class).orElse(false)) {
            return;
        }
        requireWhenExposed(
                config.getValue("quarkus.http.host", String.class),
                config.getOptionalValue(SETTING, String.class).orElse(""));
        authorization(config)
                .map(header -> header.getBytes(UTF_8))
                .ifPresent(expected ->
                        router.route().order(RouteOrder.ACCESS).handler(context -> check(context, expected)));
    }

    static void requireWhenExposed(String host, String token) {
        if (token.strip().length() < SHORTEST && !isLoopback(host)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "To listen on " + host + ", this service needs a token. Set " + Settings.variable(SETTING)
                            + " to the same secret of at least " + SHORTEST + " characters here and on the gateway.");
        }
    }

    /** Whether only this machine can reach an address. */
    public static boolean isLoopback(String host) {
        try {
            return InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException e) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The host " + Refusal.quoted(host) + " has no address.");
        }
    }

    private static void check(RoutingContext context, byte[] expected) {
        String given = Objects.requireNonNullElse(context.request().getHeader(HttpHeaders.AUTHORIZATION), "");
        if (MessageDigest.isEqual(given.getBytes(UTF_8), expected)
                || context.normalizedPath().startsWith("/q/health")) {
            context.next();
        } else {
            context.request().resume();
            Problem.of(Problem.UNAUTHORIZED, "This service needs the shared token.")
                    .send(context.response().putHeader("WWW-Authenticate", "Bearer"));
        }
    }
}
