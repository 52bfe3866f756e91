package org.stepgrad.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The published JSON Schema of each document kind. */
public final class Schemas {
    private Schemas() {}

    /** The kinds that this release reads and writes. */
    public static List<String> kinds() {
        return DocumentKind.ALL.stream().map(DocumentKind::name).toList();
    }

    /** The schema of a kind, as JSON text. */
    public static Optional<String> of(String kind) {
        return DocumentKind.named(kind).map(known -> {
            try (InputStream in = Schemas.class.getResourceAsStream(known.name() + ".schema.json")) {
                return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
