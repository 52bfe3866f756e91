package org.stepgrad.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Finds the outside programs that some tests need. */
public final class Programs {
    private Programs() {}

    /** The first of these names that is on PATH. With none, the calling test ends as {@link #missing} says. */
    public static Path require(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> find(name).stream())
                .findFirst()
                .orElseThrow(() -> missing(names[0] + " on PATH"));
    }

    public static Optional<Path> find(String name) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Thrown by a test that lacks something: it is skipped, or fails when the CI variable is set. */
    public static RuntimeException missing(String what) {
        String message = "This test needs " + what + ".";
        return System.getenv("CI") == null ? new TestAbortedException(message) : new IllegalStateException(message);
    }
}
