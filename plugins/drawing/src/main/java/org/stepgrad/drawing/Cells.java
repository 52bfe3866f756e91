package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stepgrad.views.graph.Edge;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.graph.Label;
import org.stepgrad.views.graph.Node;
import org.stepgrad.views.graph.Value;

/** Measures a graph's nodes and gathers them into one {@link Cell} for each quantity. */
final class Cells {
    /** How far a trapezoid's side leans. */
    static final double LEAN = 11;

    private static final double SUM_DIAMETER = 32;
    private static final double LOWEST_BOX = 36;

    final boolean down;
    final List<Cell> cells;
    final List<Box> boxes = new ArrayList<>();
    final List<Cell> owners = new ArrayList<>();
    final List<Wire> wires = new ArrayList<>();

    private final Typeface face;

    Cells(Graph graph, Typeface face, boolean down) {
        this.down = down;
        this.face = face;
        Map<String, Cell> byQuantity = new LinkedHashMap<>();
        for (Node node : graph.nodes()) {
            Cell cell = byQuantity.computeIfAbsent(node.quantity(), quantity -> new Cell(byQuantity.size(), down));
            Box box = measure(node);
            cell.add(node.kind(), box);
            boxes.add(box);
            owners.add(cell);
        }
        cells = List.copyOf(byQuantity.values());
        graph.edges().forEach(this::connect);
        // Cells that continue each other keep their lanes equally far apart, so that both lanes run straight.
        int[] chains = new int[cells.size()];
        double[] distances = new double[cells.size()];
        for (Cell cell : cells) {
            cell.prepare();
            Cell source = cell.mainSource();
            chains[cell.index] = source == null ? cell.index : chains[source.index];
            distances[chains[cell.index]] = Math.max(distances[chains[cell.index]], cell.laneDistance());
        }
        cells.forEach(cell -> cell.arrange(distances[chains[cell.index]]));
    }

    private void connect(Edge edge) {
        int from = edge.from().index();
        int to = edge.to().index();
        Value contribution = edge.contribution();
        Box plate = contribution == null ? null : padded(new Lettering(contribution, face), 3, 0);
        Wire wire = new Wire(edge, owners.get(from), owners.get(to), boxes.get(from), boxes.get(to), plate);
        wire.from.addLeaving(wire);
        wire.to.addEntering(wire);
        wires.add(wire);
    }

    private Box measure(Node node) {
        // Room along the flow is dear, so a picture that runs sideways breaks its lines sooner.
        double room = !down ? 124 : node.kind() == Node.Kind.OPERATION ? 380 : 210;
        Lettering lettering = new Lettering(withoutRepeat(node), face, room);
        return switch (node.kind()) {
            case SUM -> new Box(lettering, SUM_DIAMETER, SUM_DIAMETER, down);
            case CONSTANT, OMITTED_VALUES, OMITTED_CONTRIBUTIONS -> padded(lettering, 9, 2);
            case DERIVATIVE, RULE -> {
                Box box = padded(lettering, 7 + LEAN, 6);
                box.inset = down ? 0 : LEAN / 2;
                yield box;
            }
            case OUTPUT -> padded(lettering, 16, 9);
            default -> padded(lettering, 11, Math.max(6, (LOWEST_BOX - lettering.height()) / 2));
        };
    }

    /** A rule's tensor is the contribution, which the edge carries right beside the trapezoid. Once is enough. */
    private static Label withoutRepeat(Node node) {
        Label.Line rule = node.label().lines().get(0);
        Value value = rule.value();
        if (node.kind() != Node.Kind.RULE || value == null || value.scalar()) {
            return node.label();
        }
        List<Label.Line> lines = new ArrayList<>(node.label().lines());
        lines.set(0, new Label.Line(rule.text()));
        return new Label(node.label().caption(), lines);
    }

    private Box padded(Lettering lettering, double sides, double ends) {
        return new Box(lettering, Math.ceil(lettering.width() + 2 * sides), lettering.height() + 2 * ends, down);
    }

    /** About how long the picture will be: the longest chain of cells, with a gap after each. */
    double longestPath(double gap) {
        double[] ends = new double[cells.size()];
        double longest = 0;
        for (Cell cell : cells) {
            for (Wire operand : cell.operands()) {
                ends[cell.index] = Math.max(ends[cell.index], ends[operand.from.index]);
            }
            ends[cell.index] += cell.length() + gap;
            longest = Math.max(longest, ends[cell.index]);
        }
        return longest;
    }
}
