package org.stepgrad.gateway.lti;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Provider;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** What an LMS and its administrator reach outside a launch: the key set, dynamic registration, and the LMS page. */
@Path("/lti")
@Access(Role.ANYONE)
public final class ToolResource {
    private static final Pattern SITE = Pattern.compile("https?://[^/?#]+");

    private final ToolKeys keys;
    private final Invitations invitations;
    private final Provider<DynamicRegistration> registration;
    private final FramedPages pages;
    private final Template administration;
    private final Site site;
    private final Lanes lanes;

    ToolResource(
            ToolKeys keys,
            Invitations invitations,
            Provider<DynamicRegistration> registration,
            FramedPages pages,
            @Location("lti/administration") Template administration,
            Site site,
            Lanes lanes) {
        this.keys = keys;
        this.invitations = invitations;
        this.registration = registration;
        this.pages = pages;
        this.administration = administration;
        this.site = site;
        this.lanes = lanes;
    }

    @GET
    @Produces(MediaType.TEXT_HTML)
    @Operation(hidden = true)
    public TemplateInstance administration(HttpServerRequest http) {
        return administration.data("site", site.url(http));
    }

    @GET
    @Path("jwks")
    @Operation(hidden = true)
    public Uni<Response> keySet() {
        return lanes.run(
                Database.LANE,
                () -> Response.ok(Json.write(keys.published()), MediaType.APPLICATION_JSON)
                        .header("Cache-Control", "max-age=300")
                        .build());
    }

    @GET
    @Path("register")
    @Framed
    @Operation(hidden = true)
    public Uni<Response> register(HttpServerRequest http) {
        return lanes.run(LaunchResource.LANE, () -> {
                    Map<String, String> fields = Forms.read(http, Body.EMPTY);
                    String configuration = fields.get("openid_configuration");
                    if (configuration == null) {
                        throw new Refusal(
                                Refusal.INVALID_ARGUMENT,
                                "Paste an invitation's address into the LMS, and not into a browser. In Moodle: Site administration, Plugins, External tool, Manage tools. In Canvas: Developer Keys, LTI Registration.");
                    }
                    Registration added = invitations.redeem(
                            fields.getOrDefault("invitation", ""),
                            tenant -> registration
                                    .get()
                                    .register(
                                            tenant,
                                            site.url(http),
                                            configuration,
                                            fields.get("registration_token"),
                                            referrer(http)));
                    return pages.scripted(
                            "registered", "Registered", null, added.platform().ancestors(), List.of());
                })
                // A browser that leaves must not stop the work between the LMS's registration and ours.
                .memoize()
                .indefinitely();
    }

    private static @Nullable String referrer(HttpServerRequest http) {
        Matcher site = SITE.matcher(requireNonNullElse(http.getHeader("Referer"), ""));
        return site.lookingAt() ? site.group() : null;
    }
}
