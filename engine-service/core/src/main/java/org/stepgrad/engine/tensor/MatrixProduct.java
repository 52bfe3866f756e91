package org.stepgrad.engine.tensor;

import org.jspecify.annotations.Nullable;

/** NumPy's {@code @}: vectors, matrices, and batches of matrices that broadcast. */
public final class MatrixProduct {
    private static final int[] ONLY = {0};

    // Below these, rearranging the operands costs more than vector instructions gain.
    private static final int SHORTEST_SIDE = 8;
    private static final int LONGEST_SIDE = 32;
    private static final long LEAST_WORK = 50_000;

    private MatrixProduct() {}

    /** The shape of the product, or null if the operands do not fit. */
    public static @Nullable Shape shape(Shape left, Shape right) {
        if (left.isScalar() || right.isScalar() || left.length(-1) != right.length(right.rank() == 1 ? -1 : -2)) {
            return null;
        }
        Shape shape = batch(left).commonWith(batch(right));
        if (shape != null && left.rank() > 1) {
            shape = shape.followedBy(Shape.of(left.length(-2)));
        }
        return shape != null && right.rank() > 1 ? shape.followedBy(Shape.of(right.length(-1))) : shape;
    }

    private static Shape batch(Shape shape) {
        return shape.rank() <= 2 ? Shape.SCALAR : shape.axes(0, shape.rank() - 2);
    }

    public static NdArray multiply(NdArray left, NdArray right, Shape shape) {
        int rows = left.rank() == 1 ? 1 : left.length(-2);
        int columns = right.rank() == 1 ? 1 : right.length(-1);
        int depth = left.length(-1);
        if (left.rank() == 2 && right.rank() == 2 && isLarge(rows, depth, columns) && Processor.FUSES) {
            double[] result = Workspace.array(rows * columns);
            if (Processor.HAS_VECTORS) {
                VectorProduct.multiply(left.stored(), left.stride(0), left.stride(1), right.elements(), rows, result);
            } else {
                RowProduct.multiply(left, right, result);
            }
            return new NdArray(shape, result);
        }
        double[] byColumn = (columns == 1 ? right : right.transposed()).elements();
        boolean single = left.rank() <= 2 && right.rank() <= 2;
        int[] lefts = single ? ONLY : matrices(left, right);
        int[] rights = single ? ONLY : matrices(right, left);
        double[] result = Workspace.array(Math.toIntExact(shape.size()));
        for (int matrix = 0; matrix < lefts.length; matrix++) {
            for (int row = 0; row < rows; row += 4) {
                for (int column = 0; column < columns; column += 2) {
                    tile(
                            left.elements(),
                            (lefts[matrix] * rows + row) * depth,
                            Math.min(4, rows - row),
                            byColumn,
                            (rights[matrix] * columns + column) * depth,
                            Math.min(2, columns - column),
                            depth,
                            result,
                            (matrix * rows + row) * columns + column,
                            columns);
                }
            }
        }
        return new NdArray(shape, result);
    }

    private static boolean isLarge(int rows, int depth, int columns) {
        return Math.min(depth, Math.min(rows, columns)) >= SHORTEST_SIDE
                && Math.max(rows, columns) >= LONGEST_SIDE
                && (long) rows * depth * columns >= LEAST_WORK;
    }

    /** Which of an operand's matrices each product of a batch takes. */
    private static int[] matrices(NdArray operand, NdArray other) {
        return Positions.stretched(
                batch(operand.shape()), batch(operand.shape()).broadcastWith(batch(other.shape())));
    }

    /**
     * Up to four rows times two columns. Eight independent sums stay in registers and keep the processor's adders busy,
     * which one dot product at a time cannot. At an edge the last row or column is repeated, and not stored.
     */
    private static void tile(
            double[] left,
            int row0,
            int rows,
            double[] right,
            int column0,
            int columns,
            int depth,
            double[] result,
            int at,
            int width) {
        int row1 = row0 + Math.min(1, rows - 1) * depth;
        int row2 = row0 + Math.min(2, rows - 1) * depth;
        int row3 = row0 + (rows - 1) * depth;
        int column1 = column0 + (columns - 1) * depth;
        double sum00 = 0, sum01 = 0, sum10 = 0, sum11 = 0, sum20 = 0, sum21 = 0, sum30 = 0, sum31 = 0;
        for (int k = 0; k < depth; k++) {
            double first = right[column0 + k];
            double second = right[column1 + k];
            sum00 += left[row0 + k] * first;
            sum01 += left[row0 + k] * second;
            sum10 += left[row1 + k] * first;
            sum11 += left[row1 + k] * second;
            sum20 += left[row2 + k] * first;
            sum21 += left[row2 + k] * second;
            sum30 += left[row3 + k] * first;
            sum31 += left[row3 + k] * second;
        }
        int last = columns - 1;
        int at1 = at + Math.min(1, rows - 1) * width;
        int at2 = at + Math.min(2, rows - 1) * width;
        int at3 = at + (rows - 1) * width;
        result[at] = sum00;
        result[at + last] = sum01;
        result[at1] = sum10;
        result[at1 + last] = sum11;
        result[at2] = sum20;
        result[at2 + last] = sum21;
        result[at3] = sum30;
        result[at3 + last] = sum31;
    }
}
