package org.stepgrad.gateway.signin;

import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Authenticator;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.tenant.Tenants;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The institution's provider, if one is set. Its settings are checked at start-up, and it is first called when needed. */
@Singleton
@Startup
final class SingleSignOn implements Authenticator {
    private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(10);

    private final Optional<OidcClient> client;
    private final ClaimMapping mapping;
    private final Tenants tenants;
    private @Nullable Provider provider;
    private Instant nextTry = Instant.MIN;

    SingleSignOn(Config config, Site site, Tenants tenants) {
        Function<String, Optional<String>> settings = name -> config.getOptionalValue(name, String.class);
        this.client = OidcClient.configured(settings, site.publicUrl());
        this.mapping = new ClaimMapping(settings);
        this.tenants = tenants;
    }

    boolean isOffered() {
        return client.isPresent();
    }

    /** While the provider is down, its tokens must not hold every thread that API keys need too. */
    synchronized Provider provider() {
        if (provider == null) {
            OidcClient registration =
                    client.orElseThrow(() -> new Refusal(Problem.NOT_FOUND, "This server has no single sign-on."));
            if (Instant.now().isBefore(nextTry)) {
                throw new Refusal(Problem.UNAVAILABLE, "The sign-in provider cannot be reached. Try again shortly.");
            }
            try {
                provider = new Provider(registration);
            } finally {
                nextTry = Instant.now().plus(REST_AFTER_FAILURE);
            }
        }
        return provider;
    }

    Caller redeem(String code, Login login) {
        return member(provider().redeem(code, login));
    }

    /** A JSON Web Token starts with an object in Base64. */
    @Override
    public boolean recognizes(String token) {
        return isOffered() && token.startsWith("ey");
    }

    @Override
    public Caller authenticate(String token) {
        return member(provider().verify(token));
    }

    private Caller member(Map<String, Object> claims) {
        Caller caller = mapping.caller(claims);
        if (tenants.find(caller.tenant()).isEmpty()) {
            throw new Refusal(
                    Problem.UNAUTHORIZED,
                    "Your account belongs to the tenant " + Refusal.quoted(caller.tenant())
                            + ", which the operator has not made.");
        }
        return caller;
    }
}
