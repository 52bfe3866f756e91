package org.stepgrad.drawing;

import java.util.List;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.views.graph.Graph;

/**
 * A document's graph, laid out.
 *
 * <p>In the SVG each node is a group of class {@code node} with {@code data-quantity}, and each edge one of class
 * {@code edge} with {@code data-from}. Both have {@code data-steps}, the indexes of the document's steps that they show.
 */
public final class Drawing {
    /** Which way the values flow. */
    public static final Option DIRECTION = Option.choice(
            "direction", "Which way values flow; auto turns a long graph downwards", List.of("auto", "right", "down"));

    /**
     * The operand occurrences drawn. An input that every step of a chain uses makes the layout's work grow with the
     * square of this number, and nobody reads a larger picture.
     */
    public static final int LIMIT = 150;

    // A picture of this width still has 11-pixel letters on a slide 1280 pixels wide.
    private static final double WIDEST_LEGIBLE = 1850;

    private final Graph graph;
    private final Typeface face;
    private final Layout layout;

    /** Lays out the graph, following its own options and {@link #DIRECTION}. */
    public Drawing(Computation document, Options options) {
        this(document, options, WIDEST_LEGIBLE);
    }

    /** The same, for a place where {@code auto} turns a graph downwards once it is longer than {@code room} pixels. */
    public Drawing(Computation document, Options options, double room) {
        graph = Graph.of(document, options, LIMIT);
        face = options.notation() == Notation.CODE ? Typeface.MONOSPACE : Typeface.SANS;
        String direction = options.text(DIRECTION);
        Cells cells = new Cells(graph, face, direction.equals("down"));
        if (direction.equals("auto") && cells.longestPath(Layout.BETWEEN_LAYERS) > room) {
            cells = new Cells(graph, face, true);
        }
        layout = new Layout(cells);
    }

    /** What was drawn. */
    public Graph graph() {
        return graph;
    }

    /** A picture that stands alone, with its legend and the graph's remarks beneath it. */
    public String svg(Theme theme) {
        return new Painter(graph, layout, face, theme).paint(true);
    }

    /** The graph alone, for a page that has the {@link Theme#stylesheet() stylesheet} and words of its own. */
    public String svgElement() {
        return new Painter(graph, layout, face, Theme.LIGHT).paint(false);
    }
}
