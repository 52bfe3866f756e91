package org.stepgrad.plugin.html;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The files that a page carries inside itself. */
public final class Assets {
    private Assets() {}

    /** A file beside a class, or anywhere on its class path if the name starts with a slash. */
    public static byte[] bytes(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The same as text, with the line ends that a browser will see. */
    public static String text(Class<?> owner, String name) {
        return new String(bytes(owner, name), StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
}
