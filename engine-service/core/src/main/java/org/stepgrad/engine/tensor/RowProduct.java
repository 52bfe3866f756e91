package org.stepgrad.engine.tensor;

/**
 * A product of two large matrices, as sums of scaled rows. The compiler turns such a loop into vector instructions, but
 * only if each row is an array of its own. Each sum is taken in the same order as a dot product's, so the bits are the same.
 */
final class RowProduct {
    // Below these, copying the rows out costs more than the vectors gain.
    private static final int SHORTEST_ROW = 32;
    private static final int FEWEST_ROWS = 8;
    private static final long LEAST_WORK = 50_000;

    private RowProduct() {}

    static boolean suits(int rows, int depth, int columns) {
        return Math.max(rows, columns) >= SHORTEST_ROW
                && Math.min(depth, Math.min(rows, columns)) >= FEWEST_ROWS
                && (long) rows * depth * columns >= LEAST_WORK;
    }

    static NdArray multiply(NdArray left, NdArray right, Shape shape) {
        int rows = left.length(0);
        int depth = left.length(1);
        int columns = right.length(1);
        double[] result = shape.newElements();
        if (columns >= rows) {
            double[][] sums = combine(left.elements(), depth, 1, rows, right.rows());
            for (int row = 0; row < rows; row++) {
                System.arraycopy(sums[row], 0, result, row * columns, columns);
            }
            return new NdArray(shape, result);
        }
        // Long rows are the fast ones, so this computes the transpose.
        double[][] sums = combine(right.elements(), 1, columns, columns, left.columns());
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                result[row * columns + column] = sums[column][row];
            }
        }
        return new NdArray(shape, result);
    }

    /** Sum i takes {@code factors[i * sumStep + k * termStep]} times each vector k. */
    private static double[][] combine(double[] factors, int sumStep, int termStep, int count, double[][] vectors) {
        double[][] sums = new double[count][vectors[0].length];
        int k = 0;
        for (; k + 4 <= vectors.length; k += 4) {
            for (int i = 0; i < count; i++) {
                addFour(sums[i], vectors, k, factors, i * sumStep + k * termStep, termStep);
            }
        }
        for (; k < vectors.length; k++) {
            for (int i = 0; i < count; i++) {
                addOne(sums[i], vectors[k], factors[i * sumStep + k * termStep]);
            }
        }
        return sums;
    }

    /** Four terms to each load and store of the sum. With eight, the loop is too long to be vectorised. */
    private static void addFour(double[] sum, double[][] vectors, int k, double[] factors, int at, int step) {
        double[] first = vectors[k];
        double[] second = vectors[k + 1];
        double[] third = vectors[k + 2];
        double[] fourth = vectors[k + 3];
        double a = factors[at];
        double b = factors[at + step];
        double c = factors[at + 2 * step];
        double d = factors[at + 3 * step];
        for (int j = 0; j < sum.length; j++) {
            sum[j] = sum[j] + a * first[j] + b * second[j] + c * third[j] + d * fourth[j];
        }
    }

    private static void addOne(double[] sum, double[] vector, double factor) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += factor * vector[j];
        }
    }
}
