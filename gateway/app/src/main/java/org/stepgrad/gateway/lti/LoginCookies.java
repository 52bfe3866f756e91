package org.stepgrad.gateway.lti;

import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Site;

/** The cookie that ties a login to its browser. Each login has its own, since one course page may hold several frames. */
@Singleton
final class LoginCookies {
    private static final int NAME_DIGITS = 16;

    private final Site site;

    LoginCookies(Site site) {
        this.site = site;
    }

    Response set(HttpServerRequest request, Response response, String state, String secret) {
        return with(request, response, state, secret, Logins.LIFETIME);
    }

    Response remove(HttpServerRequest request, Response response, String state) {
        return with(request, response, state, "", Duration.ZERO);
    }

    private Response with(HttpServerRequest request, Response response, String state, String value, Duration lifetime) {
        String rest = "=" + value + "; Path=/; HttpOnly; Max-Age=" + lifetime.toSeconds();
        // Where third-party cookies are blocked, only a partitioned one reaches a frame.
        response.getHeaders()
                .add("Set-Cookie", "__Host-" + name(state) + rest + "; Secure; SameSite=None; Partitioned");
        if (isPlain(request)) {
            // Browsers take a secure cookie over plain HTTP from loopback at most.
            response.getHeaders().add("Set-Cookie", name(state) + rest);
        }
        return response;
    }

    @Nullable
    String secret(HttpServerRequest request, String state) {
        return Optional.ofNullable(request.getCookie("__Host-" + name(state)))
                .or(() -> Optional.ofNullable(isPlain(request) ? request.getCookie(name(state)) : null))
                .map(cookie -> cookie.getValue())
                .orElse(null);
    }

    private boolean isPlain(HttpServerRequest request) {
        return site.url(request).startsWith("http:");
    }

    private static String name(String state) {
        return "stepgrad-lti-" + state.substring(0, Math.min(NAME_DIGITS, state.length()));
    }
}
