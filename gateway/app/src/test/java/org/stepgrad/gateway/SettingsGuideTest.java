package org.stepgrad.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.Limits;
import org.stepgrad.gateway.access.QuotaLimits;
import org.stepgrad.gateway.backend.BackendLimits;
import org.stepgrad.http.Spool;
import org.stepgrad.json.Settings;
import org.stepgrad.render.RenderLimits;

/** docs/settings.md has every setting that the code reads, with the defaults of the numeric ones. */
class SettingsGuideTest {
    // Strings that look like settings: prefixes of the records below, a file, a metric, and marks of our own.
    private static final Set<String> NO_SETTINGS =
            Set.of("stepgrad.archive", "stepgrad.backend", "stepgrad.db", "stepgrad.identity", "stepgrad.lane.jobs");

    private final String guide = read(Path.of("../../docs/settings.md"));

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> inSources(String pattern) throws IOException {
        List<String> found = new ArrayList<>();
        for (String module :
                List.of("gateway/app", "spi/http", "render-service/core", "render-service/app", "engine-service/app")) {
            try (Stream<Path> files = Files.walk(Path.of("../..", module, "src/main/java"))) {
                files.filter(Files::isRegularFile)
                        .flatMap(file ->
                                Pattern.compile(pattern).matcher(read(file)).results())
                        .forEach(match -> found.add(match.group(1)));
            }
        }
        return found;
    }

    @Test
    void everyNamedSettingAndLaneIsInTheGuide() throws IOException {
        assertThat(inSources("\"(stepgrad\\.[a-z.-]*[a-z])\""))
                .filteredOn(name -> !NO_SETTINGS.contains(name))
                .hasSizeGreaterThan(15)
                .allSatisfy(name -> assertThat(guide.contains("| `" + Settings.variable(name)))
                        .as(name)
                        .isTrue());
        assertThat(inSources("\\bsetting\\s*\\.apply\\(\"([a-z-]+)\""))
                .hasSizeGreaterThan(10)
                .allSatisfy(name -> assertThat(guide.contains(Settings.variable(name) + "` |"))
                        .as(name)
                        .isTrue());
        assertThat(inSources("new Lane\\(\\s*\"([a-z-]+)\","))
                .hasSizeGreaterThan(5)
                .allSatisfy(lane -> assertThat(guide.contains("| `" + lane + "` |"))
                        .as(lane)
                        .isTrue());
    }

    @Test
    void theGuidesNumbersAreTheDefaults() {
        Function<String, Optional<String>> documented = name -> {
            Matcher row = Pattern.compile("\\| `" + Settings.variable(name) + "` \\| ([0-9,]+) \\|")
                    .matcher(guide);
            assertThat(row.find()).as("a row for " + Settings.variable(name)).isTrue();
            return Optional.of(row.group(1).replace(",", ""));
        };

        Map.<String, Record>of(
                        "stepgrad.limits",
                        Limits.DEFAULT,
                        "stepgrad.plugin-limits",
                        RenderLimits.DEFAULT,
                        "stepgrad.backends",
                        BackendLimits.DEFAULT,
                        "stepgrad.spool",
                        Spool.Size.DEFAULT,
                        "stepgrad.quota",
                        QuotaLimits.DEFAULT)
                .forEach((prefix, defaults) ->
                        assertThat(Settings.read(prefix, defaults, documented)).isEqualTo(defaults));
    }
}
