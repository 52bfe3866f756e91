package org.stepgrad.plugin.numpy;

import java.util.List;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.TextRenderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;

/** The {@code numpy} renderer. Its notation is that of the script's comments. */
public final class NumpyRenderer implements TextRenderer {
    @Override
    public String id() {
        return "numpy";
    }

    @Override
    public String mediaType() {
        return "text/x-python";
    }

    @Override
    public String title() {
        return "NumPy script";
    }

    @Override
    public String fileExtension() {
        return "py";
    }

    @Override
    public boolean quick() {
        return true;
    }

    @Override
    public List<Option> options() {
        return List.of(Option.NOTATION);
    }

    @Override
    public String text(Document document, Options options) {
        return new Script((Computation) document, options.notation()).text();
    }
}
