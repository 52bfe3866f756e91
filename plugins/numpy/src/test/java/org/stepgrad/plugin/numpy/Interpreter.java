package org.stepgrad.plugin.numpy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stepgrad.harness.Programs;
import org.stepgrad.json.Json;

/** Runs scripts in a real Python with NumPy, many to a process. */
final class Interpreter {
    /** A tensor is its shape and then its elements, as Python prints them. */
    record Outcome(int status, String printed, List<String> output, Map<String, List<String>> gradients) {}

    private static Path python;

    private Interpreter() {}

    /** Each job has a {@code script}, and {@code inputs} if not the script's own. */
    static List<Outcome> run(List<? extends Map<String, ?>> jobs) throws Exception {
        Path driver = Path.of(Interpreter.class.getResource("driver.py").toURI());
        Process process = new ProcessBuilder(python().toString(), driver.toString())
                .redirectError(Redirect.INHERIT)
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(Json.write(jobs));
        }
        byte[] printed = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as("Python's exit status").isZero();
        return List.of(Json.read(printed, Outcome[].class));
    }

    private static Path python() throws IOException, InterruptedException {
        // A version manager's Python often hides the system's, which is the one with a packaged NumPy.
        for (Path candidate : Stream.concat(Stream.of(Path.of("/usr/bin/python3")), Programs.find("python3").stream())
                .toList()) {
            if (python == null
                    && Files.isExecutable(candidate)
                    && new ProcessBuilder(candidate.toString(), "-c", "import numpy")
                                    .start()
                                    .waitFor()
                            == 0) {
                python = candidate;
            }
        }
        if (python == null) {
            throw Programs.missing("Python 3 with NumPy");
        }
        return python;
    }
}
