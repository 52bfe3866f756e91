package org.stepgrad.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.stepgrad.harness.Launcher;

/** A new process of the release's command for each call. */
final class OnTheCommandLine implements Way {
    private final Launcher launcher;
    private final Path folder;

    OnTheCommandLine(Launcher launcher, Path folder) {
        this.launcher = launcher;
        this.folder = folder;
    }

    @Override
    public String title() {
        return "Command";
    }

    @Override
    public boolean offers(Job job) {
        return job.feature() != Job.Feature.GRADE && job.feature() != Job.Feature.SUBMIT;
    }

    @Override
    public Runnable prepare(Job job) throws IOException {
        Path input = folder.resolve("input");
        List<String> command = new ArrayList<>(List.of(
                "-c", "exec \"$0\" \"$@\" <input >/dev/null", launcher.script().toString()));
        if (job.feature() == Job.Feature.EXPLAIN) {
            Map<String, Object> request = job.request().get();
            Files.writeString(input, String.valueOf(request.get("expression")));
            command.addAll(List.of("explain", "-", String.valueOf(request.get("inputs")), "--as", job.renderer()));
        } else {
            Files.write(input, InJava.body(job));
            command.addAll(
                    job.feature() == Job.Feature.RENDER
                            ? List.of("render", "input", "--as", job.renderer())
                            : List.of("train", "input", "--report", "report-" + System.nanoTime()));
        }
        Launcher shell = new Launcher(Path.of("/bin/sh"), launcher.environment());
        return () -> {
            Launcher.Outcome outcome = shell.run(folder, command.toArray(String[]::new));
            if (outcome.status() != 0) {
                throw new IllegalStateException(outcome.err());
            }
        };
    }
}
