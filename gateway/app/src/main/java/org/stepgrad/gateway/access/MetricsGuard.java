package org.stepgrad.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.stepgrad.http.RouteOrder;
import org.stepgrad.spi.Refusal;

/** Keeps metrics, and whatever else an extension serves under /q, for operators and the holder of the metrics token. */
@Singleton
final class MetricsGuard {
    private static final Pattern OPEN = Pattern.compile("/q/(?:health|openapi|swagger-ui)(?:[/.].*)?");
    private static final int SHORTEST_TOKEN = 16;

    void register(@Observes Router router, Config config) {
        Optional<String> token =
                config.getOptionalValue("stepgrad.metrics-token", String.class).map(String::strip);
        if (token.filter(text -> text.length() < SHORTEST_TOKEN).isPresent()) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "STEPGRAD_METRICS_TOKEN must have at least " + SHORTEST_TOKEN + " characters.");
        }
        router.route("/q/*").order(RouteOrder.ACCESS + 1).handler(context -> {
            if (OPEN.matcher(context.normalizedPath()).matches()
                    || Caller.of(context).role() == Role.OPERATOR
                    || token.filter(text -> holds(context, text)).isPresent()) {
                context.next();
            } else {
                Gate.turnAway(context, Guard.refusal(context, Role.OPERATOR));
            }
        });
    }

    private static boolean holds(RoutingContext context, String token) {
        return MessageDigest.isEqual(
                requireNonNullElse(Gate.bearerToken(context.request()), "").getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
