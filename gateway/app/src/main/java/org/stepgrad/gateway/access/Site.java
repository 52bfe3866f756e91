package org.stepgrad.gateway.access;

import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.stepgrad.http.ServiceToken;
import org.stepgrad.spi.Refusal;

/** How the operator has opened this installation: the settings {@code stepgrad.access} and {@code stepgrad.public-url}. */
@Singleton
public final class Site {
    /** Who may call without credentials. */
    public enum Mode {
        /** Only this machine can connect, and it needs no credentials. */
        LOCAL,
        /** Every call needs credentials. */
        PRIVATE,
        /** The stateless calls need none. */
        PUBLIC
    }

    private static final Pattern ORIGIN =
            Pattern.compile("(https?://(?:[a-z0-9.-]+|\\[[0-9a-f:]+])(?::[0-9]{1,5})?)/?");
    private static final Pattern LOOPBACK_NAME =
            Pattern.compile("(?i)127(?:\\.[0-9]{1,3}){3}|(?:[a-z0-9-]+\\.)?localhost\\.?|\\[?::1]?");

    private final Mode mode;
    private final Optional<String> publicUrl;

    @Inject
    Site(Config config) {
        this(name -> config.getOptionalValue(name, String.class));
    }

    Site(Function<String, Optional<String>> settings) {
        boolean singleSignOn = settings.apply("stepgrad.oidc.issuer").isPresent();
        mode = settings.apply("stepgrad.access").map(Site::mode).orElse(singleSignOn ? Mode.PRIVATE : Mode.LOCAL);
        publicUrl = settings.apply("stepgrad.public-url").map(Site::origin);
        String host = settings.apply("quarkus.http.host").orElseThrow();
        if (mode == Mode.LOCAL && !ServiceToken.isLoopback(host)) {
            throw invalid(
                    "To listen on " + host
                            + ", Stepgrad must know who may use it. Add --access private (every call needs a key or a sign-in) or --access public (the stateless calls need none), or set STEPGRAD_ACCESS. Then make the first key with: stepgrad keys create --role operator. docs/operating.md has the rest.");
        }
        if (singleSignOn && mode == Mode.LOCAL) {
            throw invalid(
                    "With local access nobody signs in. To use STEPGRAD_OIDC_ISSUER, set STEPGRAD_ACCESS to private or public.");
        }
        if (singleSignOn && publicUrl.isEmpty()) {
            throw invalid(
                    "Single sign-on needs STEPGRAD_PUBLIC_URL, the address that browsers use, such as https://stepgrad.example.edu.");
        }
    }

    private static Mode mode(String text) {
        return Arrays.stream(Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> invalid("--access and STEPGRAD_ACCESS take local, private or public, not "
                        + Refusal.quoted(text) + "."));
    }

    /** As a browser writes it in an Origin header. */
    private static String origin(String text) {
        Matcher origin = ORIGIN.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!origin.matches()) {
            throw invalid("STEPGRAD_PUBLIC_URL must look like https://stepgrad.example.edu, with no path, not "
                    + Refusal.quoted(text) + ".");
        }
        return origin.group(1).replaceFirst(text.strip().regionMatches(true, 0, "https", 0, 5) ? ":443$" : ":80$", "");
    }

    private static Refusal invalid(String detail) {
        return new Refusal(Refusal.INVALID_ARGUMENT, detail);
    }

    /** Whether a host name means this machine whatever DNS says. */
    public static boolean namesLoopback(String host) {
        return host.equals("127.0.0.1") || LOOPBACK_NAME.matcher(host).matches();
    }

    public Mode mode() {
        return mode;
    }

    /** The address that browsers use, without a final slash, if the operator has given it. */
    public Optional<String> publicUrl() {
        return publicUrl;
    }

    /** The public URL or, without one, the address that this request came to. */
    public String url(HttpServerRequest request) {
        return publicUrl.orElseGet(() -> request.scheme() + "://" + request.authority());
    }
}
