package org.stepgrad.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stepgrad.harness.Launcher;
import org.stepgrad.harness.Programs;
import org.stepgrad.harness.Server;
import org.stepgrad.json.Json;

/** A public server on SQLite, set up by command as docs/operating.md says. The guide's examples need curl and jq. */
class HostingIT {
    private static final Launcher LAUNCHER = Launcher.packaged().with("QUARKUS_HTTP_ACCESS_LOG_ENABLED", "true");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```sh\n(.*?)```(?:\\s*```(json|csv)\n(.*?)```)?");

    @TempDir
    static Path folder;

    private static String key;
    private static Server server;

    @BeforeAll
    static void setUp() {
        server = LAUNCHER.start(
                "serve",
                "--access",
                "public",
                "--data",
                folder.resolve("my data?").toString());
        stepgrad("tenants", "create", "physics");
        key = stepgrad("keys", "create", "--tenant", "physics", "--role", "administrator");
        server.awaitReady();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static String stepgrad(String... arguments) {
        Launcher.Outcome outcome = LAUNCHER.run(
                folder,
                Stream.concat(Stream.of(arguments), Stream.of("--data", "my data?"))
                        .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out().strip();
    }

    @Test
    void anyoneMayExplainAndNobodyMayReadStoredDataOrMetrics() {
        assertThat(server.post("/api/v1/explain/text", "{\"expression\": \"1\"}", "Origin", "https://other.example")
                        .statusCode())
                .isEqualTo(200);
        assertThat(Stream.of("/api/v1/assignments", "/api/v1/learner-data", "/q/metrics")
                        .map(path -> server.get(path).statusCode()))
                .containsOnly(401);
    }

    @Test
    void whatWasAcknowledgedSurvivesAKillAndABackupAndIsNotInTheLog() {
        Classroom classroom = new Classroom(server, key);

        CompletableFuture<Void> submitted = classroom.submit(40, List.of(server));
        classroom.awaitAcknowledged(10);
        server.restart();
        submitted.join();
        classroom.assertStoredBy(server.awaitReady(), 40);

        stepgrad("backup", "copy");
        try (Server restored = LAUNCHER.start(
                "serve", "--access", "private", "--data", folder.resolve("copy").toString())) {
            classroom.assertStoredBy(restored.awaitReady(), 40);
        }
        assertThat(server.log())
                .contains("/attempts 201")
                .doesNotContain(key.substring(key.lastIndexOf('_')), "2718281828", "learner1");
    }

    @Test
    void theIntegratorsExamplesPrintWhatTheGuideShows() throws IOException {
        Programs.require("curl");
        Programs.require("jq");
        List<MatchResult> examples = EXAMPLE.matcher(Files.readString(Path.of("../docs/integrating.md")))
                .results()
                .toList();
        String script =
                examples.stream().map(example -> example.group(1)).collect(Collectors.joining("echo NEXT-EXAMPLE\n"));

        Launcher.Outcome outcome = new Launcher(
                        Programs.require("bash"), Map.of("STEPGRAD", server.url(), "KEY", key, "no_proxy", "*"))
                .run(folder, "-euo", "pipefail", "-c", script);

        assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
        String[] printed = outcome.out().split("NEXT-EXAMPLE\n", -1);
        assertThat(examples).hasSizeGreaterThan(8).hasSameSizeAs(printed);
        for (int i = 0; i < printed.length; i++) {
            MatchResult example = examples.get(i);
            if ("json".equals(example.group(2))) {
                assertThat(Json.read(printed[i].getBytes(UTF_8), JsonNode.class))
                        .as(example.group(1))
                        .isEqualTo(Json.read(example.group(3).getBytes(UTF_8), JsonNode.class));
            } else {
                assertThat(printed[i].replace("\uFEFF", ""))
                        .as(example.group(1))
                        .isEqualToNormalizingNewlines(requireNonNullElse(example.group(3), ""));
            }
        }
    }
}
