package org.stepgrad.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Holds each call to its endpoint's {@link Access} and its caller's quota, before any large body is read. */
@Singleton
public final class Guard {
    private final Site site;
    private final Quotas quotas;

    Guard(Site site, Quotas quotas) {
        this.site = site;
        this.quotas = quotas;
    }

    @ServerRequestFilter(nonBlocking = true, priority = 0)
    @Nullable
    Response check(ResourceInfo endpoint, RoutingContext context) {
        return check(accessOf(endpoint), context);
    }

    /** For a route to an endpoint that has no {@link Access}. Returns or throws the refusal, if there is one. */
    public @Nullable Response checkStateless(RoutingContext context) {
        return check((Access) null, context);
    }

    private @Nullable Response check(@Nullable Access access, RoutingContext context) {
        Role needed = access == null ? Role.GUEST : access.value();
        Identity identity = Identity.of(context);
        HttpServerRequest request = context.request();
        boolean stored = needed.includes(Role.LEARNER);
        if (stored) {
            context.response().putHeader("Cache-Control", "no-store").putHeader("X-Content-Type-Options", "nosniff");
        }
        boolean open = needed == Role.GUEST && site.mode() == Site.Mode.PUBLIC && identity.rejection() == null;
        if (!open && !identity.caller().role().includes(needed)) {
            return isSignedOutVisit(identity, request)
                    ? Response.status(Response.Status.SEE_OTHER)
                            .header("Location", "/sign-in?next=" + URLEncoder.encode(request.uri(), UTF_8))
                            .build()
                    : refusal(context, needed).response().build();
        }
        boolean guarded =
                identity.ambient() && !open && (stored || !isRead(request)) && (access == null || !access.crossSite());
        if (guarded && isCrossSite(request)) {
            throw new Refusal(Problem.FORBIDDEN, "Another site's page may not make this call in your name.");
        }
        quotas.admit(identity.caller(), context);
        return null;
    }

    static @Nullable Access accessOf(ResourceInfo endpoint) {
        Access own = endpoint.getResourceMethod().getAnnotation(Access.class);
        return own != null ? own : endpoint.getResourceClass().getAnnotation(Access.class);
    }

    /** Why the request's caller lacks a role. */
    static Problem refusal(RoutingContext context, Role needed) {
        Identity identity = Identity.of(context);
        Role held = identity.caller().role();
        if (held != Role.ANYONE) {
            return Problem.of(
                    Problem.FORBIDDEN,
                    "This call needs the " + needed.word() + " role, and you have the " + held.word() + " role.");
        }
        context.response()
                .putHeader(
                        "WWW-Authenticate", identity.rejection() == null ? "Bearer" : "Bearer error=\"invalid_token\"");
        return Problem.of(
                Problem.UNAUTHORIZED,
                requireNonNullElse(
                        identity.rejection(),
                        "This call needs credentials. Sign in, or send an API key as 'Authorization: Bearer KEY'."));
    }

    private static boolean isSignedOutVisit(Identity identity, HttpServerRequest request) {
        return identity.equals(Identity.ANONYMOUS) && isRead(request) && isTopLevelPage(request);
    }

    /** Over plain HTTP, only the Accept header tells a browser's address bar from a program. */
    private static boolean isTopLevelPage(HttpServerRequest request) {
        String destination = request.getHeader("Sec-Fetch-Dest");
        return destination != null
                ? destination.equals("document")
                : String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).startsWith("text/html,application/xhtml+xml");
    }

    private static boolean isRead(HttpServerRequest request) {
        return request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
    }

    /** Browsers send Sec-Fetch-Site to HTTPS and loopback, and Origin with every write. Other clients send neither. */
    private boolean isCrossSite(HttpServerRequest request) {
        String relation = request.getHeader("Sec-Fetch-Site");
        if (relation != null) {
            return !relation.equals("same-origin") && !relation.equals("none");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin != null && !origin.equals(site.url(request)) && !origin.endsWith("://" + request.authority());
    }
}
