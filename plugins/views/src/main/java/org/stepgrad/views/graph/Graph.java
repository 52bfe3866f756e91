package org.stepgrad.views.graph;

import java.util.List;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;

/**
 * Where values and gradients flow.
 *
 * @param title a short name for the picture
 * @param description its result in sentences, for a reader who cannot see it
 * @param nodes each at its {@link Node#index() index}
 * @param edges those into an operation or a sum come in the order of its terms
 * @param omission what a focus or the limit left out; empty if the graph is whole
 * @param remarks the document's notes, and the steps that have no shape of their own
 */
public record Graph(
        String title, String description, List<Node> nodes, List<Edge> edges, String omission, List<String> remarks) {
    /** Narrows the graph to the operations next to one quantity. */
    public static final Option FOCUS = Option.text("focus", "Show only this quantity and the operations next to it");

    /**
     * The graph of a document, following {@link Option#NOTATION}, {@link Option#PRECISION} and {@link #FOCUS}.
     *
     * @param limit the most operand occurrences to show; past it, the part nearest the output is kept
     * @throws Refusal if the focus names no quantity
     */
    public static Graph of(Computation document, Options options, int limit) {
        Labels labels = new Labels(document, options.notation(), options.integer(Option.PRECISION));
        return new GraphBuilder(document, labels, new Selection(document, options.text(FOCUS), limit)).build();
    }

    /** Whether any of the backward pass is shown. */
    public boolean hasBackward() {
        return nodes.stream().anyMatch(Node::backward);
    }
}
