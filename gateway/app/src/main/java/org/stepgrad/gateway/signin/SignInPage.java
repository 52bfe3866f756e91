package org.stepgrad.gateway.signin;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Cookies;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The sign-in page, and the browser's way to the provider and back. */
@Path("/sign-in")
@Access(Role.ANYONE)
@Produces(MediaType.TEXT_HTML)
public final class SignInPage {
    /** Its jobs wait for the provider. */
    static final Lane LANE = new Lane("sign-in", 8, 1024);

    private static final String HTML = "text/html;charset=UTF-8";

    private final Template page;
    private final SingleSignOn singleSignOn;
    private final BrowserSessions sessions;
    private final Cookies cookies;
    private final Site site;
    private final Lanes lanes;

    SignInPage(
            @Location("sign-in") Template page,
            SingleSignOn singleSignOn,
            BrowserSessions sessions,
            Cookies cookies,
            Site site,
            Lanes lanes) {
        this.page = page;
        this.singleSignOn = singleSignOn;
        this.sessions = sessions;
        this.cookies = cookies;
        this.site = site;
        this.lanes = lanes;
    }

    @GET
    @Operation(hidden = true)
    public Uni<Response> page(@RestQuery @Nullable String next) {
        return Uni.createFrom()
                .item(
                        site.mode() == Site.Mode.LOCAL
                                ? redirect(Login.ownPage(next))
                                : page(200, Login.ownPage(next), null));
    }

    @GET
    @Path("start")
    @Operation(hidden = true)
    public Uni<Response> start(HttpServerRequest http, @RestQuery @Nullable String next) {
        Login login = Login.begin(next);
        return step(login.next(), () -> {
            URI address = singleSignOn.provider().signInAddress(login);
            cookies.set(http, Login.cookieName(login.state()), login.cookie(), Login.PATIENCE);
            return address.toString();
        });
    }

    @GET
    @Path("callback")
    @Operation(hidden = true)
    public Uni<Response> callback(
            HttpServerRequest http,
            @RestQuery @Nullable String state,
            @RestQuery @Nullable String code,
            @RestQuery @Nullable String error) {
        Optional<Login> begun = Login.resume(state, name -> cookies.get(http, name));
        return step(begun.map(Login::next).orElse("/"), () -> {
            Login login = begun.orElseThrow(() -> new Refusal(
                    Problem.UNAUTHORIZED,
                    "This sign-in took too long, or did not begin in this browser at " + site.url(http)
                            + ". Sign in again."));
            cookies.remove(http, Login.cookieName(login.state()));
            if (code == null || code.isBlank()) {
                throw new Refusal(
                        Problem.UNAUTHORIZED,
                        "The sign-in provider answered " + Refusal.quoted(requireNonNullElse(error, ""))
                                + " in place of a code.");
            }
            sessions.signIn(http, singleSignOn.redeem(code, login));
            return login.next();
        });
    }

    /** Goes on to the address that the work returns, or shows the page with the reason why not. */
    private Uni<Response> step(String next, Callable<String> work) {
        return lanes.run(LANE, work)
                .map(SignInPage::redirect)
                .onFailure(Refusal.class)
                .recoverWithItem(refusal -> page(Problem.statusOf(refusal.code()), next, refusal.detail()));
    }

    private static Response redirect(String address) {
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", address)
                .header("Cache-Control", "no-store")
                .build();
    }

    private Response page(int status, String next, @Nullable String problem) {
        String html = page.data("next", next)
                .data("problem", problem)
                .data("singleSignOn", singleSignOn.isOffered())
                .render();
        return Response.status(status)
                .type(HTML)
                .entity(html)
                .header("Cache-Control", "no-store")
                .header("Retry-After", status == 503 ? "10" : null)
                .build();
    }
}
