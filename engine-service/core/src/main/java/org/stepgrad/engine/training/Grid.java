package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;

/** Evenly spaced points that cover some examples of two features, with a margin. */
final class Grid {
    // A renderer interpolates between the points, so a coarse grid draws a smooth boundary.
    static final int SIDE = 25;
    static final int POINTS = SIDE * SIDE;

    private static final double MARGIN = 0.2;

    private final NdArray examples;
    private final double[] across;
    private final double[] up;
    private final double[] points = new double[2 * POINTS];

    Grid(NdArray examples) {
        this.examples = examples;
        this.across = range(0);
        this.up = range(1);
        for (int point = 0; point < POINTS; point++) {
            points[2 * point] = at(across, point % SIDE);
            points[2 * point + 1] = at(up, point / SIDE);
        }
    }

    private double[] range(int column) {
        DoubleSummaryStatistics seen = IntStream.range(0, examples.length(0))
                .mapToDouble(row -> examples.get(2 * row + column))
                .summaryStatistics();
        double margin = seen.getMax() > seen.getMin() ? MARGIN * (seen.getMax() - seen.getMin()) : 1;
        return new double[] {seen.getMin() - margin, seen.getMax() + margin};
    }

    private static double at(double[] range, int line) {
        return range[0] + (range[1] - range[0]) * line / (SIDE - 1);
    }

    boolean covers(NdArray others) {
        return examples.equals(others);
    }

    /** Left, right, bottom and top. */
    List<Double> extent() {
        return List.of(across[0], across[1], up[0], up[1]);
    }

    boolean hasArea() {
        return extent().stream().allMatch(Double::isFinite) && across[0] < across[1] && up[0] < up[1];
    }

    /** A batch's rows, and then the points. */
    NdArray after(NdArray batch) {
        double[] elements = Arrays.copyOf(batch.elements(), batch.size() + points.length);
        System.arraycopy(points, 0, elements, batch.size(), points.length);
        return new NdArray(Shape.of(batch.length(0) + POINTS, 2), elements);
    }
}
