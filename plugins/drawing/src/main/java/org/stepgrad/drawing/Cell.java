package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.views.graph.Node;

/**
 * One quantity with all that belongs to it, in two lanes that mirror each other. The layout moves a cell as one block,
 * which keeps each backward element beside its forward one and leaves ELK a quarter of the nodes.
 *
 * <pre>
 *   constants      operation     value
 *   ───────────▶ [ n1 = x·x ] ─▶ ( n1 = 9 ) ────────────▶     across = 0
 *   ◀╌╌ 12 ╌╌╌╌╌ / ∂n1/∂x \ ◀╌╌╌ [ n̄1 = 4 ] ◀╌ Σ ◀╌╌╌╌╌╌╌     across = the lane distance
 *   ◀╌╌ 12 ╌╌╌╌╌ / ∂n1/∂x \ ◀╌╯                  ╰╌╌╌╌╌╌╌
 *   plates         steps         adjoint       sum
 * </pre>
 *
 * <p>In a compact graph the operation stands in the place of the value, and there are no steps or plates.
 */
final class Cell {
    private static final double BETWEEN_LANES = 16;
    private static final double BETWEEN_STEPS = 10;
    private static final double ARROW = 22;
    private static final double FORK = 34;
    private static final double BESIDE_PLATE = 9;
    // As far apart as two one-line trapezoids, so that the contributions of x·x run straight to their sum.
    private static final double BETWEEN_TERMS = 42;
    private static final double BEYOND_SLOT = 7;

    final int index;

    /** Where the layout put the point at which both of the cell's coordinates are 0. */
    Point origin = new Point(0, 0);

    private final boolean down;
    private final List<Box> boxes = new ArrayList<>();
    private final List<Box> steps = new ArrayList<>();
    private final List<Wire> operands = new ArrayList<>();
    private final List<Wire> contributions = new ArrayList<>();
    private final List<Wire> inner = new ArrayList<>();
    private final List<Wire> outgoing = new ArrayList<>();
    private final Map<Box, Wire> sent = new HashMap<>();
    private @Nullable Box operation;
    private @Nullable Box value;
    private @Nullable Box adjoint;
    private @Nullable Box sum;
    private @Nullable Wire main;
    private int depth;
    private double[] slots = {};
    private double operationOffset;
    private double length;
    private double least;
    private double most;

    Cell(int index, boolean down) {
        this.index = index;
        this.down = down;
    }

    void add(Node.Kind kind, Box box) {
        boxes.add(box);
        switch (kind) {
            case INPUT, INTERMEDIATE, OUTPUT -> {
                // What came just before stands in for an operation: an omission, or an input that is itself the output.
                operation = operation == null && boxes.size() > 1 ? boxes.get(boxes.size() - 2) : operation;
                value = box;
            }
            case OPERATION -> operation = box;
            case DERIVATIVE, RULE, USE -> steps.add(box);
            case SEED, ADJOINT -> adjoint = box;
            case SUM -> sum = box;
            case CONSTANT, OMITTED_VALUES, OMITTED_CONTRIBUTIONS -> {}
        }
    }

    void addLeaving(Wire wire) {
        if (!wire.isLocal()) {
            outgoing.add(wire);
            sent.put(wire.source, wire);
        }
    }

    void addEntering(Wire wire) {
        if (wire.edge.to().kind() == Node.Kind.OPERATION) {
            operands.add(wire);
        } else if (!wire.isLocal() || wire.edge.from().kind() == Node.Kind.OMITTED_CONTRIBUTIONS) {
            contributions.add(wire);
        } else {
            inner.add(wire);
        }
    }

    /**
     * Picks the operand with the longest history to run straight through both lanes. Other operands that get a gradient
     * come in on the backward lane's side, and the rest on the free side. The operands' cells must have been prepared.
     */
    void prepare() {
        Set<Cell> targets = outgoing.stream()
                .filter(wire -> wire.edge.backward())
                .map(wire -> wire.to)
                .collect(Collectors.toSet());
        main = operands.stream()
                .filter(wire -> !wire.isLocal())
                .max(Comparator.<Wire, Boolean>comparing(wire -> targets.contains(wire.from))
                        .thenComparingInt(wire -> wire.from.depth)
                        .thenComparingInt(wire -> -wire.from.outgoing.size()))
                .orElse(null);
        Cell source = mainSource();
        depth = source == null ? 0 : source.depth + 1;
        operands.sort(Comparator.comparingInt(wire -> wire.isLocal()
                ? 1
                : wire.from == source ? 2 : targets.isEmpty() || targets.contains(wire.from) ? 3 : 0));
        steps.sort(Comparator.comparing(
                step -> contribution(step).filter(wire -> wire.to == source).isEmpty()));
        spreadOperands();
    }

