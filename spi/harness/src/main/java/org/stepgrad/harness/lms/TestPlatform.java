package org.stepgrad.harness.lms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.stepgrad.harness.lms.Wire.CLAIM;
import static org.stepgrad.harness.lms.Wire.SPEC;
import static org.stepgrad.harness.lms.Wire.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The platform's server, at {@code localhost}: another site than a tool at {@code 127.0.0.1}. It holds one tool. */
public final class TestPlatform implements AutoCloseable {
    /** The tool's deployment id, in Canvas's form. */
    public static final String DEPLOYMENT = "7:d3a2";

    private static final Pattern SERVICE = Pattern.compile("/lineitems/([^/]+)/lineitem/(scores|results)");
    private static final String RETURN_QUERY = "course=10&sesskey=a%2Bb";
    private static final String DATA = "{\"opaque\": \"<é&>\"}";
    // Keys take long to make, so platforms share these.
    private static final List<RSAKey> KEYS = List.of(newKey("first"), newKey("second"));

    /**
     * An activity.
     *
     * @param column the id of its grade column
     */
    public record Link(
            String id,
            String title,
            JsonNode custom,
            @Nullable String column) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Gradebook gradebook = new Gradebook();
    private final Map<String, Link> links = new ConcurrentHashMap<>();
    private final Map<String, Visit> hints = new ConcurrentHashMap<>();
    private final List<String> paths = new CopyOnWriteArrayList<>();
    private final List<String> violations = new CopyOnWriteArrayList<>();
    private final AtomicInteger linkIds = new AtomicInteger();
    private final String registrationToken = UUID.randomUUID().toString();
    private volatile RSAKey key = KEYS.get(0);
    private volatile @Nullable Tool tool;

    /** Whether it offers Canvas's storage by postMessage. */
    public volatile boolean keepsData;

    /** Changes the OpenID configuration before it is served. */
    public volatile Consumer<ObjectNode> configured = configuration -> {};

