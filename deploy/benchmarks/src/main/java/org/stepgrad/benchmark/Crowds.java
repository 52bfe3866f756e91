package org.stepgrad.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.stepgrad.benchmark.Job.Feature;

/** Many callers at once on one gateway. Every caller stops by itself, and any refusal fails the run. */
final class Crowds {
    private static final Duration SPELL = Duration.ofSeconds(5);
    private static final Executor OWN_THREAD = task -> new Thread(task).start();

    private final Way gateway;
    private final Workloads workloads;

    Crowds(Way gateway, Workloads workloads) {
        this.gateway = gateway;
        this.workloads = workloads;
    }

    List<String> table() {
        Job small = workloads.scalars(Feature.EXPLAIN, "text", 20);
        List<String> rows = new ArrayList<>(
                List.of("| Callers | Calls a second | Median, ms | 99th percentile, ms |", "|---|--:|--:|--:|"));
        rows.add(row(small, 16, ""));
        rows.add(row(workloads.scalars(Feature.EXPLAIN, "svg", 20), 16, ""));
        Job submission = workloads.all().stream()
                .filter(job -> job.feature() == Feature.SUBMIT)
                .findFirst()
                .orElseThrow();
        // Storing and marking reach much more code than the other jobs, and take longer to warm up.
        Timings.of(gateway, submission, SPELL.multipliedBy(3), 1);
        rows.add(row(submission, 16, ""));
        rows.add(row(workloads.training("iris", 4, 8, 3, 1_000), 16, ""));
        rows.add(row(workloads.scalars(Feature.EXPLAIN, "text", 20_000), 16, ""));
        List<CompletableFuture<Timings>> heavy =
                new ArrayList<>(callers(workloads.training("digits", 64, 32, 10, 1_000), 4));
        heavy.addAll(callers(workloads.scalars(Feature.EXPLAIN, "svg", 2_000), 4));
        rows.add(row(small, 1, ", beside 4 × training and 4 × large pictures"));
        heavy.forEach(CompletableFuture::join);
        return rows;
    }

    private List<CompletableFuture<Timings>> callers(Job job, int count) {
        return IntStream.range(0, count)
                .mapToObj(caller -> CompletableFuture.supplyAsync(() -> Timings.of(gateway, job, SPELL, 1), OWN_THREAD))
                .toList();
    }

    private String row(Job job, int count, String remark) {
        long start = System.nanoTime();
        Timings all = new Timings(callers(job, count).stream().map(CompletableFuture::join).toList().stream()
                .flatMapToDouble(Timings::stream));
        return "| "
                + String.join(
                        " | ",
                        count + " × " + job.title() + remark,
                        Timings.rounded(all.count() * 1e9 / (System.nanoTime() - start)),
                        all.percentile(0.5),
                        all.percentile(0.99))
                + " |";
    }
}
