package org.stepgrad.harness.lms;

import static org.stepgrad.harness.lms.Wire.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import java.net.URI;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A tool as the platform has it registered. */
public final class Tool {
    private final String clientId = UUID.randomUUID().toString();
    private final Set<String> usedIds = ConcurrentHashMap.newKeySet();
    private final JsonNode description;
    private final Supplier<String> keySet;

    Tool(JsonNode description, Supplier<String> keySet) {
        this.description = description;
        this.keySet = keySet;
    }

    /** Takes a dynamic registration that both Moodle and Canvas would take. */
    static Tool registered(JsonNode given) {
        JsonNode tool = given.path(Wire.SPEC + "lti-tool-configuration");
        require(given.path("application_type").asText().equals("web"), "application_type");
        require(
                given.path("token_endpoint_auth_method").asText().equals("private_key_jwt"),
                "token_endpoint_auth_method");
        require(texts(given.path("response_types")).contains("id_token"), "response_types");
        require(texts(given.path("grant_types")).containsAll(List.of("implicit", "client_credentials")), "grant_types");
        require(!texts(given.path("redirect_uris")).isEmpty(), "redirect_uris");
        Stream.of("client_name", "initiate_login_uri", "jwks_uri", "scope")
                .forEach(name -> require(given.path(name).isTextual(), name));
        require(
                tool.path("domain")
                        .asText()
                        .equals(URI.create(tool.path("target_link_uri").asText())
                                .getAuthority()),
                "the domain is not that of target_link_uri, with its port");
        require(tool.path("claims").isArray(), "claims");
        require(
                tool.path("messages")
                        .valueStream()
                        .anyMatch(message -> message.path("type").asText().equals("LtiDeepLinkingRequest")),
                "messages");
        return new Tool(
                given,
                () -> Wire.send("GET", given.path("jwks_uri").asText(), "").body());
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    public String clientId() {
        return clientId;
    }

    /** What the tool said of itself. */
    public JsonNode description() {
        return description;
    }

    public String loginUrl() {
        return description.path("initiate_login_uri").asText();
    }

    public String launchUrl() {
        return description.path("redirect_uris").path(0).asText();
    }

    /** The claims of a message from the tool. Its key set is fetched now, while the tool waits for its own request. */
    JsonNode verified(String message, String audience, String uniqueClaim) {
        try {
            JWSObject signed = JWSObject.parse(message);
            require(
                    signed.getHeader().getAlgorithm().equals(JWSAlgorithm.RS256)
                            && signed.getHeader().getKeyID() != null,
                    "alg or kid");
            JWKSet keys = JWKSet.parse(keySet.get());
            require(
                    keys.getKeys().stream()
                            .allMatch(key -> !key.isPrivate()
                                    && key.getAlgorithm() != null
                                    && KeyUse.SIGNATURE.equals(key.getKeyUse())),
                    "a published key is private, or has no alg or use");
            require(
                    keys.getKeyByKeyId(signed.getHeader().getKeyID()) instanceof RSAKey key
                            && signed.verify(new RSASSAVerifier(key)),
                    "signature");
            JsonNode claims = Wire.json(signed.getPayload().toString());
            long now = Instant.now().getEpochSecond();
            require(claims.path("iss").asText().equals(clientId), "iss");
            require(claims.path("aud").asText().equals(audience), "aud");
            // This platform's clock is three seconds slow, and it allows no skew.
            require(claims.path("iat").asLong() <= now - 3 && claims.path("iat").asLong() > now - 300, "iat");
            require(claims.path("exp").asLong() > now, "exp");
            require(
                    claims.hasNonNull(uniqueClaim)
                            && usedIds.add(claims.path(uniqueClaim).asText()),
                    uniqueClaim);
            return claims;
        } catch (ParseException | JOSEException e) {
            throw new Wire.Rejection(400, "not a JWT, or not a key set");
        }
    }
}
