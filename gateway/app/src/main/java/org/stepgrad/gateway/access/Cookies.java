package org.stepgrad.gateway.access;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** The gateway's own cookies: hidden from scripts, withheld from other sites' posts and, over HTTPS, bound to this host. */
@Singleton
public final class Cookies {
    public static final String SESSION = "stepgrad-session";

    private final Site site;

    Cookies(Site site) {
        this.site = site;
    }

    public Optional<String> get(HttpServerRequest request, String name) {
        return Optional.ofNullable(request.getCookie(fullName(request, name))).map(Cookie::getValue);
    }

    public void set(HttpServerRequest request, String name, String value, Duration lifetime) {
        request.response()
                .addCookie(Cookie.cookie(fullName(request, name), value)
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSecure(isSecure(request))
                        .setSameSite(CookieSameSite.LAX)
                        .setMaxAge(lifetime.toSeconds()));
    }

    public void remove(HttpServerRequest request, String name) {
        set(request, name, "", Duration.ZERO);
    }

    /** A sibling host of the same university cannot plant a cookie with this prefix. */
    private String fullName(HttpServerRequest request, String name) {
        return isSecure(request) ? "__Host-" + name : name;
    }

    private boolean isSecure(HttpServerRequest request) {
        return site.url(request).startsWith("https:");
    }
}
