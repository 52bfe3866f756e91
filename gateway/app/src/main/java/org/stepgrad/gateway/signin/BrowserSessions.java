package org.stepgrad.gateway.signin;

import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.config.Config;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Cookies;
import org.stepgrad.gateway.access.Sessions;
import org.stepgrad.json.Settings;

/** Keeps a browser signed in with a cookie. */
@Singleton
public final class BrowserSessions {
    /** The setting {@code stepgrad.session.hours}. A changed role takes effect at the next sign-in. */
    public record Lifetime(int hours) {}

    private final Sessions sessions;
    private final Cookies cookies;
    private final Duration lifetime;

    BrowserSessions(Sessions sessions, Cookies cookies, Config config) {
        this.sessions = sessions;
        this.cookies = cookies;
        this.lifetime = Duration.ofHours(
                Settings.read("stepgrad.session", new Lifetime(10), name -> config.getOptionalValue(name, String.class))
                        .hours());
    }

    void signIn(HttpServerRequest request, Caller caller) {
        cookies.get(request, Cookies.SESSION).ifPresent(sessions::close);
        cookies.set(request, Cookies.SESSION, sessions.open(caller, lifetime), lifetime);
    }

    void signOut(HttpServerRequest request) {
        cookies.get(request, Cookies.SESSION).ifPresent(sessions::close);
        cookies.remove(request, Cookies.SESSION);
    }
}
