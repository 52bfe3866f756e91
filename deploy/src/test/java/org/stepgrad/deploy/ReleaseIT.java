package org.stepgrad.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stepgrad.harness.Launcher;
import org.stepgrad.harness.Server;

/** The release archive, unpacked into a path with a space and run from elsewhere. */
class ReleaseIT {
    private static final Launcher LAUNCHER = Launcher.packaged();
    private static final Path HOME = LAUNCHER.script().getParent().getParent();

    @TempDir
    Path elsewhere;

    @Test
    void explainsThroughALinkInTheCLocaleWithAndWithoutItsClassArchive() throws IOException {
        Path cache = elsewhere.resolve("my cache");
        Launcher linked = Launcher.at(Files.createSymbolicLink(elsewhere.resolve("sg"), LAUNCHER.script()))
                .with("LC_ALL", "C");
        // The shell makes the bytes of θ, whatever this JVM's own locale is.
        Launcher shell = new Launcher(Path.of("/bin/sh"), linked.environment());
        String command = "t=$(printf '\\316\\270'); ./sg explain \"$t*$t\" \"$t=3\"";

        Launcher.Outcome plain = shell.run(elsewhere, "-c", command);

        assertThat(plain.out()).contains("∂out/∂θ");
        assertThat(plain.err()).isEmpty();
        assertThat(shell.with("STEPGRAD_CACHE", cache.toString()).run(elsewhere, "-c", command))
                .isEqualTo(plain);
        assertThat(cache)
                .isDirectoryContaining(file ->
                        file.toString().endsWith(".jsa") && file.toFile().length() > 0);
    }

    @Test
    void theExampleBuildsAgainstTheReleaseAndIsNotBundled() throws IOException {
        Path classes = Files.createDirectories(elsewhere.resolve("classes"));
        Path plugins = Files.createDirectories(elsewhere.resolve("plugins"));
        Path example = HOME.resolve("sdk/example/src/main");

        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-d",
                                classes.toString(),
                                "-cp",
                                HOME.resolve("sdk/example/lib/stepgrad-spi.jar").toString(),
                                example.resolve("java/org/stepgrad/example/CsvRenderer.java")
                                        .toString()))
                .isZero();
        assertThat(java.util.spi.ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "cf",
                                plugins.resolve("csv.jar").toString(),
                                "-C",
                                classes.toString(),
                                ".",
                                "-C",
                                example.resolve("resources").toString(),
                                "."))
                .isZero();

        assertThat(LAUNCHER.run(
                                elsewhere,
                                "explain",
                                "x*x",
                                "x=3",
                                "--as",
                                "csv",
                                "--separator",
                                "semicolon",
                                "--plugins",
                                "plugins")
                        .out())
                .contains("\"x\";input;0;3;6");
        assertThat(LAUNCHER.run(elsewhere, "explain", "x*x", "x=3", "--as", "csv")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void carriesTheTestkitAndAWindowsLauncher() throws IOException {
        try (JarFile testkit =
                new JarFile(HOME.resolve("sdk/example/lib/stepgrad-testkit.jar").toFile())) {
            assertThat(testkit.stream().map(JarEntry::getName))
                    .contains("org/stepgrad/testkit/RendererContract.class")
                    .noneMatch(name -> name.startsWith("com/fasterxml/"));
        }
        assertThat(HOME.resolve("bin/stepgrad.cmd")).content().startsWith("@echo off\r\n");
    }

    @Test
    void servesItsDescriptionAndMetrics() {
        Server server = Server.shared();
        server.post("/api/v1/explain/text", "{\"expression\": \"x*x\", \"inputs\": \"x=3\"}");

        assertThat(server.get("/q/swagger-ui/").body()).contains("swagger-ui");
        assertThat(server.get("/q/metrics").body())
                .contains("http_server_requests_seconds_count", "/api/v1/explain/{renderer}");
    }

    @Test
    void aServiceRefusesToListenBeyondLoopbackWithoutAToken() {
        Launcher.Outcome outcome = LAUNCHER.run(elsewhere, "engine-service", "--host", "0.0.0.0", "--port", "0");

        assertThat(outcome.err()).contains("error: ", "STEPGRAD_SERVICE_TOKEN").doesNotContain("\tat ");
        assertThat(outcome.status()).isEqualTo(1);
    }
}
