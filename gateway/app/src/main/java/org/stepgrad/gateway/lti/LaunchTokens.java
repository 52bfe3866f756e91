package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObject;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import jakarta.inject.Singleton;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Checks that an id token comes from the registered platform, is meant for this tool, and answers this login now. */
@Singleton
final class LaunchTokens {
    private static final int SKEW_SECONDS = 60;

    private final PlatformKeys keys;

    LaunchTokens(PlatformKeys keys) {
        this.keys = keys;
    }

    /** The token's claims. */
    JsonNode verify(Registration registration, String token, String nonce) {
        JsonNode claims = signed(registration, token);
        Platform platform = registration.platform();
        String issuer = claims.path("iss").asText("");
        if (!Platform.spelling(issuer).equals(platform.issuer())) {
            throw refused("The launch's issuer is " + Refusal.quoted(issuer) + ", and the registration's is "
                    + Refusal.quoted(platform.issuer()) + ".");
        }
        checkAudience(claims, platform.clientId());
        checkTimes(claims);
        if (!nonce.equals(claims.path("nonce").textValue())) {
            throw refused(
                    "The launch's nonce is not the one that its login was given. Open the activity again from its course.");
        }
        return claims;
    }

    private JsonNode signed(Registration registration, String token) {
        try {
            JOSEObject parsed = JOSEObject.parse(token);
            if (!(parsed instanceof JWSObject message)
                    || !message.getHeader().getAlgorithm().equals(JWSAlgorithm.RS256)) {
                throw refused("The launch must be signed with RS256, and its algorithm is "
                        + Refusal.quoted(parsed.getHeader().getAlgorithm().getName()) + ".");
            }
            String id = message.getHeader().getKeyID();
            if (id == null) {
                throw refused("The launch's header has no 'kid' to name the key that signed it.");
            }
            if (!message.verify(new RSASSAVerifier(keys.key(registration, id)))) {
                throw refused("The launch's signature does not match the LMS's key " + Refusal.quoted(id) + ".");
            }
            return Json.read(message.getPayload().toBytes(), JsonNode.class);
        } catch (ParseException | JOSEException e) {
            throw refused("The launch's id_token is not a signed JWT.");
        }
    }

    private static void checkAudience(JsonNode claims, String clientId) {
        JsonNode given = claims.path("aud");
        List<String> audience = (given.isArray() ? given.valueStream() : Stream.of(given))
                .map(JsonNode::asText)
                .toList();
        if (!audience.contains(clientId)) {
            throw refused("The launch's audience is " + Refusal.quoted(String.join(", ", audience))
                    + ", and the registration's client id is " + Refusal.quoted(clientId) + ".");
        }
        if ((claims.hasNonNull("azp") || audience.size() > 1)
                && !claims.path("azp").asText().equals(clientId)) {
            throw refused(
                    "The launch's authorized party, 'azp', must be the client id " + Refusal.quoted(clientId) + ".");
        }
    }

    private static void checkTimes(JsonNode claims) {
        long now = Instant.now().getEpochSecond();
        double issued = seconds(claims, "iat");
        String advice = " Open the activity again. If this recurs, set the clocks of the LMS and of Stepgrad.";
        if (now - seconds(claims, "exp") > SKEW_SECONDS) {
            throw refused("The launch expired " + Math.round(now - seconds(claims, "exp")) + " s ago." + advice);
        }
        double ahead = Math.max(issued, claims.path("nbf").asDouble()) - now;
        if (ahead > SKEW_SECONDS) {
            throw refused("The launch is dated " + Math.round(ahead) + " s in the future." + advice);
        }
        // No launch is older than its login.
        if (now - issued > Logins.LIFETIME.toSeconds() + SKEW_SECONDS) {
            throw refused("The launch was issued " + Math.round(now - issued) + " s ago." + advice);
        }
    }

    private static double seconds(JsonNode claims, String name) {
        if (!claims.path(name).isNumber()) {
            throw refused("The launch has no '" + name + "' time.");
        }
        return claims.path(name).asDouble();
    }

    private static Refusal refused(String cause) {
        return new Refusal(Problem.FORBIDDEN, cause);
    }
}