    /** The cell that this one continues. */
    @Nullable
    Cell mainSource() {
        return main == null ? null : main.from;
    }

    /** Whether a wire is on the straight run from {@link #mainSource()}. */
    boolean runsStraight(Wire wire) {
        return wire == main;
    }

    /** The least distance between the middles of the two lanes. */
    double laneDistance() {
        double forward = operationOffset + half(operation);
        for (int i = 0; i < slots.length; i++) {
            forward = Math.max(forward, slots[i] + (operands.get(i).isLocal() ? half(operands.get(i).source) : 0));
        }
        double firstStep = steps.isEmpty() ? 0 : forward + breadthWithPlate(steps.get(0)) / 2;
        double result = value == null ? operationOffset + half(operation) : half(value);
        return Math.ceil(Math.max(firstStep, result + half(adjoint))) + BETWEEN_LANES;
    }

    /** Gives each operand occurrence its own place on the operation's front, and stretches that to reach them all. */
    private void spreadOperands() {
        slots = new double[operands.size()];
        if (operation == null || operands.isEmpty()) {
            return;
        }
        double pitch = down ? 26 : 11;
        for (int i = 1; i < slots.length; i++) {
            slots[i] = slots[i - 1] + (room(operands.get(i - 1), pitch) + room(operands.get(i), pitch)) / 2;
        }
        double middle = main == null ? slots[slots.length - 1] / 2 : slots[operands.indexOf(main)];
        for (int i = 0; i < slots.length; i++) {
            // ELK places cells on whole pixels, so a port between two would tilt its edge.
            slots[i] = Math.round(slots[i] - middle);
        }
        double first = Math.min(-half(operation), slots[0] - BEYOND_SLOT);
        double last = Math.max(half(operation), slots[slots.length - 1] + BEYOND_SLOT);
        operation.breadth = last - first;
        operationOffset = (first + last) / 2;
    }

    private static double room(Wire wire, double pitch) {
        return wire.isLocal() ? Math.max(pitch, wire.source.breadth + 8) : pitch;
    }

    /** Places every box and draws the wires as far as the cell's ends. */
    void arrange(double lane) {
        double leadIn = 0;
        for (Wire wire : operands) {
            leadIn = Math.max(leadIn, wire.isLocal() ? wire.source.length + ARROW : 0);
        }
        for (Wire wire : outgoing) {
            leadIn = Math.max(leadIn, wire.plate == null ? 0 : wire.plate.length + BESIDE_PLATE + 4);
        }
        List<Box> makers = new ArrayList<>(steps);
        Box result = value == null ? operation : value;
        if (operation != null && operation != result) {
            makers.add(operation);
        }
        double makersEnd = column(makers, leadIn);
        double valuesStart = makers.isEmpty() ? leadIn : makersEnd + (steps.size() > 1 ? FORK : ARROW + 2);
        length = column(
                boxes.stream().filter(box -> box == result || box == adjoint).toList(), valuesStart);
        if (adjoint != null) {
            adjoint.centre = new Point(adjoint.centre.along(), lane);
        }
        stackSteps(lane, leadIn);
        drawOperands(leadIn);
        drawContributions(lane);
        inner.forEach(wire -> drawInner(wire, makersEnd + (valuesStart - makersEnd) / 2 + 1));
        if (operation != null) {
            operation.centre = new Point(operation.centre.along(), operationOffset);
        }
        for (Wire wire : outgoing) {
            Point start = wire.edge.backward() ? wire.source.front() : wire.source.back();
            wire.leaving.addAll(List.of(start, new Point(wire.edge.backward() ? 0 : length, start.across())));
        }
        for (Box box : boxes) {
            include(box.centre.across(), box.breadth / 2);
        }
    }

    /** Lines boxes up in the forward lane, and returns where they end. */
    private double column(List<Box> column, double start) {
        double longest = column.stream().mapToDouble(box -> box.length).max().orElse(0);
        for (Box box : column) {
            // Boxes above each other look tidier at one width; side by side, they keep their own heights.
            box.length = down ? box.length : longest;
            box.centre = new Point(start + longest / 2, 0);
        }
        return start + longest;
    }

