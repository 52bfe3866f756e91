package org.stepgrad.engine.tensor;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/** A tensor's elements in row-major order. Nobody writes to them once it is built, so arrays are shared freely. */
public final class NdArray implements Tensor {
    private final Shape shape;
    private final double[] stored;
    // A transpose shares the array of its source, which a matrix product reads as it is.
    private final boolean flipped;
    // What training would otherwise work out again: from its data at every step, and from its scores in both passes.
    private @Nullable NdArray transposed;
    private @Nullable NdArray unflipped;
    private @Nullable Rows rows;
    private boolean rowsWereAsked;
    private @Nullable Softmax softmax;

    /** A final field, so that threads that share a dataset see the arrays whole. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Rows(double[][] each) {}

    /** The caller gives up the array. */
    public NdArray(Shape shape, double[] elements) {
        this(shape, elements, false);
    }

    private NdArray(Shape shape, double[] stored, boolean flipped) {
        this.shape = shape;
        this.stored = stored;
        this.flipped = flipped;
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
        return flipped ? unflipped().stored : stored;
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
        return stored.length;
    }

    @Override
    public double get(int position) {
        return elements()[position];
    }

    /** The same elements without the copies that this tensor has made of itself, for keeping. */
    public NdArray bare() {
        return new NdArray(shape, elements());
    }

    public NdArray reshaped(Shape other) {
        return other.equals(shape) ? this : new NdArray(other, elements());
    }

    public NdArray map(DoubleUnaryOperator function) {
        double[] elements = elements();
        double[] mapped = Workspace.array(elements.length);
        if (function instanceof Activation activation) {
            activation.applyToAll(elements, mapped);
        } else {
            for (int i = 0; i < mapped.length; i++) {
                mapped[i] = function.applyAsDouble(elements[i]);
            }
        }
        return new NdArray(shape, mapped);
    }

    public boolean any(DoublePredicate test) {
        for (double element : stored) {
            if (test.test(element)) {
                return true;
            }
        }
        return false;
    }

    public boolean isFinite() {
        for (double element : stored) {
            if (!Double.isFinite(element)) {
                return false;
            }
        }
        return true;
    }

    /** Each matrix transposed: the last two axes change places. */
    public NdArray transposed() {
        NdArray known = transposed;
        if (known == null) {
            known = new NdArray(shape.transposed(), stored, !flipped);
            transposed = known;
        }
        return known;
    }

    private NdArray unflipped() {
        NdArray known = unflipped;
        if (known == null) {
            known = new NdArray(shape, inOrder());
            unflipped = known;
        }
        return known;
    }

    private double[] inOrder() {
        int rows = length(-2);
        int columns = length(-1);
        double[] elements = new double[stored.length];
        for (int matrix = 0; matrix < elements.length; matrix += rows * columns) {
            // A band of columns at a time, so that what is read stays in the cache.
            for (int band = 0; band < columns; band += 32) {
                int end = Math.min(columns, band + 32);
                for (int row = 0; row < rows; row++) {
                    for (int column = band; column < end; column++) {
                        elements[matrix + row * columns + column] = stored[matrix + column * rows + row];
                    }
                }
            }
        }
        return elements;
    }

    /** The elements as they lie in memory: see {@link #stride}. */
    double[] stored() {
        return stored;
    }

    /** How far apart a matrix's neighbours along an axis are stored. */
    int stride(int axis) {
        return flipped == (axis == 1) ? length(1 - axis) : 1;
    }

    /** A matrix's rows, each in an array of its own, for reading. They are kept from the second call on, as for data. */
    double[][] rows() {
        Rows known = rows;
        if (known == null) {
            double[] elements = flipped ? inOrder() : stored;
            int width = length(1);
            double[][] each = new double[length(0)][];
            Arrays.setAll(each, row -> Arrays.copyOfRange(elements, row * width, (row + 1) * width));
            known = new Rows(each);
            rows = rowsWereAsked ? known : null;
            rowsWereAsked = true;
        }
        return known.each;
    }

    public Softmax softmax(Lanes lanes) {
        Softmax known = softmax;
        if (known == null || !known.runsAlong(lanes)) {
            known = new Softmax(this, lanes);
            softmax = known;
        }
        return known;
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
        double[] elements = elements();
        double[] gathered = new double[positions.length];
        for (int i = 0; i < positions.length; i++) {
            gathered[i] = elements[positions[i]];
        }
        return new NdArray(into, gathered);
    }

    /** Zeros, with each element added at its position. */
    public NdArray scattered(int[] positions, Shape into) {
        double[] elements = elements();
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
                System.arraycopy(part.elements(), block * length, joined, next, length);
                next += length;
            }
        }
        return new NdArray(into, joined);
    }
}
