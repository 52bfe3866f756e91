package org.stepgrad.gateway.signin;

import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.spi.Refusal;

/**
 * How the gateway is registered with its provider.
 *
 * @param secret absent for a public client
 * @param audience what a bearer token's {@code aud} must include
 */
record OidcClient(String issuer, String id, Optional<String> secret, String audience, String scopes, URI callback) {
    static final String CALLBACK = "/sign-in/callback";

    private static final Pattern ISSUER =
            Pattern.compile("(https?)://([\\w.-]+|\\[[\\p{XDigit}:]+])(?::[0-9]{1,5})?(?:/[\\w.~%/-]*)?");

    /** The registration in the settings under {@code stepgrad.oidc}, if they name an issuer. */
    static Optional<OidcClient> configured(Function<String, Optional<String>> settings, Optional<String> publicUrl) {
        Function<String, Optional<String>> setting =
                name -> settings.apply("stepgrad.oidc." + name).map(String::strip);
        if (setting.apply("issuer").isEmpty() && setting.apply("client-id").isPresent()) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "Single sign-on needs STEPGRAD_OIDC_ISSUER.");
        }
        return setting.apply("issuer").map(given -> {
            String issuer = given.replaceFirst("/\\.well-known/openid-configuration$", "");
            Matcher parts = ISSUER.matcher(issuer);
            if (!parts.matches() || !(parts.group(1).equals("https") || Site.namesLoopback(parts.group(2)))) {
                throw new Refusal(
                        Refusal.INVALID_ARGUMENT,
                        "STEPGRAD_OIDC_ISSUER must be an https URL, or an http one on loopback, not "
                                + Refusal.quoted(given) + ".");
            }
            String id = setting.apply("client-id")
                    .orElseThrow(() ->
                            new Refusal(Refusal.INVALID_ARGUMENT, "Single sign-on needs STEPGRAD_OIDC_CLIENT_ID."));
            return new OidcClient(
                    issuer,
                    id,
                    setting.apply("client-secret"),
                    setting.apply("audience").orElse(id),
                    setting.apply("scopes").orElse("profile"),
                    URI.create(publicUrl.orElseThrow() + CALLBACK));
        });
    }

    @Override
    public String toString() {
        return id + " at " + issuer;
    }
}
