package org.stepgrad.spi;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.stepgrad.spi.document.Document;

/** A renderer whose result is text. */
public interface TextRenderer extends Renderer {
    /** The whole rendering. */
    String text(Document document, Options options);

    @Override
    default void render(Document document, Options options, OutputStream out) throws IOException {
        out.write(text(document, options).getBytes(StandardCharsets.UTF_8));
    }
}
