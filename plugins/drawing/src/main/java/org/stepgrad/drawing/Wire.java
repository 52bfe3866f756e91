package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.views.graph.Edge;

/** The course of an edge: within the cell that it leaves, between the cells, and within the cell that it enters. */
final class Wire {
    final Edge edge;
    final Cell from;
    final Cell to;
    final Box source;
    final Box target;

    /** The contribution, in the cell that the wire leaves. */
    final @Nullable Box plate;

    final List<Point> leaving = new ArrayList<>();
    final List<Point> between = new ArrayList<>();
    final List<Point> entering = new ArrayList<>();

    Wire(Edge edge, Cell from, Cell to, Box source, Box target, @Nullable Box plate) {
        this.edge = edge;
        this.from = from;
        this.to = to;
        this.source = source;
        this.target = target;
        this.plate = plate;
    }

    boolean isLocal() {
        return from == to;
    }

    /** Every corner, from tail to head, once the cells are placed. */
    List<Point> points() {
        List<Point> points = new ArrayList<>(leaving.size() + between.size() + entering.size());
        leaving.forEach(point -> points.add(point.plus(from.origin)));
        points.addAll(between);
        entering.forEach(point -> points.add(point.plus(to.origin)));
        return points;
    }
}
