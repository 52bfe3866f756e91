package org.stepgrad.spi;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;

/**
 * Prints a document in one format. Found by {@link java.util.ServiceLoader}; one instance serves many threads.
 *
 * <p>A renderer shows what the document holds. It computes no derivative and knows no operation by name.
 */
public interface Renderer {
    /** The SPI's major version. A plugin's manifest names the one it was built for, as {@code Stepgrad-SPI-Version}. */
    int SPI_VERSION = 1;

    /** The name in URLs and after {@code --as}: lower-case letters, digits and hyphens. */
    String id();

    /** The media type without parameters, such as {@code text/csv}. Text is written as UTF-8. */
    String mediaType();

    /** What a menu calls this format. */
    default String title() {
        return id();
    }

    /** The extension of a downloaded file, without its dot. */
    default String fileExtension() {
        return id();
    }

    /** The document kinds that {@link #render} accepts. */
    default Set<String> kinds() {
        return Set.of(Computation.KIND);
    }

    /** The major document versions that {@link #render} accepts. */
    default Set<Integer> majorVersions() {
        return Set.of(1);
    }

    /** The options that a caller may set. The host refuses all others. */
    default List<Option> options() {
        return List.of();
    }

    /**
     * Whether a small document takes well under a millisecond and nothing is waited for, so that the host need not change
     * threads. Only a bundled renderer is taken at its word.
     */
    default boolean quick() {
        return false;
    }

    /**
     * Writes the rendering. Equal arguments give equal bytes.
     *
     * @throws Refusal if the options do not fit this document
     */
    void render(Document document, Options options, OutputStream out) throws IOException;
}
