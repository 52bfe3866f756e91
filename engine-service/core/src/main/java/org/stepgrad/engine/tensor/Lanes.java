package org.stepgrad.engine.tensor;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.stepgrad.spi.Refusal;

/** A shape seen as lanes that run along some of its axes: what a reduction or a softmax works on. */
public final class Lanes {
    /** One number from the lane that lies between two positions. */
    @FunctionalInterface
    public interface Reduction {
        double of(double[] elements, int from, int to);
    }

    /** A new lane from an old one, written at the same positions. */
    @FunctionalInterface
    public interface Transform {
        void apply(double[] elements, int from, int to, double[] result);
    }

    public static final Reduction SUM = LaneFunctions::sum;

    private final Shape shape;
    private final int[] axes;
    private final int[] order;
    private final Shape dropped;
    private final Shape kept;

    private Lanes(Shape shape, int[] axes) {
        this.shape = shape;
        this.axes = axes;
        this.order = IntStream.concat(
                        IntStream.range(0, shape.rank()).filter(axis -> !runsAlong(axis)), Arrays.stream(axes))
                .toArray();
        this.dropped = shape.permuted(order).axes(0, shape.rank() - axes.length);
        this.kept = Shape.of(IntStream.range(0, shape.rank())
                .map(axis -> runsAlong(axis) ? 1 : shape.length(axis))
                .toArray());
    }

    public static Lanes along(Shape shape, int... axes) {
        int[] checked =
                Arrays.stream(axes).map(shape::checkedAxis).sorted().distinct().toArray();
        if (checked.length < axes.length) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The same axis is named twice.");
        }
        return new Lanes(shape, checked);
    }

    public static Lanes whole(Shape shape) {
        return new Lanes(shape, IntStream.range(0, shape.rank()).toArray());
    }

    public boolean runsAlong(int axis) {
        return Arrays.binarySearch(axes, axis) >= 0;
    }

    public boolean isWhole() {
        return axes.length == shape.rank();
    }

    /** Whether a result without these axes already broadcasts against the whole. */
    public boolean areLeading() {
        return axes.length == 0 || axes[axes.length - 1] == axes.length - 1;
    }

    /** The value of NumPy's {@code axis} argument. */
    public String axisText() {
        return axes.length == 1 ? Integer.toString(axes[0]) : Shape.tuple(axes);
    }

    /** The elements in a lane. */
    public int length() {
        return (int) (shape.size() / dropped.size());
    }

    /** The shape without these axes. */
    public Shape dropped() {
        return dropped;
    }

    /** The shape with these axes at length 1. */
    public Shape kept() {
        return kept;
    }

    /** The tensor's elements, lane after lane. */
    public double[] inOrder(NdArray tensor) {
        return tensor.permuted(order).elements();
    }

    /** The reverse of {@link #inOrder}. */
    public NdArray restored(double[] lanes) {
        return new NdArray(shape.permuted(order), lanes).permuted(inverse(order));
    }

    public NdArray reduce(NdArray tensor, Reduction reduction, Shape into) {
        if (reduction == SUM && areLeading() && into.size() > 1) {
            return sumOfRows(tensor.elements(), into);
        }
        double[] elements = inOrder(tensor);
        double[] result = into.newElements();
        int length = length();
        for (int lane = 0; lane < result.length; lane++) {
            result[lane] = reduction.of(elements, lane * length, (lane + 1) * length);
        }
        return new NdArray(into, result);
    }

    /** A bias's gradient: the same additions in the same order as lane by lane, with no transpose. */
    private static NdArray sumOfRows(double[] elements, Shape into) {
        double[] sums = into.newElements();
        int width = sums.length;
        int row = 0;
        for (; row + 4 * width <= elements.length; row += 4 * width) {
            for (int i = 0, at = row; i < width; i++, at++) {
                sums[i] = sums[i]
                        + elements[at]
                        + elements[at + width]
                        + elements[at + 2 * width]
                        + elements[at + 3 * width];
            }
        }
        for (; row < elements.length; row += width) {
            for (int i = 0; i < width; i++) {
                sums[i] += elements[row + i];
            }
        }
        return new NdArray(into, sums);
    }

    public NdArray transform(NdArray tensor, Transform transform) {
        double[] elements = inOrder(tensor);
        double[] result = new double[elements.length];
        int length = length();
        for (int from = 0; from < elements.length; from += length) {
            transform.apply(elements, from, from + length, result);
        }
        return restored(result);
    }

    /** The permutation that undoes another. */
    public static int[] inverse(int[] order) {
        int[] inverse = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            inverse[order[i]] = i;
        }
        return inverse;
    }
}
