package org.stepgrad.render;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Document;

/** The bundled renderers and those of a plugin folder. Safe for many threads. */
public final class Renderers {
    /** The code for a document kind that a renderer does not print. */
    public static final String UNSUPPORTED_KIND = "unsupported_kind";
    /** The code for a plugin that threw, lacked a class or wrote too much. */
    public static final String RENDERER_FAILED = "renderer_failed";
    /** The code for a plugin that ran out of time. */
    public static final String RENDERER_TIMEOUT = "renderer_timeout";
    /** The code for a plugin that is out of service, having run out of time before. */
    public static final String RENDERER_SUSPENDED = "renderer_suspended";

    /** The setting that names the plugin folder. */
    public static final String FOLDER_SETTING = "stepgrad.plugins";

    private static final long WARM_UP_PAUSE_MILLIS = 1_000;

    private final Map<String, Installed> installed = new TreeMap<>();
    private final List<PluginProblem> problems = new ArrayList<>();
    private final List<RendererInfo> list;

    /** Loads the renderers on the class path, then each jar and sub-folder of the plugin folder in order of name. */
    public Renderers(@Nullable Path pluginFolder, RenderLimits limits) {
        for (Renderer renderer : ServiceLoader.load(Renderer.class, Renderers.class.getClassLoader())) {
            String version = Objects.requireNonNullElse(
                    renderer.getClass().getPackage().getImplementationVersion(), "development");
            installed.put(renderer.id(), Installed.of(renderer, version, null));
        }
        if (pluginFolder != null) {
            for (Path entry : Plugin.entriesOf(pluginFolder)) {
                install(entry, limits);
            }
        }
        list = installed.values().stream().map(Installed::info).toList();
    }

    /** The same, from the settings {@value #FOLDER_SETTING} and {@code stepgrad.plugin-limits.*}. */
    public static Renderers configured(Function<String, Optional<String>> settings) {
        return new Renderers(
                settings.apply(FOLDER_SETTING).map(Path::of).orElse(null),
                Settings.read("stepgrad.plugin-limits", RenderLimits.DEFAULT, settings));
    }

    private void install(Path entry, RenderLimits limits) {
        String file = entry.getFileName().toString();
        try {
            for (Installed renderer : Plugin.load(entry, limits)) {
                String id = renderer.info().id();
                if (installed.putIfAbsent(id, renderer) != null) {
                    problems.add(new PluginProblem(file, "repeats the renderer id " + id));
                }
            }
        } catch (Plugin.Unusable e) {
            problems.add(new PluginProblem(file, e.reason()));
        }
    }

    /**
     * Has each bundled renderer print a small document in the background, so that a server's first caller does not wait
     * for classes to load. It starts after a pause, which leaves the processors to the server's own start.
     */
    public void warmUp() {
        CompletableFuture.delayedExecutor(WARM_UP_PAUSE_MILLIS, TimeUnit.MILLISECONDS)
                .execute(() -> {
                    Document sample = sample();
                    list.stream().filter(RendererInfo::bundled).forEach(info -> render(info.id(), sample, Map.of()));
                });
    }

    static Document sample() {
        try (InputStream in = Objects.requireNonNull(Renderers.class.getResourceAsStream("warm-up.json"))) {
            return DocumentJson.read(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every renderer, in order of id. */
    public List<RendererInfo> list() {
        return list;
    }

    /** The plugins that were left out. */
    public List<PluginProblem> problems() {
        return List.copyOf(problems);
    }

    /**
     * Prints a document. For a plugin this waits, at most for the time limit.
     *
     * @throws Refusal for an unknown renderer, options or a document that it does not take, or a plugin's failure
     */
    public Rendering render(String id, Document document, Map<String, String> options) {
        return Objects.requireNonNull(installed.get(RendererInfo.find(list, id).id()))
                .render(document, options);
    }
}
