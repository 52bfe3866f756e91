package org.stepgrad.plugin.mermaid;

import java.util.List;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.TextRenderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.views.graph.Graph;

/** The {@code mermaid} renderer. It shows as much of the graph as Mermaid's hosts will draw. */
public final class MermaidRenderer implements TextRenderer {
    // Hosts refuse a diagram past either, and a diagram cannot raise them.
    static final int MOST_CHARACTERS = 50_000;
    static final int MOST_EDGES = 500;

    @Override
    public String id() {
        return "mermaid";
    }

    @Override
    public String mediaType() {
        return "text/vnd.mermaid";
    }

    @Override
    public String title() {
        return "Mermaid diagram";
    }

    @Override
    public String fileExtension() {
        return "mmd";
    }

    @Override
    public boolean quick() {
        return true;
    }

    @Override
    public List<Option> options() {
        return List.of(Option.NOTATION, Option.PRECISION, Graph.DETAIL, Graph.FOCUS);
    }

    @Override
    public String text(Document document, Options options) {
        int limit = MOST_EDGES;
        while (limit > 0) {
            Graph graph = Graph.of((Computation) document, options, limit);
            String text = Flowchart.of(graph);
            double excess = Math.max(
                    (double) (graph.edges().size() + Flowchart.OWN_EDGES) / MOST_EDGES,
                    (double) text.length() / MOST_CHARACTERS);
            if (excess <= 1) {
                return text;
            }
            // Size goes roughly with the limit. Each try reads the whole document, so it aims a little low.
            limit = Math.min(limit - 1, Math.max(1, (int) (0.9 * limit / excess)));
        }
        throw new Refusal(
                Refusal.LIMIT_EXCEEDED,
                "Even one operation of this graph takes more than the " + MOST_CHARACTERS
                        + " characters that Mermaid draws.");
    }
}
