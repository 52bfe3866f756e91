package org.stepgrad.drawing;

import org.stepgrad.views.graph.Node;

/** The outline and colours of each kind of node, centred on the origin. */
final class Shapes {
    private static final double ROUNDED = 14;
    private static final double SQUARE = 3;

    private Shapes() {}

    static void draw(Svg svg, Node.Kind kind, double width, double height) {
        switch (kind) {
            case INPUT ->
                rectangle(svg, width, height, ROUNDED).fill(Ink.INPUT_FILL).stroke(Ink.INPUT, 1.5);
            case INTERMEDIATE ->
                rectangle(svg, width, height, ROUNDED).fill(Ink.VALUE_FILL).stroke(Ink.FORWARD, 1.5);
            case CONSTANT -> rectangle(svg, width, height, 8).fill(Ink.PAPER).stroke(Ink.MUTED, 0.8);
            case OPERATION ->
                rectangle(svg, width, height, SQUARE).fill(Ink.OPERATION_FILL).stroke(Ink.FORWARD, 1);
            case OUTPUT -> {
                rectangle(svg, width, height, ROUNDED)
                        .fill(Ink.OUTPUT_FILL)
                        .stroke(Ink.OUTPUT, 1.8)
                        .empty();
                rectangle(svg, width - 8, height - 8, ROUNDED - 4)
                        .set("fill", "none")
                        .stroke(Ink.OUTPUT, 0.8);
            }
            case SEED, ADJOINT ->
                rectangle(svg, width, height, 6).fill(Ink.ADJOINT_FILL).stroke(Ink.BACKWARD, 1.5);
            case USE ->
                rectangle(svg, width, height, ROUNDED).fill(Ink.STEP_FILL).stroke(Ink.BACKWARD, 1);
            case SUM ->
                svg.open("circle").set("r", width / 2).fill(Ink.ADJOINT_FILL).stroke(Ink.BACKWARD, 1.5);
            case DERIVATIVE, RULE ->
                trapezoid(svg, width, height).fill(Ink.STEP_FILL).stroke(Ink.BACKWARD, 1.1);
            case OMITTED_VALUES, OMITTED_CONTRIBUTIONS ->
                rectangle(svg, width, height, 8)
                        .fill(Ink.PAPER)
                        .stroke(Ink.MUTED, 1)
                        .set("stroke-dasharray", "1.5 3");
        }
        svg.empty();
    }

    /** The colour of a node's caption and value. */
    static Ink accent(Node node) {
        return node.backward() ? Ink.BACKWARD : node.kind() == Node.Kind.OUTPUT ? Ink.OUTPUT : Ink.TEXT;
    }

    static Svg rectangle(Svg svg, double width, double height, double radius) {
        svg.open("rect").set("x", -width / 2).set("y", -height / 2);
        return svg.set("width", width).set("height", height).set("rx", Math.min(radius, height / 2));
    }

    private static Svg trapezoid(Svg svg, double width, double height) {
        double x = width / 2;
        double y = height / 2;
        double lean = Math.min(Cells.LEAN, height / 3);
        svg.open("polygon").begin("points").pair(lean - x, -y).word(" ").pair(x - lean, -y);
        return svg.word(" ").pair(x, y).word(" ").pair(-x, y).end().set("stroke-linejoin", "round");
    }
}
