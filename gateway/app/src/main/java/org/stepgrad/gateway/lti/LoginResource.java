package org.stepgrad.gateway.lti;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The first step of a launch: sends the browser back to the LMS for a signed token. */
@Path("/lti/login")
@Access(value = Role.ANYONE, crossSite = true)
public final class LoginResource {
    /**
     * What the page that looks for a place to keep the secret needs.
     *
     * @param url where it goes on to
     * @param fields the LMS's request, to repeat in a window of its own
     */
    public record Detour(
            String url,
            String state,
            String secret,
            @Nullable String storageTarget,
            Map<String, String> fields) {}

    private final Registrations registrations;
    private final Logins logins;
    private final LoginCookies cookies;
    private final FramedPages pages;
    private final Site site;
    private final Lanes lanes;

    LoginResource(
            Registrations registrations,
            Logins logins,
            LoginCookies cookies,
            FramedPages pages,
            Site site,
            Lanes lanes) {
        this.registrations = registrations;
        this.logins = logins;
        this.cookies = cookies;
        this.pages = pages;
        this.site = site;
        this.lanes = lanes;
    }

    @GET
    @Framed
    @Operation(hidden = true)
    public Uni<Response> byLink(HttpServerRequest http) {
        return byForm(http, Body.EMPTY);
    }

    @POST
    @Framed
    @Operation(hidden = true)
    public Uni<Response> byForm(HttpServerRequest http, Body body) {
        return lanes.run(Database.LANE, () -> {
            Map<String, String> fields = Forms.read(http, body);
            Registration registration = registrations.ofLogin(
                    Forms.required(fields, "iss"), fields.get("client_id"), fields.get("lti_deployment_id"));
            return pages.orRefusal(registration, () -> begin(http, registration, fields));
        });
    }

    /** Whether the login's cookie comes back, which the page cannot see for itself. */
    @GET
    @Path("cookie")
    @Produces(MediaType.APPLICATION_JSON)
    @Operation(hidden = true)
    public Response cookie(HttpServerRequest http, @RestQuery @Nullable String state) {
        return Response.ok(Map.of("kept", state != null && cookies.secret(http, state) != null))
                .header("Cache-Control", "no-store")
                .build();
    }

    private Response begin(HttpServerRequest http, Registration registration, Map<String, String> fields) {
        Platform platform = registration.platform();
        String hint = Forms.required(fields, "login_hint");
        String sender = http.getHeader("Origin");
        boolean framed = mayBeFramed(http);
        if ("iframe".equals(http.getHeader("Sec-Fetch-Dest"))
                && sender != null
                && !sender.equals("null")
                && !platform.ancestors().contains(sender)) {
            // The browser would show an empty frame, and nobody would learn why.
            return pages.refused(
                    new Refusal(
                            Problem.FORBIDDEN,
                            "The site " + Refusal.quoted(sender)
                                    + " may not show this registration's activities in a frame. If it is the LMS, add it to the registration's sites on Stepgrad's LMS page, at /lti."),
                    registration,
                    FramedPages.ANY_SITE);
        }
        String secret = Tokens.secret("");
        Logins.Login login = logins.begin(registration, secret, fields.get("lti_storage_target"));
        Map<String, String> query = new TreeMap<>(Map.of(
                "scope",
                "openid",
                "response_type",
                "id_token",
                "response_mode",
                "form_post",
                "prompt",
                "none",
                "client_id",
                platform.clientId(),
                "redirect_uri",
                site.url(http) + "/lti/launch",
                "login_hint",
                hint,
                "state",
                login.state(),
                "nonce",
                login.nonce()));
        Optional.ofNullable(fields.get("lti_message_hint"))
                .ifPresent(message -> query.put("lti_message_hint", message));
        String url = Forms.extended(platform.authorizationUrl(), "", query);
        // Moodle honours a message hint once, so a frame must learn before it goes there whether it can finish.
        Response reply = framed
                ? pages.scripted(
                        "login",
                        "Opening",
                        new Detour(url, login.state(), secret, login.storageTarget(), fields),
                        platform.ancestors(),
                        List.of("*"))
                : Response.status(Response.Status.FOUND)
                        .header("Location", url)
                        .header("Cache-Control", "no-store")
                        .build();
        return cookies.set(http, reply, login.state(), secret);
    }

    /** Old browsers, and all over plain HTTP, do not say where a page will be shown. They do mark a navigation. */
    private static boolean mayBeFramed(HttpServerRequest http) {
        String destination = http.getHeader("Sec-Fetch-Dest");
        return destination == null
                ? http.headers().contains("Upgrade-Insecure-Requests")
                : !destination.equals("document");
    }
}
