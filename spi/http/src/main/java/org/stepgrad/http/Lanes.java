package org.stepgrad.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Context;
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
import org.eclipse.microprofile.config.Config;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** Runs work off the event loop, in its {@link Lane}. Where work has to wait, {@link Requester}s take turns. */
@Singleton
public final class Lanes {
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
            Job<T> job = new Job<>(Requester.current(), vertx.getOrCreateContext(), new FutureTask<>(work), emitter);
            emitter.onTermination(() -> {
                if (job.task.cancel(true)) {
                    pool.withdraw(job);
                }
            });
            pool.submit(job);
        });
    }

    private Pool open(Lane lane) {
        Size size = Settings.read(
                "stepgrad.lanes." + lane.name(),
                new Size(lane.threads(), lane.queue()),
                name -> config.getOptionalValue(name, String.class));
        Pool pool = new Pool(vertx.createSharedWorkerExecutor(lane.name(), size.threads, 1, TimeUnit.HOURS), size);
        Gauge.builder("stepgrad.lane.jobs", pool, Pool::jobs)
                .description("Jobs running or waiting")
                .tag("lane", lane.name())
                .register(meters);
        return pool;
    }

    /** @param context the request's, which holds its id and its trace */
    private record Job<T>(Object requester, Context context, FutureTask<T> task, UniEmitter<? super T> emitter) {
        boolean work() {
            task.run();
            // An interrupt was meant for this job, and not for the thread's next.
            return Thread.interrupted();
        }

        void report() {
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

        void turnAway() {
            context.runOnContext(now -> emitter.fail(
                    new Refusal(Problem.OVERLOADED, "Too many requests of this kind are waiting. Try again shortly.")));
        }
    }

    private static final class Pool {
        private final WorkerExecutor threads;
        private final int mostRunning;
        private final FairQueue<Job<?>> waiting;
        private int running;

        Pool(WorkerExecutor threads, Size size) {
            this.threads = threads;
            this.mostRunning = size.threads;
            this.waiting = new FairQueue<>(size.queue);
        }

        synchronized int jobs() {
            return running + waiting.size();
        }

        void submit(Job<?> job) {
            if (takeThreadOrWait(job)) {
                start(job);
            }
        }

        private synchronized boolean takeThreadOrWait(Job<?> job) {
            if (running < mostRunning) {
                running++;
                return true;
            }
            Job<?> surplus = waiting.add(job.requester, job);
            if (surplus != null) {
                surplus.turnAway();
            }
            return false;
        }

        synchronized void withdraw(Job<?> job) {
            waiting.remove(job.requester, job);
        }

        private void start(Job<?> job) {
            threads.executeBlocking(job::work, false).onComplete(done -> {
                handOnThread();
                job.report();
            });
        }

        private synchronized void handOnThread() {
            Job<?> next = waiting.poll();
            if (next == null) {
                running--;
            } else {
                next.context.runOnContext(now -> start(next));
            }
        }
    }
}
