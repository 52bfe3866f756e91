package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The second step of a launch: takes the LMS's signed token, and opens the activity. */
@Path("/lti")
@Access(Role.ANYONE)
@Framed
public final class LaunchResource {
    /** Apart from the storage lane, since this work may wait for an LMS, which may in turn wait for our key set. */
    static final Lane LANE = new Lane("lti", 16, 2048);

    /**
     * What the page that asks the LMS's frame for the login's secret needs.
     *
     * @param url the authorization URL, whose site holds that frame
     * @param fields the launch, to post again with the secret
     */
    public record Recall(String url, String storageTarget, Map<String, String> fields) {}

    private final Registrations registrations;
    private final Logins logins;
    private final LoginCookies cookies;
    private final LaunchTokens tokens;
    private final Activities activities;
    private final PlatformHosts hosts;
    private final FramedPages pages;
    private final Site site;
    private final Lanes lanes;

    LaunchResource(
            Registrations registrations,
            Logins logins,
            LoginCookies cookies,
            LaunchTokens tokens,
            Activities activities,
            PlatformHosts hosts,
            FramedPages pages,
            Site site,
            Lanes lanes) {
        this.registrations = registrations;
        this.logins = logins;
        this.cookies = cookies;
        this.tokens = tokens;
        this.activities = activities;
        this.hosts = hosts;
        this.pages = pages;
        this.site = site;
        this.lanes = lanes;
    }

    @POST
    @Path("launch")
    @Access(value = Role.ANYONE, crossSite = true)
    @Operation(hidden = true)
    public Uni<Response> launch(HttpServerRequest http, Body body) {
        return lanes.run(LANE, () -> {
            Map<String, String> fields = Forms.read(http, body);
            Logins.Login login = logins.find(Forms.required(fields, "state"));
            Registration registration = registrations.get(login.registration());
            return pages.orRefusal(registration, () -> finish(http, registration, login, fields));
        });
    }

    @GET
    @Path("launch")
    @Operation(hidden = true)
    public Response visit() {
        return Problem.of(
                        Refusal.INVALID_ARGUMENT,
                        "This address takes launches from an LMS. Open the activity from its course.")
                .response()
                .build();
    }

    /** The address that a launched page gives itself, so that a reload does not replay the launch. It holds no data. */
    @GET
    @Path("activity/{registration}")
    @Operation(hidden = true)
    public Uni<Response> reload(@RestPath String registration) {
        return lanes.run(Database.LANE, () -> page(registrations.get(registration), null, null));
    }

    private Response finish(
            HttpServerRequest http, Registration registration, Logins.Login login, Map<String, String> fields) {
        if (fields.containsKey("error")) {
            throw new Refusal(
                    Problem.FORBIDDEN,
                    "The LMS refused the login with " + Refusal.quoted(fields.get("error"))
                            + (fields.containsKey("error_description")
                                    ? ": " + Refusal.quoted(fields.get("error_description"))
                                    : "")
                            + ". Sign in to the LMS and open the activity again. If this recurs, compare the client id in the LMS with the registration's.");
        }
        String token = Forms.required(fields, "id_token");
        logins.requireUnused(login);
        // Another site could post a secret of its own login, and so sign this browser in as someone else.
        boolean recalled = site.url(http).equals(http.getHeader("Origin")) && fields.containsKey("secret");
        if (!login.isProvenBy(cookies.secret(http, login.state()))
                && !(recalled && login.isProvenBy(fields.get("secret")))) {
            if (login.storageTarget() != null && !recalled) {
                return pages.scripted(
                        "recall",
                        "Opening",
                        new Recall(
                                registration.platform().authorizationUrl(),
                                login.storageTarget(),
                                Map.of("state", login.state(), "id_token", token)),
                        registration.platform().ancestors(),
                        List.of());
            }
            throw new Refusal(
                    Problem.FORBIDDEN,
                    "This browser did not begin the launch, or did not keep its cookie. Open the activity again. If this recurs, set the tool to open in a new window, and check that the LMS has Stepgrad's login URL at "
                            + site.url(http) + ".");
        }
        JsonNode claims = tokens.verify(registration, token, login.nonce());
        logins.consume(login);
        Launch launch = Launch.of(registration, claims);
        String returnUrl = DeepLinks.returnUrl(launch);
        String returnSite = returnUrl == null
                ? null
                : PlatformHosts.origin(hosts.checked("The deep linking return URL", returnUrl));
        return cookies.remove(http, page(registration, activities.open(launch), returnSite), login.state());
    }

    private Response page(Registration registration, @Nullable Activity activity, @Nullable String returnSite) {
        List<String> ancestors = registration.platform().ancestors();
        Map<String, Object> data =
                activity == null ? null : Map.of("address", "/lti/activity/" + registration.id(), "activity", activity);
        return pages.scripted(
                "activity",
                activity == null ? "Activity" : activity.title(),
                data,
                ancestors,
                Stream.concat(ancestors.stream(), Stream.ofNullable(returnSite))
                        .distinct()
                        .toList());
    }
}
