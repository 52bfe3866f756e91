package org.stepgrad.gateway.access;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.http.Problem;
import org.stepgrad.http.RouteOrder;
import org.stepgrad.spi.Refusal;

/** The first filter of every request: it finds the caller, and keeps a local server to its own machine. */
@Singleton
final class Gate {
    private static final String BEARER = "Bearer ";

    private final Site site;
    private final Cookies cookies;
    // Made on first use, since a local server may never see a token.
    private final Instance<Credentials> credentials;
    private final Instance<RefusalPages> pages;

    Gate(Site site, Cookies cookies, Instance<Credentials> credentials, Instance<RefusalPages> pages) {
        this.pages = pages;
        this.site = site;
        this.cookies = cookies;
        this.credentials = credentials;
    }

    void register(@Observes Router router, Database database) {
        if (site.mode() != Site.Mode.LOCAL || database.isShared()) {
            database.prepare();
        }
        router.route().order(RouteOrder.ACCESS).handler(this::identify);
    }

    private void identify(RoutingContext context) {
        HttpServerRequest request = context.request();
        boolean local = site.mode() == Site.Mode.LOCAL;
        if (local && !isFromThisMachine(request)) {
            refuse(
                    context,
                    Problem.of(
                            Problem.FORBIDDEN,
                            "This server answers only at localhost, and not through a proxy. To serve other machines, start it with --access private or --access public."));
            return;
        }
        String bearer = bearerToken(request);
        if (bearer != null) {
            authenticate(context, bearer, false);
        } else if (local) {
            Identity.LOCAL.proceedWith(context);
        } else {
            cookies.get(request, Cookies.SESSION)
                    .ifPresentOrElse(
                            token -> authenticate(context, token, true), () -> Identity.ANONYMOUS.proceedWith(context));
        }
    }

    /** A foreign name that resolves to loopback is DNS rebinding. A proxy would make the whole network the operator. */
    private static boolean isFromThisMachine(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        return (authority == null || Site.namesLoopback(authority.host()))
                && !request.headers().contains("X-Forwarded-For")
                && !request.headers().contains("X-Real-IP")
                && !request.headers().contains("Forwarded");
    }

    static @Nullable String bearerToken(HttpServerRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : null;
    }

    private void authenticate(RoutingContext context, String token, boolean cookie) {
        CompletableFuture<Caller> caller = credentials.get().callerOf(token);
        if (caller.isDone() && !caller.isCompletedExceptionally()) {
            new Identity(caller.join(), cookie, null).proceedWith(context);
            return;
        }
        Future.fromCompletionStage(caller, context.vertx().getOrCreateContext())
                .onComplete(
                        found -> new Identity(found, cookie, null).proceedWith(context),
                        failure -> rejected(
                                context,
                                cookie,
                                failure instanceof CompletionException wrapper
                                        ? requireNonNull(wrapper.getCause())
                                        : failure));
    }

    private void rejected(RoutingContext context, boolean cookie, Throwable failure) {
        if (!(failure instanceof Refusal refusal)) {
            context.fail(failure);
        } else if (refusal.code().equals(Problem.UNAUTHORIZED)) {
            // The request goes on, since its endpoint may need no caller. An old cookie is as good as none.
            (cookie ? Identity.ANONYMOUS : new Identity(Caller.ANONYMOUS, false, refusal.detail()))
                    .proceedWith(context);
        } else {
            refuse(context, Problem.of(refusal));
        }
    }

    private void refuse(RoutingContext context, Problem problem) {
        Response page = pages.get().pageFor(context.normalizedPath(), problem);
        if (page == null) {
            turnAway(context, problem);
            return;
        }
        page.getStringHeaders().forEach(context.response()::putHeader);
        context.request().resume();
        context.response().setStatusCode(page.getStatus()).end((String) page.getEntity());
    }

    static void turnAway(RoutingContext context, Problem problem) {
        context.request().resume();
        problem.send(context.response());
    }
}
