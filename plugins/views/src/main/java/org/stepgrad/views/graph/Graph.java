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

    /** Chooses between every step and a picture of the quantities alone, in which a small network fits a slide. */
    public static final Option DETAIL = Option.choice(
            "detail", "compact has one box for each value and adjoint, and no rules", List.of("full", "compact"));

    /**
     * The graph of a document, following {@link Option#NOTATION}, {@link Option#PRECISION}, {@link #FOCUS} and {@link #DETAIL}.
     *
     * @param limit the most operand occurrences to show; past it, the part nearest the output is kept
     * @throws Refusal if the focus names no quantity
     */
    public static Graph of(Computation document, Options options, int limit) {
        Labels labels = new Labels(document, options.notation(), options.integer(Option.PRECISION));
        Selection selection = new Selection(document, options.text(FOCUS), limit);
        return new GraphBuilder(
                        document, labels, selection, options.text(DETAIL).equals("compact"))
                .build();
    }

    /** Whether it has a node of this kind. */
    public boolean has(Node.Kind kind) {
        return nodes.stream().anyMatch(node -> node.kind() == kind);
    }

    /** Whether any of the backward pass is shown. */
    public boolean hasBackward() {
        return nodes.stream().anyMatch(Node::backward);
    }
}
