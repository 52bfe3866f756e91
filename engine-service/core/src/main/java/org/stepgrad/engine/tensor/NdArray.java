package org.stepgrad.engine.tensor;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/** A tensor's elements in row-major order. Nobody writes to them once it is built, so arrays are shared freely. */
public final class NdArray implements Tensor {
    private final Shape shape;
    private final double[] elements;
    // Training multiplies by the same data's transpose at every step.
    private @Nullable NdArray transposed;
    private @Nullable Columns columns;
    private boolean columnsWereAsked;

    /** A final field, so that threads that share a dataset see the arrays whole. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Columns(double[][] each) {}

    /** The caller gives up the array. */
    public NdArray(Shape shape, double[] elements) {
        this.shape = shape;
        this.elements = elements;
    }

    public static NdArray scalar(double value) {
        return new NdArray(Shape.SCALAR, new double[] {value});
    }

    public static NdArray filled(Shape shape, double value) {
        double[] elements = shape.newElements();
        Arrays.fill(elements, value);
        return new NdArray(shape, elements);
    }

    public Shape shape() {
        return shape;
    }

    /** The array itself, for reading. */
    public double[] elements() {
        return elements;
    }

    @Override
    public int rank() {
        return shape.rank();
    }

    @Override
    public int length(int axis) {
        return shape.length(axis);
    }

    @Override
    public int size() {
        return elements.length;
    }

    @Override
    public double get(int position) {
        return elements[position];
    }

    /** The same elements without the copies that this tensor has made of itself, for keeping. */
    public NdArray bare() {
        return new NdArray(shape, elements);
    }

    public NdArray reshaped(Shape other) {
        return other.equals(shape) ? this : new NdArray(other, elements);
    }

    public NdArray map(DoubleUnaryOperator function) {
        double[] mapped = new double[elements.length];
        for (int i = 0; i < mapped.length; i++) {
            mapped[i] = function.applyAsDouble(elements[i]);
        }
        return new NdArray(shape, mapped);
    }

    public boolean any(DoublePredicate test) {
        for (double element : elements) {
            if (test.test(element)) {
                return true;
            }
        }
        return false;
    }

    public boolean isFinite() {
        for (double element : elements) {
            if (!Double.isFinite(element)) {
                return false;
            }
        }
        return true;
    }

    /** Each matrix transposed: the last two axes change places. */
    public NdArray transposed() {
        NdArray known = transposed;
        if (known != null) {
            return known;
        }
        int rows = length(-2);
        int columns = length(-1);
        double[] swapped = new double[elements.length];
        for (int matrix = 0; matrix < elements.length; matrix += rows * columns) {
            // A band of rows at a time, so that what is read stays in the cache.
            for (int band = 0; band < rows; band += 32) {
                int end = Math.min(rows, band + 32);
                for (int column = 0; column < columns; column++) {
                    for (int row = band; row < end; row++) {
                        swapped[matrix + column * rows + row] = elements[matrix + row * columns + column];
                    }
                }
            }
        }
        known = new NdArray(shape.transposed(), swapped);
        known.transposed = this;
        transposed = known;
        return known;
    }

    /** A matrix's rows, each in an array of its own. */
    double[][] rows() {
        int width = length(1);
        double[][] rows = new double[length(0)][];
        Arrays.setAll(rows, row -> Arrays.copyOfRange(elements, row * width, (row + 1) * width));
        return rows;
    }

    /** A matrix's columns, for reading. They are kept from the second call on, which marks data that does not change. */
    double[][] columns() {
        Columns known = columns;
        if (known == null) {
            known = new Columns(transposed().rows());
            columns = columnsWereAsked ? known : null;
            columnsWereAsked = true;
        }
        return known.each;
    }

    /** The axes in another order. */
    public NdArray permuted(int[] order) {
        int kept = 0;
        while (kept < order.length && order[kept] == kept) {
            kept++;
        }
        if (kept >= order.length - 2) {
            return kept == order.length ? this : transposed();
        }
        int[] strides = shape.strides();
        Shape permuted = shape.permuted(order);
        return gathered(
                Positions.of(
                        permuted,
                        Arrays.stream(order).map(axis -> strides[axis]).toArray()),
                permuted);
    }

    /** The elements at some positions. */
    public NdArray gathered(int[] positions, Shape into) {
        double[] gathered = new double[positions.length];
        for (int i = 0; i < positions.length; i++) {
            gathered[i] = elements[positions[i]];
        }
        return new NdArray(into, gathered);
    }

    /** Zeros, with each element added at its position. */
    public NdArray scattered(int[] positions, Shape into) {
        double[] scattered = into.newElements();
        for (int i = 0; i < positions.length; i++) {
            scattered[positions[i]] += elements[i];
        }
        return new NdArray(into, scattered);
    }

    /** Parts laid side by side along an axis of the result, whether or not they have that axis. */
    public static NdArray joined(NdArray[] parts, int axis, Shape into) {
        double[] joined = into.newElements();
        int blocks = (int) into.axes(0, axis).size();
        int next = 0;
        for (int block = 0; block < blocks; block++) {
            for (NdArray part : parts) {
                int length = part.size() / blocks;
                System.arraycopy(part.elements, block * length, joined, next, length);
                next += length;
            }
        }
        return new NdArray(into, joined);
    }
}
