package org.stepgrad.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.Semaphore;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Document;

/** Writes a plugin folder with one good plugin and one of each bad kind. */
public final class TestPlugins {
    private TestPlugins() {}

    /** A renderer whose id is its class's name in lower case. */
    public abstract static class Named implements Renderer {
        @Override
        public String id() {
            return getClass().getName().replaceFirst(".*\\$", "").toLowerCase(Locale.ROOT);
        }

        @Override
        public String mediaType() {
            return "text/plain";
        }

        @Override
        public void render(Document document, Options options, OutputStream out) throws IOException {}
    }

    /** Says what its class loader lets it see. */
    public static final class Good extends Named {
        private static final Option GREETING = Option.choice("greeting", "How it starts", List.of("hello", "ahoy"));

        @Override
        public List<Option> options() {
            return List.of(GREETING);
        }

        @Override
        public void render(Document document, Options options, OutputStream out) throws IOException {
            boolean jackson = getClass().getResource("/com/fasterxml/jackson/core/JsonParser.class") != null;
            long renderers = ServiceLoader.load(Renderer.class).stream().count();
            out.write((options.text(GREETING) + " " + document.kind() + ", jackson " + jackson + ", renderers "
                            + renderers)
                    .getBytes(UTF_8));
        }
    }

    /** Its jar lacks the class that it uses; its sub-folder has it in a second jar. */
    public static class Lacks extends Named {
        @Override
        public void render(Document document, Options options, OutputStream out) throws IOException {
            out.write(new Library().toString().getBytes(UTF_8));
        }
    }

    /** The same, with its library beside it. */
    public static final class Folder extends Lacks {}

    /** What {@link Lacks} lacks. */
    public static final class Library {
        @Override
        public String toString() {
            return "from the library";
        }
    }

    /** Throws when it renders. */
    public static final class Throws extends Named {
        @Override
        public void render(Document document, Options options, OutputStream out) {
            throw new IllegalStateException("out of ink");
        }
    }

    /** Never returns, and ignores interrupts. */
    public static final class Hangs extends Named {
        @Override
        public void render(Document document, Options options, OutputStream out) {
            new Semaphore(0).acquireUninterruptibly();
        }
    }

    /** Writes without end, through a stream that swallows I/O errors. */
    public static final class Floods extends Named {
        @Override
        public void render(Document document, Options options, OutputStream out) {
            PrintStream printer = new PrintStream(out, false, UTF_8);
            while (true) {
                printer.print("more ".repeat(1000));
            }
        }
    }

    /** Throws when it is made. */
    public static final class Stillborn extends Named {
        public Stillborn() {
            throw new IllegalStateException("no licence");
        }
    }

    /** Declares a media type that would add a header. */
    public static final class Forges extends Named {
        @Override
        public String mediaType() {
            return "text/plain\r\nSet-Cookie: a=b";
        }
    }

    /** Would be a good plugin, for another SPI. */
    public static final class Future extends Named {}

    /** Returns the folder. */
    public static Path writeTo(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("folder"));
        for (Class<?> renderer : List.of(
                Good.class, Lacks.class, Throws.class, Hangs.class, Floods.class, Stillborn.class, Forges.class)) {
            jar(folder.resolve(renderer.getSimpleName().toLowerCase(Locale.ROOT) + ".jar"), "1", renderer);
        }
        jar(folder.resolve("folder/plugin.jar"), "1", Folder.class, Lacks.class);
        jar(folder.resolve("folder/library.jar"), "1", Library.class);
        jar(folder.resolve("empty.jar"), "1", Library.class);
        jar(folder.resolve("future.jar"), "2", Future.class);
        jar(folder.resolve("repeat.jar"), "1", Good.class);
        Files.writeString(folder.resolve("corrupt.jar"), "not a zip");
        Files.writeString(folder.resolve("._good.jar"), "left by macOS");
        Files.writeString(folder.resolve("README.txt"), "not a plugin");
        return folder;
    }

    private static void jar(Path file, String spiVersion, Class<?> main, Class<?>... others) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Stepgrad-SPI-Version", spiVersion);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            for (Class<?> type : Stream.concat(Stream.of(main, Named.class), Stream.of(others))
                    .toList()) {
                String entry = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(entry));
                try (InputStream in = Objects.requireNonNull(type.getResourceAsStream("/" + entry))) {
                    in.transferTo(jar);
                }
            }
            if (Renderer.class.isAssignableFrom(main)) {
                jar.putNextEntry(new JarEntry("META-INF/services/" + Renderer.class.getName()));
                jar.write(main.getName().getBytes(UTF_8));
            }
        }
    }
}
