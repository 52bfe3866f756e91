package org.stepgrad.gateway.lti;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Each platform's public keys. An unknown id has them fetched again, but not so often that launches could flood the LMS. */
@Singleton
final class PlatformKeys {
    // Also how long a key that the platform has withdrawn is still believed.
    private static final Duration MEMORY = Duration.ofMinutes(10);
    private static final Duration BETWEEN_REFETCHES = Duration.ofSeconds(10);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);

    private record Source(String registration, String url) {}

    private final PlatformClient client;
    private final LoadingCache<Source, KeySet> sets =
            Caffeine.newBuilder().maximumSize(1000).expireAfterWrite(MEMORY).build(source -> new KeySet(source.url));

    PlatformKeys(PlatformClient client) {
        this.client = client;
    }

    RSAKey key(Registration registration, String id) {
        return sets.get(new Source(registration.id(), registration.platform().keySetUrl()))
                .key(id);
    }

    private final class KeySet {
        private final String url;
        private volatile @Nullable JWKSet keys;
        private @Nullable Refusal failure;
        private Instant restsUntil = Instant.EPOCH;

        KeySet(String url) {
            this.url = url;
        }

        RSAKey key(String id) {
            return known(id)
                    .or(() -> fetched(id))
                    .orElseThrow(() -> new Refusal(
                            Problem.FORBIDDEN,
                            "The launch is signed with the key " + Refusal.quoted(id)
                                    + ", which is not in the LMS's key set. Check the registration's key set URL."));
        }

        private Optional<RSAKey> known(String id) {
            return Optional.ofNullable(keys)
                    .map(set ->
                            set.getKeyByKeyId(id) instanceof RSAKey key && !KeyUse.ENCRYPTION.equals(key.getKeyUse())
                                    ? key
                                    : null);
        }

        private synchronized Optional<RSAKey> fetched(String id) {
            if (known(id).isPresent()) {
                return known(id);
            }
            if (Instant.now().isAfter(restsUntil)) {
                fetch();
            }
            if (failure != null) {
                throw failure;
            }
            return known(id);
        }

        private void fetch() {
            Duration rest = keys == null ? Duration.ZERO : BETWEEN_REFETCHES;
            try {
                keys = JWKSet.parse(client.get("The LMS's key set", url, null, MediaType.APPLICATION_JSON)
                        .json()
                        .toString());
                failure = null;
            } catch (ParseException e) {
                failure = new Refusal(Problem.UNAVAILABLE, "The registration's key set URL does not give a JWK set.");
            } catch (Refusal e) {
                failure = e;
            }
            restsUntil = Instant.now().plus(failure == null ? rest : AFTER_FAILURE);
        }
    }
}
