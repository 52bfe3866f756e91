package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.stepgrad.drawing.Arrows.Spot;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.graph.Node;

/** Turns a layout into SVG. */
final class Painter {
    private static final double MARGIN = 18;

    private final Graph graph;
    private final Layout layout;
    private final Typeface face;
    private final Theme theme;
    private double left = MARGIN;

    Painter(Graph graph, Layout layout, Typeface face, Theme theme) {
        this.graph = graph;
        this.layout = layout;
        this.face = face;
        this.theme = theme;
    }

    String paint(boolean withFooter) {
        Footer footer = new Footer(graph, layout.width());
        double width = Math.ceil((withFooter ? footer.width() : layout.width()) + 2 * MARGIN);
        double height = Math.ceil(layout.height() + (withFooter ? footer.height() : 0) + 2 * MARGIN);
        left = Math.floor((width - layout.width()) / 2);
        String description = (graph.description() + " " + graph.omission()).strip();
        Svg svg = new Svg(width, height, graph.title(), description, face, theme);
        layout.cells.wires.forEach(wire -> paint(svg, wire));
        graph.nodes().forEach(node -> paint(svg, node));
        if (withFooter) {
            footer.draw(svg, MARGIN, MARGIN + layout.height());
        }
        return svg.finish();
    }

    private void paint(Svg svg, Wire wire) {
        boolean backward = wire.edge.backward();
        svg.word("\n")
                .open("g")
                .set("class", backward ? "edge backward" : "edge")
                .set("data-from", wire.edge.from().quantity())
                .set("data-steps", wire.edge.step())
                .enter();
        List<Spot> spots = new ArrayList<>();
        wire.points().forEach(point -> spots.add(spot(point)));
        Arrows.draw(svg, spots, backward);
        Box plate = wire.plate;
        if (plate != null) {
            moveTo(svg.open("g").set("class", "contribution"), plate, wire.from).enter();
            Shapes.rectangle(svg, width(plate), height(plate), 4)
                    .fill(Ink.PAPER)
                    .empty();
            write(svg, plate.lettering, Ink.BACKWARD);
            svg.close("g");
        }
        svg.close("g");
    }

    private void paint(Svg svg, Node node) {
        Box box = layout.cells.boxes.get(node.index());
        String kind = node.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        svg.word("\n")
                .open("g")
                .begin("class")
                .word("node ")
                .word(kind)
                .word(node.backward() ? " backward" : "")
                .end();
        svg.set("data-quantity", node.quantity()).begin("data-steps");
        for (int i = 0; i < node.steps().size(); i++) {
            svg.word(i == 0 ? "" : " ").number(node.steps().get(i));
        }
        moveTo(svg.end(), box, layout.cells.owners.get(node.index()))
                .fill(Ink.TEXT)
                .enter();
        Shapes.draw(svg, node.kind(), width(box), height(box));
        write(svg, box.lettering, Shapes.accent(node));
        svg.close("g");
    }

    private static void write(Svg svg, Lettering lettering, Ink accent) {
        double top = -lettering.height() / 2;
        for (Lettering.Run run : lettering.runs()) {
            svg.open("text").set("x", run.x()).set("y", top + run.y());
            if (run.size() != Lettering.SIZE) {
                svg.set("font-size", run.size());
            }
            switch (run.role()) {
                case CELL -> svg.fill(accent);
                case CAPTION -> svg.fill(accent).set("font-weight", "bold");
                case ASIDE -> svg.fill(Ink.MUTED);
                case FORMULA -> {}
            }
            svg.holdWidth(run.width());
            svg.enter().text(run.text());
            if (!run.strong().isEmpty()) {
                svg.open("tspan")
                        .set("font-weight", "bold")
                        .fill(accent)
                        .enter()
                        .text(run.strong())
                        .close("tspan");
            }
            svg.close("text");
        }
        for (Lettering.Brackets pair : lettering.brackets()) {
            svg.open("path").begin("d").word("M").pair(pair.left() + 4, top + pair.top());
            svg.word("h-4V").number(top + pair.bottom()).word("h4M").pair(pair.right() - 4, top + pair.top());
            svg.word("h4V")
                    .number(top + pair.bottom())
                    .word("h-4")
                    .end()
                    .set("fill", "none")
                    .stroke(accent, 1)
                    .empty();
        }
    }

    private Svg moveTo(Svg svg, Box box, Cell cell) {
        Spot centre = spot(box.centre.plus(cell.origin));
        return svg.begin("transform")
                .word("translate(")
                .pair(centre.x(), centre.y())
                .word(")")
                .end();
    }

    private Spot spot(Point point) {
        return layout.cells.down
                ? new Spot(left + point.across(), MARGIN + point.along())
                : new Spot(left + point.along(), MARGIN + point.across());
    }

    private double width(Box box) {
        return layout.cells.down ? box.breadth : box.length;
    }

    private double height(Box box) {
        return layout.cells.down ? box.length : box.breadth;
    }
}
