package org.stepgrad.plugin.svg;

import java.util.List;
import org.stepgrad.drawing.Drawing;
import org.stepgrad.drawing.Theme;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.TextRenderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.views.graph.Graph;

/** The graph as a picture that needs no script, font or stylesheet. */
public final class SvgRenderer implements TextRenderer {
    @Override
    public String id() {
        return "svg";
    }

    @Override
    public String mediaType() {
        return "image/svg+xml";
    }

    @Override
    public String title() {
        return "SVG diagram";
    }

    @Override
    public List<Option> options() {
        return List.of(Option.NOTATION, Option.PRECISION, Graph.DETAIL, Graph.FOCUS, Drawing.DIRECTION, Theme.OPTION);
    }

    @Override
    public String text(Document document, Options options) {
        return new Drawing((Computation) document, options).svg(Theme.of(options));
    }
}
