package org.stepgrad.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/**
 * Checks the operator's settings against the tables of docs/settings.md, before anything uses them. A misspelt one would
 * otherwise leave its default in force: SQLite in place of PostgreSQL, or a sign-in that is open to everyone.
 */
@Singleton
public final class KnownSettings {
    private static final Pattern ROW = Pattern.compile("\\| `(STEPGRAD_\\w+)` \\|( [0-9,]+ \\|)?");
    private static final Pattern LANE = Pattern.compile("STEPGRAD_LANES_\\w+_(?:THREADS|QUEUE)");
    // The services' own mark, and the launcher's.
    private static final List<String> INTERNAL = List.of("STEPGRAD_BACKEND", "STEPGRAD_JAR");
    private static final int MOST_SLIPPED_CHARACTERS = 2;

    void checkAtStart(@Observes @Priority(0) Router router, Config config) {
        check(config);
    }

    /** Refuses a name that is nearly a setting's, or a number that is none. Another name may not be meant for us. */
    public static void check(Config config) {
        Map<String, Boolean> numeric = documented();
        Map<String, String> given = new TreeMap<>();
        for (String name : config.getPropertyNames()) {
            if (name.regionMatches(true, 0, "stepgrad", 0, 8)) {
                config.getOptionalValue(name, String.class).ifPresent(text -> given.put(Settings.variable(name), text));
            }
        }
        given.forEach((name, text) -> {
            if (numeric.getOrDefault(name, LANE.matcher(name).matches())) {
                if (!text.strip().matches("0*[1-9][0-9]{0,17}")) {
                    throw invalid(
                            name + " takes a whole number above 0, in digits alone, not " + Refusal.quoted(text) + ".");
                }
            } else if (name.startsWith("STEPGRAD_") && !numeric.containsKey(name) && !INTERNAL.contains(name)) {
                for (String known : numeric.keySet()) {
                    if (differBySlip(name, known)) {
                        throw invalid(name + " is not a setting. Did you mean " + known + "?");
                    }
                }
                Logger.getLogger(KnownSettings.class)
                        .warnf("%s is not a setting, and is ignored. docs/settings.md lists them.", name);
            }
        });
    }

    /** Each variable, and whether its default is a number. */
    private static Map<String, Boolean> documented() {
        try (InputStream page = requireNonNull(KnownSettings.class.getResourceAsStream("/settings.md"))) {
            Map<String, Boolean> numeric = new TreeMap<>();
            for (Matcher row = ROW.matcher(new String(page.readAllBytes(), UTF_8)); row.find(); ) {
                numeric.put(row.group(1), row.group(2) != null);
            }
            return numeric;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean differBySlip(String one, String other) {
        int shorter = Math.min(one.length(), other.length());
        int start = 0;
        while (start < shorter && one.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
            end++;
        }
        return Math.max(one.length(), other.length()) - start - end <= MOST_SLIPPED_CHARACTERS;
    }

    private static Refusal invalid(String detail) {
        return new Refusal(Refusal.INVALID_ARGUMENT, detail);
    }
}
