package org.stepgrad.gateway.lti;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.spi.Refusal;

/**
 * Empties the outbox in the background. Each LMS gets a thread of its own while it has scores waiting, so that one which
 * hangs delays no other, and none gets more than a request at a time from this gateway.
 */
@Singleton
final class Courier implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Courier.class);
    private static final int ROUND_MILLIS = 1000;
    // The first round may open the database, which should not compete with the start.
    private static final int FIRST_ROUND_MILLIS = 3000;
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    private final Database database;
    // Made on first use, since most servers never meet an LMS.
    private final Provider<Outbox> outbox;
    private final Provider<Registrations> registrations;
    private final Provider<Gradebooks> gradebooks;
    private final Duration lease;
    private final Set<String> busy = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService rounds = Executors.newSingleThreadScheduledExecutor(Courier::thread);
    private final ExecutorService senders = Executors.newCachedThreadPool(Courier::thread);
    private volatile Instant restsUntil = Instant.EPOCH;

    @Inject
    Courier(
            Database database,
            Provider<Outbox> outbox,
            Provider<Registrations> registrations,
            Provider<Gradebooks> gradebooks,
            Config config) {
        this(
                database,
                outbox,
                registrations,
                gradebooks,
                Duration.ofMillis(LtiLimits.of(name -> config.getOptionalValue(name, String.class))
                        .claimMillis()));
    }

    Courier(
            Database database,
            Provider<Outbox> outbox,
            Provider<Registrations> registrations,
            Provider<Gradebooks> gradebooks,
            Duration lease) {
        this.database = database;
        this.outbox = outbox;
        this.registrations = registrations;
        this.gradebooks = gradebooks;
        this.lease = lease;
    }

    private static Thread thread(Runnable work) {
        Thread thread = new Thread(work, "lti-grades");
        thread.setDaemon(true);
        return thread;
    }

    /** The hosts and the seal are asked for here so that a mistake in their settings stops the start. */
    @SuppressWarnings({"FutureReturnValueIgnored", "UnusedVariable"})
    void start(@Observes StartupEvent event, PlatformHosts hosts, KeySeal seal) {
        rounds.scheduleWithFixedDelay(
                () -> guarded(this::round), FIRST_ROUND_MILLIS, ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }

    void stop(@Observes ShutdownEvent event) {
        close();
    }

    private void round() {
        if (Instant.now().isBefore(restsUntil) || !database.exists()) {
            return;
        }
        for (String registration : outbox.get().waiting()) {
            if (busy.add(registration)) {
                senders.execute(() -> {
                    guarded(() -> deliver(registration));
                    busy.remove(registration);
                });
            }
        }
    }

    /** Tries each of a registration's scores that is due. */
    void deliver(String id) {
        while (!senders.isShutdown()) {
            Optional<Outbox.Parcel> parcel = outbox.get().claim(id, lease);
            if (parcel.isEmpty()) {
                return;
            }
            Grade grade = parcel.get().grade();
            Grade.Outcome outcome = gradebooks.get().send(registrations.get().get(id), parcel.get());
            if (outcome.problem() != null
                    && !outcome.problem().equals(grade.problem())
                    && outcome.state() != Grade.State.CONFLICT) {
                LOG.warnf("A grade of assignment %s is not delivered: %s", grade.assignment(), outcome.problem());
            }
            outbox.get().settle(grade, outcome);
        }
    }

    /** Nothing may end the rounds. A claimed score is tried again when its claim runs out. */
    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            restsUntil = Instant.now().plus(AFTER_FAILURE);
            if (!(e instanceof Refusal) && !senders.isShutdown()) {
                LOG.error("The delivery of grades failed", e);
            }
        }
    }

    @Override
    public void close() {
        rounds.shutdown();
        senders.shutdown();
    }
}
