package org.stepgrad.engine.tensor;

import static java.lang.Math.fma;

/**
 * A product of two large matrices, as sums of scaled rows, for a JVM without the Vector API. The compiler turns such a
 * loop into vector instructions, but only if each row is an array of its own. Each sum is taken in a dot
 * product's order, by fused multiply-adds.
 */
final class RowProduct {
    private RowProduct() {}

    static void multiply(NdArray left, NdArray right, double[] result) {
        int rows = left.length(0);
        int columns = right.length(1);
        if (columns >= rows) {
            double[][] sums = combine(left, right.rows());
            for (int row = 0; row < rows; row++) {
                System.arraycopy(sums[row], 0, result, row * columns, columns);
            }
            return;
        }
        // Long rows are the fast ones, so this computes the transpose.
        double[][] sums = combine(right.transposed(), left.transposed().rows());
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                result[row * columns + column] = sums[column][row];
            }
        }
    }

    /** Sum i takes element (i, k) of the matrix times each vector k. */
    private static double[][] combine(NdArray matrix, double[][] vectors) {
        double[] factors = matrix.stored();
        int sumStep = matrix.stride(0);
        int termStep = matrix.stride(1);
        int count = matrix.length(0);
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
            sum[j] = fma(d, fourth[j], fma(c, third[j], fma(b, second[j], fma(a, first[j], sum[j]))));
        }
    }

    private static void addOne(double[] sum, double[] vector, double factor) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] = fma(factor, vector[j], sum[j]);
        }
    }
}
