package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Reads an LMS's OpenID configuration, describes the tool to it, and stores the client id that it gives. */
@Singleton
final class DynamicRegistration {
    private static final Pattern PLACEMENT =
            Pattern.compile("(?:.*/)?(?:assignment_selection|link_selection|ContentArea)");

    private final PlatformClient client;
    private final PlatformHosts hosts;
    private final Registrations registrations;

    DynamicRegistration(PlatformClient client, PlatformHosts hosts, Registrations registrations) {
        this.client = client;
        this.hosts = hosts;
        this.registrations = registrations;
    }

    /**
     * Registers the tool, or renews the tenant's registration of the same client id.
     *
     * @param site the tool's own address
     * @param referrer the LMS page that holds the registration's frame
     */
    Registration register(
            String tenant, String site, String configurationUrl, @Nullable String token, @Nullable String referrer) {
        JsonNode configuration = client.get(
                        "The LMS's configuration", configurationUrl, token, MediaType.APPLICATION_JSON)
                .json();
        String issuer = Platform.spelling(field(configuration, "issuer"));
        // Otherwise any server could take the place of a registered LMS.
        if (!PlatformHosts.parsed("The LMS's configuration", configurationUrl)
                .normalize()
                .toString()
                .startsWith(issuer + "/")) {
            throw new Refusal(
                    Problem.FORBIDDEN,
                    "The configuration names the issuer " + Refusal.quoted(issuer)
                            + " but is served from elsewhere. Correct the LMS's issuer, or register it by hand.");
        }
        JsonNode product = configuration.path(Names.PLATFORM_CONFIGURATION);
        // Hosted Canvas frames from the school's domain, which its issuer does not tell.
        String school = product.path(Names.CANVAS + "account_domain").textValue();
        List<String> origins =
                Stream.of(school, referrer).filter(Objects::nonNull).toList();
        // Checked before the LMS is told anything, so that a refusal leaves no tool behind there.
        Platform draft = new Platform(
                        school,
                        issuer,
                        "pending",
                        field(configuration, "authorization_endpoint"),
                        field(configuration, "token_endpoint"),
                        field(configuration, "jwks_uri"),
                        null,
                        origins)
                .checked(hosts);

        JsonNode reply = client.post(
                        "The LMS's registration service",
                        field(configuration, "registration_endpoint"),
                        token,
                        MediaType.APPLICATION_JSON,
                        Json.write(description(site, product)))
                .json();
        String clientId = field(reply, "client_id");
        Optional<Registration> earlier = registrations
                .find(issuer, clientId)
                .filter(found -> found.tenant().equals(tenant));
        Stream<String> deployments = Stream.of(reply.path(Names.TOOL_CONFIGURATION), reply)
                .map(part -> part.path("deployment_id").asText(""))
                .filter(id -> !id.isEmpty());
        Platform platform = new Platform(
                draft.name(),
                issuer,
                clientId,
                draft.authorizationUrl(),
                draft.tokenUrl(),
                draft.keySetUrl(),
                Stream.concat(kept(earlier, Platform::deployments), deployments).toList(),
                Stream.concat(kept(earlier, Platform::frameOrigins), origins.stream())
                        .toList());
        return earlier.map(found -> registrations.replace(tenant, found.id(), platform))
                .orElseGet(() -> registrations.add(tenant, platform));
    }

    private static Stream<String> kept(
            Optional<Registration> earlier, Function<Platform, @Nullable List<String>> list) {
        return earlier.map(found -> list.apply(found.platform())).stream().flatMap(List::stream);
    }

    private static Map<String, Object> description(String site, JsonNode product) {
        String launch = site + "/lti/launch";
        List<String> placements = product.path("messages_supported")
                .valueStream()
                .filter(message -> message.path("type").asText().equals(Launch.DEEP_LINKING))
                .flatMap(message -> message.path("placements").valueStream())
                .map(JsonNode::asText)
                .filter(PLACEMENT.asMatchPredicate())
                .toList();
        Map<String, Object> tool = Map.of(
                // Moodle wants the port here too, if the launch URL has one.
                "domain",
                URI.create(site).getRawAuthority(),
                "target_link_uri",
                launch,
                "description",
                "Backpropagation step by step: graded exercises, lessons and explanations.",
                "claims",
                List.of("iss", "sub", "name"),
                Names.CANVAS + "privacy_level",
                "name_only",
                "messages",
                List.of(Map.of(
                        "type",
                        Launch.DEEP_LINKING,
                        "target_link_uri",
                        launch,
                        "label",
                        "Stepgrad",
                        "placements",
                        placements)));
        return Map.ofEntries(
                Map.entry("application_type", "web"),
                Map.entry("client_name", "Stepgrad"),
                Map.entry("logo_uri", site + "/assets/logo.svg"),
                Map.entry("response_types", List.of("id_token")),
                Map.entry("grant_types", List.of("implicit", "client_credentials")),
                Map.entry("initiate_login_uri", site + "/lti/login"),
                Map.entry("redirect_uris", List.of(launch)),
                Map.entry("jwks_uri", site + "/lti/jwks"),
                Map.entry("token_endpoint_auth_method", "private_key_jwt"),
                Map.entry("scope", Names.SCORE_SCOPE + " " + Names.RESULT_SCOPE),
                Map.entry(Names.TOOL_CONFIGURATION, tool));
    }

    private static String field(JsonNode reply, String name) {
        String value = reply.path(name).asText("");
        if (value.isEmpty()) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The LMS's reply has no '" + name + "'. Register it by hand.");
        }
        return value;
    }
}
