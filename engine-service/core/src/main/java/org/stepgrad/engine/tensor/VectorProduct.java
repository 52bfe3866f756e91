package org.stepgrad.engine.tensor;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.NullMarked;

/**
 * A product of two large matrices in the processor's vector registers, with the bits of {@code RowProduct}.
 *
 * <p>It needs the module {@code jdk.incubator.vector}, and so it is compiled by itself and names no other class of ours.
 */
@NullMarked
final class VectorProduct {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int HEIGHT = 4;
    private static final int WIDTH = 2 * LANES;
    // A panel of this many rows stays in the first-level cache.
    private static final int DEPTH = 128;

    /** False on a processor whose vectors Java cannot use. */
    static final boolean IS_FAST = LANES > 1;

    private final double[] left;
    private final int rowStep;
    private final int termStep;
    private final double[] panel;

    private VectorProduct(double[] left, int rowStep, int termStep, int depth) {
        this.left = left;
        this.rowStep = rowStep;
        this.termStep = termStep;
        this.panel = new double[Math.min(DEPTH, depth) * WIDTH];
    }

    /** Element (i, k) of the left matrix is at {@code i * rowStep + k * termStep}; the right one is in row-major order. */
    static void multiply(double[] left, int rowStep, int termStep, double[] right, int rows, double[] result) {
        int depth = left.length / rows;
        int columns = result.length / rows;
        VectorProduct product = new VectorProduct(left, rowStep, termStep, depth);
        Arrays.fill(result, 0);
        double[] edge = new double[HEIGHT * WIDTH];
        for (int term = 0; term < depth; term += DEPTH) {
            int terms = Math.min(DEPTH, depth - term);
            for (int column = 0; column < columns; column += WIDTH) {
                int width = Math.min(WIDTH, columns - column);
                copy(right, term * columns + column, columns, product.panel, 0, WIDTH, terms, width);
                for (int row = 0; row < rows; row += HEIGHT) {
                    int height = Math.min(HEIGHT, rows - row);
                    int at = row * columns + column;
                    if (height == HEIGHT && width == WIDTH) {
                        product.add(row, height, term, terms, result, at, columns);
                    } else {
                        copy(result, at, columns, edge, 0, WIDTH, height, width);
                        product.add(row, height, term, terms, edge, 0, WIDTH);
                        copy(edge, 0, WIDTH, result, at, columns, height, width);
                    }
                }
            }
        }
    }

    private static void copy(
            double[] from, int at, int step, double[] into, int to, int intoStep, int rows, int width) {
        for (int row = 0; row < rows; row++) {
            System.arraycopy(from, at + row * step, into, to + row * intoStep, width);
        }
    }

    /** Adds some rows times the panel to a tile of sums. Below the last row, it is repeated. */
    private void add(int row, int rows, int term, int terms, double[] sums, int at, int step) {
        int down1 = Math.min(1, rows - 1) * rowStep;
        int down2 = Math.min(2, rows - 1) * rowStep;
        int down3 = (rows - 1) * rowStep;
        DoubleVector sum00 = DoubleVector.fromArray(SPECIES, sums, at);
        DoubleVector sum01 = DoubleVector.fromArray(SPECIES, sums, at + LANES);
        DoubleVector sum10 = DoubleVector.fromArray(SPECIES, sums, at + step);
        DoubleVector sum11 = DoubleVector.fromArray(SPECIES, sums, at + step + LANES);
        DoubleVector sum20 = DoubleVector.fromArray(SPECIES, sums, at + 2 * step);
        DoubleVector sum21 = DoubleVector.fromArray(SPECIES, sums, at + 2 * step + LANES);
        DoubleVector sum30 = DoubleVector.fromArray(SPECIES, sums, at + 3 * step);
        DoubleVector sum31 = DoubleVector.fromArray(SPECIES, sums, at + 3 * step + LANES);
        for (int k = 0, next = row * rowStep + term * termStep; k < terms; k++, next += termStep) {
            DoubleVector first = DoubleVector.fromArray(SPECIES, panel, k * WIDTH);
            DoubleVector second = DoubleVector.fromArray(SPECIES, panel, k * WIDTH + LANES);
            DoubleVector factor = DoubleVector.broadcast(SPECIES, left[next]);
            sum00 = first.fma(factor, sum00);
            sum01 = second.fma(factor, sum01);
            factor = DoubleVector.broadcast(SPECIES, left[next + down1]);
            sum10 = first.fma(factor, sum10);
            sum11 = second.fma(factor, sum11);
            factor = DoubleVector.broadcast(SPECIES, left[next + down2]);
            sum20 = first.fma(factor, sum20);
            sum21 = second.fma(factor, sum21);
            factor = DoubleVector.broadcast(SPECIES, left[next + down3]);
            sum30 = first.fma(factor, sum30);
            sum31 = second.fma(factor, sum31);
        }
        sum00.intoArray(sums, at);
        sum01.intoArray(sums, at + LANES);
        sum10.intoArray(sums, at + step);
        sum11.intoArray(sums, at + step + LANES);
        sum20.intoArray(sums, at + 2 * step);
        sum21.intoArray(sums, at + 2 * step + LANES);
        sum30.intoArray(sums, at + 3 * step);
        sum31.intoArray(sums, at + 3 * step + LANES);
    }
}