    private void stackSteps(double lane, double leadIn) {
        double edge = steps.isEmpty() ? 0 : lane - breadthWithPlate(steps.get(0)) / 2;
        for (Box step : steps) {
            double breadth = breadthWithPlate(step);
            step.centre = new Point(step.centre.along(), Math.round(edge + breadth / 2));
            Wire wire = contribution(step).orElse(null);
            if (wire != null && wire.plate != null) {
                // On a level dashed line, a dash beside a number would pass for a minus sign.
                double lift = down || !wire.plate.lettering.brackets().isEmpty() ? 0 : wire.plate.breadth / 2 + 1;
                wire.plate.centre =
                        new Point(leadIn - BESIDE_PLATE - wire.plate.length / 2, step.centre.across() - lift);
            }
            include(step.centre.across(), breadth / 2);
            edge += breadth + BETWEEN_STEPS;
        }
    }

    private void drawOperands(double leadIn) {
        for (int i = 0; i < slots.length; i++) {
            Wire wire = operands.get(i);
            if (wire.isLocal()) {
                wire.source.centre = new Point(leadIn - ARROW - wire.source.length / 2, slots[i]);
            }
            wire.entering.add(wire.isLocal() ? wire.source.back() : new Point(0, slots[i]));
            wire.entering.add(new Point(wire.target.front().along(), slots[i]));
        }
    }

    /** Each contribution keeps a line of its own right up to the sum, so that nothing seems to be added earlier. */
    private void drawContributions(double lane) {
        // The nearest operation's come first, since edges from farther away pass on the outside.
        contributions.sort(Comparator.comparingInt(wire -> wire.isLocal() ? Integer.MAX_VALUE : wire.from.index));
        int straight = Math.max(0, contributions.size() - 2) / 2;
        double across = lane - Math.min(straight, Math.floor(lane / BETWEEN_TERMS - 0.6)) * BETWEEN_TERMS;
        if (sum != null) {
            sum.centre = new Point(length + ARROW + sum.length / 2, lane);
            length = sum.centre.along() + Math.min(BETWEEN_TERMS + 8 * straight, 4 * BETWEEN_TERMS);
        }
        double bend = length;
        Wire previous = null;
        for (Wire wire : contributions) {
            across += previous == null ? 0 : (BETWEEN_TERMS + room(wire, BETWEEN_TERMS)) / 2;
            previous = wire;
            if (wire.isLocal()) {
                wire.source.centre = new Point(bend + ARROW + wire.source.length / 2, across);
                length = wire.source.back().along();
            }
            Point corner = new Point(bend, across);
            wire.entering.addAll(List.of(corner, wire.target == sum ? onRim(wire.target, corner) : wire.target.back()));
            include(across, 4);
        }
        for (Wire wire : contributions) {
            wire.entering.add(
                    0,
                    wire.isLocal()
                            ? wire.source.front()
                            : new Point(length, wire.entering.get(0).across()));
        }
    }

    private static Point onRim(Box circle, Point towards) {
        double along = towards.along() - circle.centre.along();
        double across = towards.across() - circle.centre.across();
        double share = circle.length / 2 / Math.hypot(along, across);
        return circle.centre.plus(new Point(along * share, across * share));
    }

    private static void drawInner(Wire wire, double fork) {
        Point start = wire.edge.backward() ? wire.source.front() : wire.source.back();
        Point end = wire.edge.backward() ? wire.target.back() : wire.target.front();
        wire.leaving.add(start);
        if (Math.abs(start.across() - end.across()) > 0.1) {
            wire.leaving.addAll(List.of(new Point(fork, start.across()), new Point(fork, end.across())));
        }
        wire.leaving.add(end);
    }

    private Optional<Wire> contribution(Box step) {
        return Optional.ofNullable(sent.get(step));
    }

    private double breadthWithPlate(Box step) {
        return Math.max(
                step.breadth,
                2 * half(contribution(step).map(wire -> wire.plate).orElse(null)));
    }

    private static double half(@Nullable Box box) {
        return box == null ? 0 : box.breadth / 2;
    }

    private void include(double across, double reach) {
        least = Math.min(least, Math.floor(across - reach));
        most = Math.max(most, across + reach);
    }

    List<Wire> operands() {
        return operands;
    }

    /** The operations on the longest main chain that ends here. */
    int depth() {
        return depth;
    }

    double length() {
        return length;
    }

    double breadth() {
        return most - least;
    }

    /** How far the cell reaches before its forward lane. */
    double overhang() {
        return -least;
    }
}
