package org.stepgrad.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.stepgrad.harness.Launcher;

/** Prints the tables of docs/performance.md. An argument keeps only the rows whose title contains it. */
public final class Benchmark {
    private static final Duration FIRST_WARM_UP = Duration.ofSeconds(12);
    private static final Duration SPELL = Duration.ofMillis(400);
    private static final int MOST_SPELLS = 8;
    // A job is warm once a spell is no more than this much faster than the one before.
    private static final double SETTLED = 0.9;

    private Benchmark() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory(Path.of("target"), "run").toAbsolutePath();
        Launcher release = new Launcher(Launcher.packaged().script(), Map.of("STEPGRAD_CACHE", folder.toString()));
        String wanted = String.join(" ", arguments);
        Workloads workloads = new Workloads();
        List<Job> jobs = workloads.all().stream()
                .filter(job -> job.title().contains(wanted))
                .toList();
        List<String> rows = new ArrayList<>(List.of("| Median, ms |", "|---|"));
        jobs.forEach(job -> rows.add("| " + job.title() + " |"));

        addColumn(new InJava(), jobs, rows);
        addColumn(new OnTheCommandLine(release, folder), jobs, rows);
        List<String> crowds;
        try (OverRest one = OverRest.oneProcess(release)) {
            addColumn(one, jobs, rows);
            try (OverRest three = OverRest.threeProcesses(release)) {
                addColumn(three, jobs, rows);
            }
            try (InTheBrowser browser = new InTheBrowser(one.url())) {
                addColumn(browser, jobs, rows);
            }
            System.out.println(String.join("\n", rows) + "\n");
            crowds = "callers".contains(wanted) ? new Crowds(one, workloads).table() : List.of();
        }
        System.out.println(String.join("\n", crowds) + "\n\nThe gateway is ready in "
                + startUp(release).percentile(0.5) + " ms.");
        // The browser's driver would keep this process alive.
        System.exit(0);
    }

    private static void addColumn(Way way, List<Job> jobs, List<String> rows) {
        rows.set(0, rows.get(0) + " " + way.title() + " |");
        rows.set(1, rows.get(1) + "--:|");
        // A new process for each call has nothing to warm up.
        boolean lasting = !(way instanceof OnTheCommandLine);
        jobs.stream()
                .filter(way::offers)
                .findFirst()
                .ifPresent(job -> Timings.of(way, job, lasting ? FIRST_WARM_UP : Duration.ZERO, 1));
        for (int i = 0; i < jobs.size(); i++) {
            Job job = jobs.get(i);
            String median = "";
            if (way.offers(job)) {
                if (lasting) {
                    warmUp(way, job);
                }
                median = Timings.of(way, job, SPELL, 3).percentile(0.5);
                System.err.println(way.title() + ": " + job.title() + ": " + median + " ms");
            }
            rows.set(i + 2, rows.get(i + 2) + " " + median + " |");
        }
    }

    private static void warmUp(Way way, Job job) {
        double before = Double.POSITIVE_INFINITY;
        for (int spell = 0; spell < MOST_SPELLS; spell++) {
            double median = Timings.of(way, job, SPELL, 1).median();
            if (median > SETTLED * before || median > 2.0 * SPELL.toMillis()) {
                return;
            }
            before = median;
        }
    }

    private static Timings startUp(Launcher release) {
        return new Timings(DoubleStream.generate(() -> {
                    long start = System.nanoTime();
                    OverRest ready = OverRest.oneProcess(release);
                    double milliseconds = (System.nanoTime() - start) / 1e6;
                    ready.close();
                    return milliseconds;
                })
                .limit(3));
    }
}
