package org.stepgrad.gateway.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Finds a token's caller. A busy token is looked up once a second, and costs a map look-up otherwise. */
@Singleton
public final class Credentials {
    /** How long a gateway goes on believing a look-up, and so how long a revocation takes to reach all of them. */
    public static final Duration MEMORY = Duration.ofSeconds(1);

    // Apart from the storage lane, so that a class's submissions do not keep explanations waiting.
    private static final Lane LANE = new Lane("access", 4, 2048);
    private static final long MOST_CHARACTERS = 8 << 20;

    private record Lookup(long startedNanos, CompletableFuture<Caller> caller) {
        boolean isFresh() {
            return !caller.isDone() || System.nanoTime() - startedNanos < MEMORY.toNanos();
        }
    }

    private final List<Authenticator> authenticators;
    private final Lanes lanes;
    private final Cache<String, Lookup> lookups = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<String, Lookup>weigher((token, lookup) -> 512 + token.length())
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    Credentials(@All List<Authenticator> authenticators, Lanes lanes) {
        this.authenticators = authenticators;
        this.lanes = lanes;
    }

    /** The caller, or a failure with a {@link Refusal}. */
    CompletableFuture<Caller> callerOf(String token) {
        Lookup known = lookups.getIfPresent(token);
        if (known != null && known.isFresh()) {
            return known.caller;
        }
        Lookup started = new Lookup(
                System.nanoTime(), lanes.run(LANE, () -> authenticate(token)).subscribeAsCompletionStage());
        lookups.put(token, started);
        return started.caller;
    }

    private Caller authenticate(String token) {
        return authenticators.stream()
                .filter(authenticator -> authenticator.recognizes(token))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Problem.UNAUTHORIZED,
                        "The bearer token is of no kind that this server accepts. An API key starts with sgk_."))
                .authenticate(token);
    }
}
