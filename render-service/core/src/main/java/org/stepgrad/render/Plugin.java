package org.stepgrad.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.Renderer;

/** Loads one jar, or one sub-folder of jars, in a class loader of its own. */
final class Plugin {
    /** The manifest attribute in which a plugin names the SPI's major version. A jar without it was built for 1. */
    private static final String SPI_ATTRIBUTE = "Stepgrad-SPI-Version";

    /** A plugin that gives no renderer. */
    static final class Unusable extends Exception {
        private static final long serialVersionUID = 1;

        Unusable(String reason) {
            super(reason);
        }

        String reason() {
            return String.valueOf(getMessage());
        }
    }

    private Plugin() {}

    static List<Path> entriesOf(Path folder) {
        try {
            return list(folder, entry -> isJar(entry) || Files.isDirectory(entry));
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The plugin folder " + folder
                            + (Files.isDirectory(folder) ? " cannot be read." : " is not a folder that exists."));
        }
    }

    static List<Installed> load(Path entry, RenderLimits limits) throws Unusable {
        List<URL> urls = new ArrayList<>();
        CRC32 checksum = new CRC32();
        try {
            for (Path jar : Files.isDirectory(entry) ? list(entry, Plugin::isJar) : List.of(entry)) {
                inspect(jar, checksum);
                urls.add(jar.toUri().toURL());
            }
        } catch (IOException e) {
            throw new Unusable("cannot be read (" + e.getMessage() + ")");
        }
        ClassLoader loader =
                new URLClassLoader(entry.getFileName().toString(), urls.toArray(URL[]::new), new SpiOnlyLoader());
        String version = HexFormat.of().toHexDigits((int) checksum.getValue());
        List<Installed> renderers;
        try {
            renderers = new PluginGuard(loader, limits)
                    .call(() -> ServiceLoader.load(Renderer.class, loader).stream()
                            .map(provider -> Installed.of(provider.get(), version, new PluginGuard(loader, limits)))
                            .toList());
        } catch (PluginGuard.Failure e) {
            throw new Unusable(e.getMessage() + " while loading");
        } catch (TimeoutException e) {
            throw new Unusable("did not load within " + limits.timeoutMillis() + " ms");
        } catch (Refusal e) {
            throw new Unusable("refused to load (" + e.detail() + ")");
        }
        if (renderers.isEmpty()) {
            throw new Unusable("names no renderer in META-INF/services/" + Renderer.class.getName());
        }
        return renderers;
    }

    /** A class loader takes a corrupt jar for an empty one, so each is opened here first. */
    private static void inspect(Path file, CRC32 checksum) throws Unusable {
        try (JarFile jar = new JarFile(file.toFile())) {
            Manifest manifest = jar.getManifest();
            String built =
                    manifest == null ? null : manifest.getMainAttributes().getValue(SPI_ATTRIBUTE);
            if (built != null && !built.strip().matches(Renderer.SPI_VERSION + "(\\..*)?")) {
                throw new Unusable("was built for SPI version " + Refusal.quoted(built)
                        + ", and this release has version " + Renderer.SPI_VERSION);
            }
            jar.stream().forEach(entry -> checksum.update((entry.getName() + entry.getCrc()).getBytes(UTF_8)));
        } catch (IOException | IllegalArgumentException e) {
            throw new Unusable(
                    "is corrupt: " + file.getFileName() + " cannot be read as a jar (" + e.getMessage() + ")");
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
    }

    // Hidden entries are not plugins: a Kubernetes volume has ..data, and macOS leaves ._NAME.jar.
    private static List<Path> list(Path folder, Predicate<Path> wanted) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .filter(wanted)
                    .sorted()
                    .toList();
        }
    }
}
