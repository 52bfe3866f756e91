package org.stepgrad.plugin.html;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.stepgrad.drawing.Drawing;
import org.stepgrad.plugin.html.report.Report;
import org.stepgrad.plugin.html.walkthrough.Walkthrough;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.training.Training;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.outline.Outline;

/** One page that needs no network. */
public final class HtmlRenderer implements Renderer {
    @Override
    public String id() {
        return "html";
    }

    @Override
    public String mediaType() {
        return "text/html";
    }

    @Override
    public String title() {
        return "HTML walkthrough";
    }

    @Override
    public Set<String> kinds() {
        return Set.of(Computation.KIND, Training.KIND);
    }

    @Override
    public List<Option> options() {
        return List.of(Option.NOTATION, Option.PRECISION, Drawing.DIRECTION, Graph.FOCUS, Outline.PATHS);
    }

    @Override
    public void render(Document document, Options options, OutputStream out) throws IOException {
        Writer page = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        if (document instanceof Training training) {
            Report.write(training, options, page);
        } else {
            new Walkthrough((Computation) document, options).write(page);
        }
        page.flush();
    }
}
