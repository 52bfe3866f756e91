package org.stepgrad.render;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Document;

/**
 * A renderer that is ready to be called.
 *
 * @param guard present for a plugin, whose code runs only through it
 */
record Installed(
        Renderer renderer,
        RendererInfo info,
        List<Option> options,
        @Nullable PluginGuard guard) {
    // More would not fit a 512 MB heap beside the document itself.
    private static final int LONGEST_BUNDLED_OUTPUT = 64 << 20;

    static Installed of(Renderer renderer, String version, @Nullable PluginGuard guard) {
        List<Option> options = List.copyOf(renderer.options());
        return new Installed(renderer, RendererInfo.of(renderer, options, version, guard == null), options, guard);
    }

    Rendering render(Document document, Map<String, String> given) {
        info.requireSupported(document);
        Options checked = Options.of(info.id(), options, given);
        if (guard != null) {
            return new Rendering(info, guard.render(info.id(), out -> renderer.render(document, checked, out)));
        }
        BoundedOutput out = new BoundedOutput(LONGEST_BUNDLED_OUTPUT);
        try {
            renderer.render(document, checked, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Rendering(info, out.bytes());
    }
}
