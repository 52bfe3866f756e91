package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.List;

/** Draws a line with rounded corners and a head. Its points are in the picture's own x and y. */
final class Arrows {
    private static final double RADIUS = 9;
    private static final double HEAD = 8;
    private static final double HEAD_SPREAD = 4;

    private Arrows() {}

    /** A place in the picture. */
    record Spot(double x, double y) {
        double distance(Spot other) {
            return Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
        }

        Spot towards(Spot other, double distance) {
            double share = distance / distance(other);
            return new Spot(x + (other.x - x) * share, y + (other.y - y) * share);
        }
    }

    static void draw(Svg svg, List<Spot> points, boolean backward) {
        List<Spot> corners = corners(points);
        if (corners.size() < 2) {
            return;
        }
        Ink ink = backward ? Ink.BACKWARD : Ink.FORWARD;
        int last = corners.size() - 1;
        Spot tip = corners.get(last);
        Spot neck = tip.towards(corners.get(last - 1), HEAD);
        corners.set(last, neck);
        svg.open("path").begin("d").word("M").pair(corners.get(0).x, corners.get(0).y);
        for (int i = 1; i < last; i++) {
            turn(svg, corners.get(i - 1), corners.get(i), corners.get(i + 1));
        }
        svg.word("L").pair(neck.x, neck.y).end().set("fill", "none").stroke(ink, 1.5);
        svg.word(backward ? " stroke-dasharray=\"5 3.5\"" : "").empty();
        double sideX = (neck.y - tip.y) * HEAD_SPREAD / HEAD;
        double sideY = (tip.x - neck.x) * HEAD_SPREAD / HEAD;
        svg.open("path").begin("d").word("M").pair(tip.x, tip.y).word("L").pair(neck.x + sideX, neck.y + sideY);
        svg.word("L")
                .pair(neck.x - sideX, neck.y - sideY)
                .word("Z")
                .end()
                .fill(ink)
                .empty();
    }

    private static void turn(Svg svg, Spot before, Spot corner, Spot after) {
        double radius = Math.min(RADIUS, Math.min(corner.distance(before), corner.distance(after)) / 2);
        if (radius > 0.1) {
            Spot in = corner.towards(before, radius);
            Spot out = corner.towards(after, radius);
            svg.word("L")
                    .pair(in.x, in.y)
                    .word("Q")
                    .pair(corner.x, corner.y)
                    .word(" ")
                    .pair(out.x, out.y);
        }
    }

    /** Drops the points where the line neither turns nor ends. */
    private static List<Spot> corners(List<Spot> points) {
        List<Spot> corners = new ArrayList<>(points.size());
        for (Spot point : points) {
            int size = corners.size();
            if (size > 1 && inLine(corners.get(size - 2), corners.get(size - 1), point)) {
                corners.set(size - 1, point);
            } else if (size == 0 || corners.get(size - 1).distance(point) > 0.1) {
                corners.add(point);
            }
        }
        return corners;
    }

    private static boolean inLine(Spot first, Spot middle, Spot last) {
        return first.distance(middle) + middle.distance(last) - first.distance(last) < 0.01;
    }
}
