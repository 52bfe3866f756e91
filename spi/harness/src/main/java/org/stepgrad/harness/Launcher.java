package org.stepgrad.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The packaged {@code stepgrad} command, run as a user runs it.
 *
 * @param script the launcher's path
 * @param environment variables to add to this process's own
 */
public record Launcher(Path script, Map<String, String> environment) {
    private static @Nullable Launcher unpacked;

    /** What a finished command left. */
    public record Outcome(int status, String out, String err) {}

    /** The launcher of the release archive that this build made, unpacked into a path with a space. For tests in deploy. */
    public static synchronized Launcher packaged() {
        if (unpacked == null) {
            Path archive = Path.of(Objects.requireNonNull(
                    System.getProperty("stepgrad.archive"), "Name the release archive in -Dstepgrad.archive"));
            Path folder = archive.resolveSibling("unpacked release " + System.getProperty("stepgrad.fork", "1"));
            Launcher shell = new Launcher(Path.of("/bin/sh"), Map.of());
            Outcome outcome = shell.run(
                    Path.of("."),
                    "-c",
                    "rm -rf \"$1\" && mkdir \"$1\" && tar -xzf \"$0\" -C \"$1\" --strip-components=1",
                    archive.toString(),
                    folder.toString());
            if (outcome.status() != 0) {
                throw new IllegalStateException(outcome.err());
            }
            unpacked = at(folder.resolve("bin/stepgrad"));
        }
        return unpacked;
    }

    public static Launcher at(Path script) {
        // Short-lived servers gain nothing from the optimizing compiler, and tests leave no cache in the user's home.
        return new Launcher(script, Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1", "STEPGRAD_CACHE", "off"));
    }

    public Launcher with(String variable, String value) {
        Map<String, String> extended = new HashMap<>(environment);
        extended.put(variable, value);
        return new Launcher(script, Map.copyOf(extended));
    }

    /** Runs a command to its end in the given working directory, with nothing on its standard input. */
    public Outcome run(Path directory, String... arguments) {
        try {
            Path errors = Files.createTempFile("stepgrad", ".err");
            Process process = command(List.of(arguments))
                    .directory(directory.toFile())
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            Outcome outcome = new Outcome(process.onExit().join().exitValue(), out, Files.readString(errors));
            Files.delete(errors);
            return outcome;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts {@code serve}, {@code engine-service} or {@code render-service} on a free port, without waiting for it. */
    public Server start(String... arguments) {
        return new Server(this, List.of(arguments));
    }

    ProcessBuilder command(List<String> arguments) {
        List<String> line = new ArrayList<>(List.of(script.toString()));
        line.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(line);
        builder.environment().putAll(environment);
        return builder;
    }
}
