package org.stepgrad.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.ParseException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.json.Json;

/**
 * An OpenID Connect provider on loopback that insists on the client's secret, its redirect URI and PKCE. A test chooses
 * who signs in by adding {@code claims} to the authorization request, and gets a bearer token from {@code /mint}. The
 * claim {@code forge} spoils the signature.
 */
public final class TestProvider implements QuarkusTestResourceLifecycleManager {
    private static final String SECRET = "a-client-secret-of-at-least-32-bytes";

    private final Map<String, Map<String, String>> codes = new ConcurrentHashMap<>();
    private HttpServer server;
    private ECKey key;
    private String issuer;
    private String site;

    @Override
    public Map<String, String> start() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            key = newKey();
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            issuer = "http://127.0.0.1:" + server.getAddress().getPort();
            site = "http://localhost:" + free.getLocalPort();
            server.createContext("/", this::answer);
            server.start();
            return Map.of(
                    "quarkus.http.test-port",
                    Integer.toString(free.getLocalPort()),
                    "stepgrad.public-url",
                    site,
                    "stepgrad.oidc.issuer",
                    issuer,
                    "stepgrad.oidc.client-id",
                    "stepgrad",
                    "stepgrad.oidc.client-secret",
                    SECRET);
        } catch (IOException | JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ECKey newKey() throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID("first").generate();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String form = exchange.getRequestMethod().equals("POST")
                ? new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                : exchange.getRequestURI().getRawQuery();
        Map<String, String> given = URLUtils.parseParameters(form).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().get(0)));
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/.well-known/openid-configuration" ->
                    send(
                            exchange,
                            200,
                            Map.of(
                                    "issuer",
                                    issuer,
                                    "authorization_endpoint",
                                    issuer + "/authorize",
                                    "token_endpoint",
                                    issuer + "/token",
                                    "jwks_uri",
                                    issuer + "/keys",
                                    "end_session_endpoint",
                                    issuer + "/logout",
                                    "subject_types_supported",
                                    List.of("public")));
                case "/keys" -> send(exchange, 200, new JWKSet(key).toJSONObject());
                case "/mint" -> send(exchange, 200, Map.of("token", token(given)));
                case "/authorize" -> {
                    String code = Tokens.id();
                    codes.put(code, given);
                    redirect(exchange, given.get("redirect_uri") + "?code=" + code + "&state=" + given.get("state"));
                }
                case "/token" -> redeem(exchange, given);
                case "/logout" -> redirect(exchange, given.get("post_logout_redirect_uri"));
                default -> send(exchange, 404, Map.of());
            }
        } catch (JOSEException | ParseException | GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private void redeem(HttpExchange exchange, Map<String, String> given)
            throws IOException, JOSEException, ParseException, GeneralSecurityException {
        Map<String, String> asked = codes.remove(given.get("code"));
        String challenge = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(MessageDigest.getInstance("SHA-256")
                        .digest(given.get("code_verifier").getBytes(UTF_8)));
        String client = "Basic " + Base64.getEncoder().encodeToString(("stepgrad:" + SECRET).getBytes(UTF_8));
        if (asked != null
                && challenge.equals(asked.get("code_challenge"))
                && client.equals(exchange.getRequestHeaders().getFirst("Authorization"))
                && given.get("redirect_uri").equals(site + "/sign-in/callback")) {
            send(exchange, 200, Map.of("token_type", "Bearer", "access_token", "opaque", "id_token", token(asked)));
        } else {
            send(exchange, 400, Map.of("error", "invalid_grant"));
        }
    }

    private String token(Map<String, String> request) throws JOSEException, ParseException {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> fields = new HashMap<>(Map.of(
                "iss",
                issuer,
                "aud",
                "stepgrad",
                "sub",
                "u1",
                "name",
                "Test Teacher",
                "roles",
                List.of("stepgrad-teacher"),
                "school",
                "default",
                "iat",
                now,
                "exp",
                now + 3600));
        fields.put("nonce", request.get("nonce"));
        fields.putAll(JWTClaimsSet.parse(request.getOrDefault("claims", "{}")).toJSONObject(true));
        JWTClaimsSet claims = JWTClaimsSet.parse(fields);
        String forgery = String.valueOf(fields.get("forge"));
        if (forgery.equals("unsigned")) {
            return new PlainJWT(claims).serialize();
        }
        boolean symmetric = forgery.equals("client-secret");
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(symmetric ? JWSAlgorithm.HS256 : JWSAlgorithm.ES256)
                        .keyID(forgery.equals("unknown-key") ? "second" : key.getKeyID())
                        .build(),
                claims);
        token.sign(symmetric ? new MACSigner(SECRET) : new ECDSASigner(forgery.equals("other-key") ? newKey() : key));
        return token.serialize();
    }

    private static void redirect(HttpExchange exchange, String address) throws IOException {
        exchange.getResponseHeaders().add("Location", address);
        exchange.sendResponseHeaders(302, -1);
    }

    private static void send(HttpExchange exchange, int status, Object json) throws IOException {
        byte[] body = Json.write(json);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void stop() {
        server.stop(0);
    }
}
