package org.stepgrad.gateway.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.WebApplicationException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Problem;
import org.stepgrad.http.Requester;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** Rate limits for each key, person and anonymous address. With local access there are none. */
@Singleton
public final class Quotas {
    private static final int MOST_BUCKETS = 100_000;

    private enum Kind {
        KEY,
        PERSON,
        ADDRESS,
        SUBMISSIONS
    }

    private record Account(Kind kind, String tenant, String id) {}

    private final QuotaLimits limits;
    // Null while access is local. A bucket that has rested for a minute is full, and so the same as a new one.
    private final @Nullable Cache<Account, Bucket> buckets;
    private final Map<Account, Integer> trainings = new ConcurrentHashMap<>();

    Quotas(Site site, Config config) {
        limits = Settings.read(
                "stepgrad.quota", QuotaLimits.DEFAULT, name -> config.getOptionalValue(name, String.class));
        buckets = site.mode() == Site.Mode.LOCAL
                ? null
                : Caffeine.newBuilder()
                        .maximumSize(MOST_BUCKETS)
                        .expireAfterAccess(Duration.ofMinutes(1))
                        .build();
    }

    void admit(Caller caller, RoutingContext context) {
        if (buckets == null) {
            return;
        }
        Account account = accountOf(caller, context.request());
        take(account);
        Requester.set(account);
        if (context.normalizedPath().startsWith("/api/v1/train")
                && context.request().method().equals(HttpMethod.POST)) {
            holdTraining(account, context);
        }
    }

    /** Counts an attempt against its learner, so that one of them cannot spend the key that their LMS shares. */
    public void admitSubmission(String tenant, String learner) {
        take(new Account(Kind.SUBMISSIONS, tenant, learner));
    }

    private static Account accountOf(Caller caller, HttpServerRequest request) {
        if (caller.role() == Role.ANYONE) {
            return new Account(Kind.ADDRESS, "", request.remoteAddress().host());
        }
        return caller.apiKey() != null && caller.role() != Role.LEARNER
                ? new Account(Kind.KEY, caller.tenant(), caller.apiKey())
                : new Account(Kind.PERSON, caller.tenant(), caller.subject());
    }

    private void take(Account account) {
        if (buckets == null) {
            return;
        }
        int perMinute = switch (account.kind) {
            case KEY -> limits.keyPerMinute();
            case PERSON -> limits.personPerMinute();
            case ADDRESS -> limits.addressPerMinute();
            case SUBMISSIONS -> limits.submissionsPerMinute();
        };
        ConsumptionProbe probe = buckets.get(
                        account,
                        fresh -> Bucket.builder()
                                .addLimit(limit ->
                                        limit.capacity(perMinute).refillGreedy(perMinute, Duration.ofMinutes(1)))
                                .build())
                .tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill()) + 1;
            String what = account.kind == Kind.SUBMISSIONS
                    ? " submissions a minute for each learner"
                    : " calls a minute for each " + account.kind.name().toLowerCase(Locale.ROOT);
            Problem problem = Problem.of(
                    Problem.RATE_LIMITED, "The limit is " + perMinute + what + ". Try again in " + seconds + " s.");
            throw new WebApplicationException(problem.response()
                    .header("Retry-After", null)
                    .header("Retry-After", seconds)
                    .build());
        }
    }

    /** Training has a lane of its own. This keeps one caller from filling that lane's queue. */
    private void holdTraining(Account account, RoutingContext context) {
        int held = trainings.merge(account, 1, Integer::sum);
        Runnable release = () -> trainings.computeIfPresent(account, (same, count) -> count == 1 ? null : count - 1);
        if (context.response().closed()) {
            release.run();
        } else {
            context.addEndHandler(ended -> release.run());
        }
        if (held > limits.trainingsAtOnce()) {
            throw new Refusal(
                    Problem.RATE_LIMITED,
                    "The limit is " + limits.trainingsAtOnce()
                            + " training runs at once for each caller. Wait for one to end.");
        }
    }
}