    public TestPlatform() {
        // Otherwise each reply waits some 40 ms between its head and its body.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    private static RSAKey newKey(String id) {
        try {
            return new RSAKeyGenerator(2048).keyID(id).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Its address, which is also its issuer. */
    public String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    public Gradebook gradebook() {
        return gradebook;
    }

    public Tool tool() {
        return requireNonNull(tool, "No tool is registered");
    }

    /** The rules that the tool has broken. */
    public List<String> violations() {
        return List.copyOf(violations);
    }

    /** The path of each request so far. */
    public List<String> paths() {
        return List.copyOf(paths);
    }

    /** Where the administrator's browser goes when they paste a tool's registration URL. */
    public String registrationUrl(String pasted) {
        return pasted
                + (pasted.contains("?") ? "&" : "?")
                + Wire.form(Map.of(
                        "openid_configuration", url() + "/configuration", "registration_token", registrationToken));
    }

    /** Installs a tool as an administrator does by hand. Returns what they then type into the tool, as JSON. */
    public String install(String site, Supplier<String> keySet) {
        Tool installed = new Tool(
                Wire.tree(Map.of(
                        "initiate_login_uri", site + "/lti/login", "redirect_uris", List.of(site + "/lti/launch"))),
                keySet);
        tool = installed;
        return Wire.tree(Map.of(
                        "issuer",
                        url(),
                        "clientId",
                        installed.clientId(),
                        "authorizationUrl",
                        url() + "/auth?site=1",
                        "tokenUrl",
                        url() + "/token",
                        "keySetUrl",
                        url() + "/certs",
                        "deployments",
                        List.of(DEPLOYMENT)))
                .toString();
    }

    public Link link(String id) {
        return requireNonNull(links.get(id), id);
    }

    /** Adds an activity, or replaces the one with its id. */
    public String put(Link link) {
        links.put(link.id, link);
        return link.id;
    }

    public String lineItem(String column) {
        return url() + "/lineitems/" + column + "/lineitem?type_id=7";
    }

    /** The course page that frames a visit. */
    public String page(Visit visit) {
        return url() + "/course?"
                + Wire.form(Map.of(
                        "user",
                        visit.user(),
                        "role",
                        visit.role(),
                        "course",
                        visit.course(),
                        "link",
                        requireNonNullElse(visit.link(), "")));
    }

    /** What a login begins with. Its message hint is JSON, and is honoured once. */
    public Map<String, String> login(Visit visit) {
        String hint = "{\"launchid\": \"a+b & " + UUID.randomUUID() + "\"}";
        hints.put(hint, visit);
        Map<String, String> fields = new HashMap<>(Map.of(
                "iss",
                url(),
                "client_id",
                tool().clientId(),
                "lti_deployment_id",
                DEPLOYMENT,
                "login_hint",
                visit.user(),
                "lti_message_hint",
                hint,
                "target_link_uri",
                tool().launchUrl()));
        if (keepsData) {
            fields.put("lti_storage_target", "post_message_forwarding");
        }
        return fields;
    }

    /** Checks a tool's authentication request, and returns the claims of its launch. */
    public ObjectNode authorize(Map<String, String> query) {
        Map.of(
                        "site",
                        "1",
                        "scope",
                        "openid",
                        "response_type",
                        "id_token",
                        "response_mode",
                        "form_post",
                        "prompt",
                        "none",
                        "client_id",
                        tool().clientId(),
                        "redirect_uri",
                        tool().launchUrl())
                .forEach((name, value) -> require(value.equals(query.get(name)), name));
        Visit visit = hints.remove(query.getOrDefault("lti_message_hint", ""));
        if (visit == null
                || !visit.user().equals(query.get("login_hint"))
                || !query.containsKey("state")
                || !query.containsKey("nonce")) {
            throw new Wire.Rejection(400, "a hint is changed or used, or the state or the nonce is missing");
        }
        long now = Instant.now().getEpochSecond();
        Map<String, Object> claims = new HashMap<>(Map.of(
                "iss",
                url(),
                "aud",
                tool().clientId(),
                "sub",
                visit.user(),
                "iat",
                now,
                "exp",
                now + 60,
                "nonce",
                query.getOrDefault("nonce", ""),
                "name",
                "User <b>" + visit.user() + "</b>",
                "email",
                "user" + visit.user() + "@example.org"));
        claims.putAll(Map.of(
                CLAIM + "version",
                "1.3.0",
                CLAIM + "deployment_id",
                DEPLOYMENT,
                CLAIM + "target_link_uri",
                tool().launchUrl(),
                CLAIM + "context",
                Map.of("id", visit.course()),
                CLAIM + "roles",
                List.of("http://purl.imsglobal.org/vocab/lis/v2/membership#" + visit.role())));
        claims.putAll(visit.link() == null ? deepLinkingClaims() : linkClaims(link(visit.link())));
        return (ObjectNode) Wire.tree(claims);
    }

    private Map<String, Object> deepLinkingClaims() {
        return Map.of(
                CLAIM + "message_type",
                "LtiDeepLinkingRequest",
                SPEC + "lti-dl/claim/deep_linking_settings",
                Map.of(
                        "deep_link_return_url",
                        url() + "/return?" + RETURN_QUERY,
                        "accept_types",
                        List.of("ltiResourceLink"),
                        "data",
                        DATA));
    }

    private Map<String, Object> linkClaims(Link link) {
        return Map.of(
                CLAIM + "message_type",
                "LtiResourceLinkRequest",
                CLAIM + "resource_link",
                Map.of("id", link.id, "title", link.title),
                CLAIM + "custom",
                link.custom,
                SPEC + "lti-ags/claim/endpoint",
                link.column == null
                        ? Map.of("scope", gradebook.scopes)
                        : Map.of("scope", gradebook.scopes, "lineitem", lineItem(link.column)));
    }

    public String sign(JsonNode claims) {
        return sign(claims, JWSAlgorithm.RS256, key.getKeyID());
    }

    /** Signs with the current key, whatever the header says of it. */
    public String sign(JsonNode claims, JWSAlgorithm algorithm, @Nullable String keyId) {
        JWSObject token =
                new JWSObject(new JWSHeader.Builder(algorithm).keyID(keyId).build(), new Payload(claims.toString()));
        try {
            token.sign(
                    JWSAlgorithm.Family.HMAC_SHA.contains(algorithm)
                            ? new MACSigner(key.toPublicKey().getEncoded())
                            : new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    /** Publishes and signs with another key, with no overlap. */
    public void rotateKey() {
        key = KEYS.get(1 - KEYS.indexOf(key));
    }

    /** Takes a deep linking response. Returns the new activity's id, or an empty text if it has no item. */
    public String accept(String returnUrl, String jwt) {
        require(RETURN_QUERY.equals(URI.create(returnUrl).getRawQuery()), "the return URL's query is changed");
        JsonNode claims = tool().verified(jwt, url(), "nonce");
        Map.of(
                        CLAIM + "message_type",
                        "LtiDeepLinkingResponse",
                        CLAIM + "version",
                        "1.3.0",
                        CLAIM + "deployment_id",
                        DEPLOYMENT,
                        SPEC + "lti-dl/claim/data",
                        DATA)
                .forEach((name, value) -> require(claims.path(name).asText().equals(value), name));
        JsonNode items = claims.path(SPEC + "lti-dl/claim/content_items");
        require(items.isArray() && items.size() <= 1, "content_items");
        if (items.isEmpty()) {
            return "";
        }
        JsonNode item = items.get(0);
        require(
                item.path("type").asText().equals("ltiResourceLink")
                        && item.path("url").asText().equals(tool().launchUrl()),
                "type or url");
        require(
                item.path("custom")
                        .propertyStream()
                        .allMatch(entry -> entry.getKey().matches("[a-z0-9_]+")
                                && entry.getValue().isTextual()),
                "custom");
        require(
                !item.has("lineItem")
                        || item.path("lineItem").path("scoreMaximum").asInt() > 0,
                "scoreMaximum");
        String id = Integer.toString(linkIds.incrementAndGet());
        return put(new Link(id, item.path("title").asText(), item.path("custom"), item.has("lineItem") ? id : null));
    }

    private void serve(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Function<String, String> header =
                name -> requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
        Map<String, String> fields = Wire.fields(exchange.getRequestURI().getRawQuery()
                + (header.apply("Content-Type").contains("urlencoded") ? "&" + body : ""));
        paths.add(exchange.getRequestURI().getPath());
        Wire.Reply reply;
        try {
            require(!header.apply("User-Agent").isEmpty(), "User-Agent");
            reply = route(
                    new Wire.Request(exchange.getRequestMethod(), exchange.getRequestURI(), fields, body, header));
        } catch (RuntimeException e) {
            violations.add(exchange.getRequestURI().getPath() + ": " + e);
            reply = new Wire.Reply(
                    e instanceof Wire.Rejection rejection ? rejection.status : 500,
                    "text/plain",
                    String.valueOf(e.getMessage()));
        }
        byte[] bytes = reply.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", reply.type());
        exchange.sendResponseHeaders(reply.status(), bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private Wire.Reply route(Wire.Request request) {
        Matcher service = SERVICE.matcher(request.url().getPath());
        if (service.matches()) {
            return service.group(2).equals("scores")
                    ? gradebook.score(request, service.group(1))
                    : gradebook.results(request, service.group(1));
        }
        return switch (request.url().getPath()) {
            case "/configuration" -> configuration(request);
            case "/registrations" -> register(request);
            case "/certs" -> Wire.Reply.json(new JWKSet(key).toJSONObject(true));
            case "/token" -> gradebook.token(request, tool(), url() + "/token");
            case "/manage" -> Pages.framing(registrationUrl(request.field("url")));
            case "/course" -> Pages.framing("/start?" + request.url().getRawQuery());
            case "/start" ->
                Pages.posting(
                        tool().loginUrl(),
                        login(new Visit(
                                request.field("user"),
                                request.field("role"),
                                request.field("course"),
                                request.field("link").isEmpty() ? null : request.field("link"))));
            case "/auth" ->
                Pages.posting(
                        tool().launchUrl(),
                        Map.of("id_token", sign(authorize(request.fields())), "state", request.field("state")));
            case "/return" -> {
                require(
                        request.method().equals("POST")
                                && Wire.fields(request.body()).keySet().equals(Set.of("JWT")),
                        "one posted field, JWT");
                yield Wire.Reply.html(
                        "<p>Added <output>" + accept(request.url().toString(), request.field("JWT")) + "</output>");
            }
            case "/storage" -> Pages.storage();
            case "/cookies" -> Pages.cookieProbe();
            default -> new Wire.Reply(request.url().getPath().equals("/favicon.ico") ? 204 : 404, "text/plain", "");
        };
    }

    private Wire.Reply configuration(Wire.Request request) {
        require(
                request.header().apply("Authorization").equals("Bearer " + registrationToken),
                "the registration token");
        ObjectNode configuration = (ObjectNode) Wire.tree(Map.of(
                "issuer",
                url(),
                "authorization_endpoint",
                url() + "/auth?site=1",
                "token_endpoint",
                url() + "/token",
                "jwks_uri",
                url() + "/certs",
                "registration_endpoint",
                url() + "/registrations",
                SPEC + "lti-platform-configuration",
                Map.of(
                        "messages_supported",
                        List.of(
                                Map.of("type", "LtiResourceLinkRequest"),
                                Map.of(
                                        "type",
                                        "LtiDeepLinkingRequest",
                                        "placements",
                                        List.of("assignment_selection", "editor_button", "link_selection"))))));
        configured.accept(configuration);
        return Wire.Reply.json(configuration);
    }

    private Wire.Reply register(Wire.Request request) {
        require(
                request.header().apply("Authorization").equals("Bearer " + registrationToken),
                "the registration token");
        require(request.header().apply("Content-Type").equals("application/json"), "Content-Type");
        Tool described = Tool.registered(Wire.json(request.body()));
        // A second registration updates the first, as on Moodle.
        if (tool == null) {
            tool = described;
        }
        return Wire.Reply.json(Map.of(
                "client_id", tool().clientId(), SPEC + "lti-tool-configuration", Map.of("deployment_id", DEPLOYMENT)));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
