package org.stepgrad.plugin.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.training.Training;
import org.stepgrad.views.outline.Outline;

/** The {@code text} renderer. */
public final class PlainTextRenderer implements Renderer {
    @Override
    public String id() {
        return "text";
    }

    @Override
    public String mediaType() {
        return "text/plain";
    }

    @Override
    public String title() {
        return "Step-by-step trace";
    }

    @Override
    public String fileExtension() {
        return "txt";
    }

    @Override
    public boolean quick() {
        return true;
    }

    @Override
    public Set<String> kinds() {
        return Set.of(Computation.KIND, Training.KIND);
    }

    @Override
    public List<Option> options() {
        return Outline.OPTIONS;
    }

    @Override
    public void render(Document document, Options options, OutputStream out) throws IOException {
        if (document instanceof Training training) {
            out.write(TrainingSummary.of(training, options).getBytes(StandardCharsets.UTF_8));
            return;
        }
        TracePrinter.write(new Outline((Computation) document, options.notation(), options), out);
    }
}
