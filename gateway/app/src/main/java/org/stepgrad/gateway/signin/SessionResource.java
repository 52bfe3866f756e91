package org.stepgrad.gateway.signin;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.tenant.ApiKeys;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** What a page asks about its visitor, and signing in with a key and out again. */
@Path("/api/v1/session")
@Tag(name = "Administration")
@Access(Role.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
public final class SessionResource {
    /** The server's access mode and, if the request has valid credentials, whose they are. */
    public record Visitor(Site.Mode access, @Nullable Caller caller) {}

    /** An API key to sign in with. */
    public record KeySignIn(String key) {}

    /** Where the browser should go to finish signing out. */
    public record SignedOut(String next) {}

    private final Site site;
    private final ApiKeys keys;
    private final BrowserSessions sessions;
    private final SingleSignOn singleSignOn;
    private final Lanes lanes;

    SessionResource(Site site, ApiKeys keys, BrowserSessions sessions, SingleSignOn singleSignOn, Lanes lanes) {
        this.site = site;
        this.keys = keys;
        this.sessions = sessions;
        this.singleSignOn = singleSignOn;
        this.lanes = lanes;
    }

    @GET
    @Operation(summary = "Say whose credentials the request has")
    public Uni<Visitor> visitor(RoutingContext http) {
        Caller caller = Caller.of(http);
        http.response().putHeader("Cache-Control", "no-store");
        return Uni.createFrom().item(new Visitor(site.mode(), caller.role() == Role.ANYONE ? null : caller));
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(hidden = true)
    public Uni<Visitor> signIn(HttpServerRequest http, Body body) {
        return lanes.run(Database.LANE, () -> {
            if (site.mode() == Site.Mode.LOCAL) {
                throw new Refusal(Problem.CONFLICT, "With local access nobody signs in.");
            }
            Caller caller = keys.authenticate(
                    Fields.name("key", Fields.body(body, KeySignIn.class).key()));
            sessions.signIn(http, caller);
            return new Visitor(site.mode(), caller);
        });
    }

    @DELETE
    @Operation(hidden = true)
    public Uni<SignedOut> signOut(RoutingContext http) {
        return lanes.run(SignInPage.LANE, () -> {
            sessions.signOut(http.request());
            boolean atProvider = singleSignOn.isOffered() && Caller.of(http).apiKey() == null;
            return new SignedOut(
                    atProvider
                            ? singleSignOn
                                    .provider()
                                    .signOutAddress()
                                    .map(URI::toString)
                                    .orElse("/sign-in")
                            : "/sign-in");
        });
    }
}
