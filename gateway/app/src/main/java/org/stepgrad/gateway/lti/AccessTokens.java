package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The tokens that a platform's services want, each kept until shortly before it expires. */
@Singleton
final class AccessTokens {
    private static final int MARGIN_SECONDS = 60;
    private static final int USUAL_SECONDS = 3600;

    private record Purpose(Registration registration, String scope) {}

    private record Token(String value, Instant end) {}

    private final PlatformClient client;
    private final ToolKeys keys;
    private final Cache<Purpose, Token> tokens =
            Caffeine.newBuilder().maximumSize(2000).build();

    AccessTokens(PlatformClient client, ToolKeys keys) {
        this.client = client;
        this.keys = keys;
    }

    /**
     * Makes a call with a token, and once more with a new one if the platform no longer knows it.
     *
     * @throws Refusal if the platform gives no token
     */
    PlatformClient.Reply call(Registration registration, String scope, Function<String, PlatformClient.Reply> call) {
        Purpose purpose = new Purpose(registration, scope);
        Token kept = tokens.getIfPresent(purpose);
        PlatformClient.Reply reply =
                call.apply(kept != null && kept.end.isAfter(Instant.now()) ? kept.value : fetch(purpose));
        return reply.status == 401 ? call.apply(fetch(purpose)) : reply;
    }

    private String fetch(Purpose purpose) {
        Platform platform = purpose.registration.platform();
        String form = Forms.write(Map.of(
                "grant_type",
                "client_credentials",
                "client_assertion_type",
                "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                "client_assertion",
                keys.sign(platform.clientId(), platform.tokenUrl(), Map.of("sub", platform.clientId())),
                "scope",
                purpose.scope));
        PlatformClient.Reply reply = client.post(
                "The LMS's token service",
                platform.tokenUrl(),
                null,
                MediaType.APPLICATION_FORM_URLENCODED,
                form.getBytes(UTF_8));
        if (reply.status / 100 == 4 && reply.text().contains("invalid_scope")) {
            throw new Refusal(
                    Problem.FORBIDDEN,
                    reply.summary()
                            + " The LMS's administrator must allow the tool to use the Assignment and Grade Services.");
        }
        if (!reply.succeeded() && reply.status != 429 && reply.status < 502) {
            throw new Refusal(
                    Problem.UNAVAILABLE,
                    reply.summary()
                            + " The LMS must be able to fetch Stepgrad's /lti/jwks, and its clock must not be behind Stepgrad's. Moodle blocks private hosts and unusual ports under Security, HTTP security.");
        }
        JsonNode granted = reply.json();
        String token = granted.path("access_token").asText("");
        if (token.isEmpty()) {
            throw new Refusal(Problem.UNAVAILABLE, "The LMS's token service gave no access_token.");
        }
        tokens.put(
                purpose,
                new Token(
                        token,
                        Instant.now()
                                .plusSeconds((long) granted.path("expires_in").asInt(USUAL_SECONDS) - MARGIN_SECONDS)));
        return token;
    }
}
