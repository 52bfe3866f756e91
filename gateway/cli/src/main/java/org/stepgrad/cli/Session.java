package org.stepgrad.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.Settings;
import org.stepgrad.render.Renderers;
import org.stepgrad.spi.Refusal;

/** What one run of the command works with: its streams, its settings, the engine and the renderers. */
final class Session {
    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter err;
    private final Function<String, Optional<String>> settings;
    private final Renderers renderers;
    private final Map<String, String> sources = new HashMap<>();

    Session(
            InputStream in,
            OutputStream out,
            PrintWriter err,
            Map<String, String> environment,
            List<String> arguments) {
        this.in = in;
        this.out = out;
        this.err = err;
        Optional<String> plugins = pluginFolder(arguments);
        this.settings = name -> plugins.filter(folder -> name.equals(Renderers.FOLDER_SETTING))
                .or(() -> Optional.ofNullable(environment.get(Settings.variable(name)))
                        .filter(value -> !value.isEmpty()));
        this.renderers = Renderers.configured(settings);
        renderers.problems().forEach(problem -> err.println("warning: " + problem.message()));
    }

    /** Plugins add options and help to the command line, so they are loaded before it is parsed. */
    private static Optional<String> pluginFolder(List<String> arguments) {
        int flag = arguments.indexOf("--plugins");
        if (flag >= 0 && flag + 1 < arguments.size()) {
            return Optional.of(arguments.get(flag + 1));
        }
        return arguments.stream()
                .filter(argument -> argument.startsWith("--plugins="))
                .map(argument -> argument.substring(argument.indexOf('=') + 1))
                .findFirst();
    }

    Engine engine() {
        return new Engine(Settings.read("stepgrad.limits", Limits.DEFAULT, settings));
    }

    Renderers renderers() {
        return renderers;
    }

    OutputStream out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    /** The texts that a refusal's marks may point into, by the marks' source: {@code expression}, {@code inputs}. */
    Map<String, String> sources() {
        return sources;
    }

    /** A file that the user named, or standard input for {@code -}. */
    byte[] read(String file, int longest) throws IOException {
        Path path = Path.of(file);
        if (!file.equals("-") && (!Files.isReadable(path) || Files.isDirectory(path))) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    file + (Files.exists(path) ? " cannot be read as a file." : " does not exist."));
        }
        try (InputStream source = file.equals("-") ? in : Files.newInputStream(path)) {
            byte[] bytes = source.readNBytes(longest + 1);
            if (bytes.length > longest) {
                throw new Refusal(Refusal.LIMIT_EXCEEDED, file + " is longer than the limit of " + longest + " bytes.");
            }
            return bytes;
        }
    }
}
