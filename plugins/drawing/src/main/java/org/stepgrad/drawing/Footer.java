package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.List;
import org.stepgrad.drawing.Arrows.Spot;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.graph.Node;

/** What stands beneath a graph: a key to the backward pass, what was left out, and the remarks. */
final class Footer {
    private static final double SIZE = 13;
    private static final double LINE = 19;
    private static final double SAMPLE = 36;
    private static final double BETWEEN_KEYS = 22;
    private static final double NARROWEST = 420;

    private enum Key {
        VALUE("value"),
        CONTRIBUTION("gradient contribution"),
        STEP("local derivative or rule"),
        ADJOINT("adjoint"),
        SUM("contributions add");

        private final String words;

        Key(String words) {
            this.words = words;
        }
    }

    private record Placed(Key key, double x, int line) {}

    private final List<Placed> keys = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final double width;
    private final String sumSign;
    private int keyLines;

    Footer(Graph graph, double room) {
        boolean empty = !graph.hasBackward()
                && graph.omission().isEmpty()
                && graph.remarks().isEmpty();
        width = empty ? room : Math.max(room, NARROWEST);
        sumSign = graph.nodes().stream()
                .filter(node -> node.kind() == Node.Kind.SUM)
                .map(node -> node.label().plain())
                .findFirst()
                .orElse("");
        if (graph.hasBackward()) {
            placeKeys(graph);
        }
        if (!graph.omission().isEmpty()) {
            lines.addAll(Typeface.SANS.wrap(graph.omission(), SIZE, width));
        }
        graph.remarks().forEach(remark -> lines.addAll(Typeface.SANS.wrap(remark, SIZE, width)));
    }

    private void placeKeys(Graph graph) {
        double x = 0;
        for (Key key : Key.values()) {
            double needed = SAMPLE + Typeface.SANS.width(key.words, SIZE);
            boolean used = switch (key) {
                case STEP -> graph.has(Node.Kind.DERIVATIVE) || graph.has(Node.Kind.RULE);
                case SUM -> !sumSign.isEmpty();
                default -> true;
            };
            if (used) {
                if (keyLines == 0 || x + needed > width) {
                    keyLines++;
                    x = 0;
                }
                keys.add(new Placed(key, x, keyLines - 1));
                x += needed + BETWEEN_KEYS;
            }
        }
    }

    double width() {
        return width;
    }

    double height() {
        return keyLines + lines.size() == 0 ? 0 : LINE + keyLines * (LINE + 5) + lines.size() * LINE;
    }

    void draw(Svg svg, double left, double top) {
        svg.open("g")
                .set("class", "footer")
                .set("font-family", Typeface.SANS.family())
                .set("font-size", SIZE);
        svg.set("text-anchor", "start").fill(Ink.MUTED).enter();
        for (Placed placed : keys) {
            double middle = top + LINE * 1.5 + placed.line() * (LINE + 5);
            svg.open("g")
                    .begin("transform")
                    .word("translate(")
                    .pair(left + placed.x() + 14, middle)
                    .word(")")
                    .end()
                    .enter();
            switch (placed.key()) {
                case VALUE, CONTRIBUTION -> {
                    double way = placed.key() == Key.VALUE ? 14 : -14;
                    Arrows.draw(svg, List.of(new Spot(-way, 0), new Spot(way, 0)), way < 0);
                }
                case STEP -> Shapes.draw(svg, Node.Kind.RULE, 28, 14);
                case ADJOINT -> Shapes.draw(svg, Node.Kind.ADJOINT, 26, 15);
                case SUM -> {
                    Shapes.draw(svg, Node.Kind.SUM, 18, 18);
                    svg.open("text").set("y", 4).set("font-size", 11).set("text-anchor", "middle");
                    svg.enter().text(sumSign).close("text");
                }
            }
            svg.open("text")
                    .set("x", SAMPLE - 14)
                    .set("y", SIZE * 0.35)
                    .holdWidth(Typeface.SANS.width(placed.key().words, SIZE))
                    .enter()
                    .text(placed.key().words)
                    .close("text")
                    .close("g");
        }
        double baseline = top + LINE * 1.75 + keyLines * (LINE + 5);
        for (String line : lines) {
            svg.open("text")
                    .set("x", left)
                    .set("y", baseline)
                    .holdWidth(Typeface.SANS.width(line, SIZE))
                    .enter()
                    .text(line)
                    .close("text");
            baseline += LINE;
        }
        svg.close("g");
    }
}
