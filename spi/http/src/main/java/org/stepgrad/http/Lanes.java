package org.stepgrad.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.config.Config;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** Runs work off the event loop, in its {@link Lane}. */
@Singleton
public final class Lanes {
    private record Pool(WorkerExecutor threads, AtomicInteger jobs, int mostJobs) {}

    /** The settings {@code stepgrad.lanes.NAME.threads} and {@code .queue}. */
    public record Size(int threads, int queue) {}

    private final Vertx vertx;
    private final Config config;
    private final MeterRegistry meters;
    private final Map<Lane, Pool> pools = new ConcurrentHashMap<>();

    Lanes(Vertx vertx, Config config, MeterRegistry meters) {
        this.vertx = vertx;
        this.config = config;
        this.meters = meters;
    }

    /** The work's result. If the client goes away first, the work is dropped or its thread interrupted. */
    public <T> Uni<T> run(Lane lane, Callable<T> work) {
        Pool pool = pools.computeIfAbsent(lane, this::open);
        return Uni.createFrom().emitter(emitter -> {
            if (pool.jobs.incrementAndGet() > pool.mostJobs) {
                pool.jobs.decrementAndGet();
                emitter.fail(new Refusal(
                        Problem.OVERLOADED, "Too many requests of this kind are waiting. Try again shortly."));
                return;
            }
            FutureTask<T> task = new FutureTask<>(work);
            emitter.onTermination(() -> task.cancel(true));
            pool.threads
                    .executeBlocking(
                            () -> {
                                task.run();
                                // An interrupt was meant for this job, and not for the thread's next.
                                return Thread.interrupted();
                            },
                            false)
                    .onComplete(done -> {
                        pool.jobs.decrementAndGet();
                        report(task, emitter);
                    });
        });
    }

    private static <T> void report(FutureTask<T> task, UniEmitter<? super T> emitter) {
        try {
            emitter.complete(task.get(0, TimeUnit.SECONDS));
        } catch (ExecutionException e) {
            emitter.fail(e.getCause());
        } catch (InterruptedException | TimeoutException | CancellationException e) {
            if (!task.isCancelled()) {
                emitter.fail(new Refusal(Problem.UNAVAILABLE, "The server is shutting down."));
            }
        }
    }

    private Pool open(Lane lane) {
        Size size = Settings.read(
                "stepgrad.lanes." + lane.name(),
                new Size(lane.threads(), lane.queue()),
                name -> config.getOptionalValue(name, String.class));
        AtomicInteger jobs = new AtomicInteger();
        Gauge.builder("stepgrad.lane.jobs", jobs, AtomicInteger::get)
                .description("Jobs running or waiting")
                .tag("lane", lane.name())
                .register(meters);
        return new Pool(
                vertx.createSharedWorkerExecutor(lane.name(), size.threads, 1, TimeUnit.HOURS),
                jobs,
                size.threads + size.queue);
    }
}
