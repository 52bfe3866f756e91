package org.stepgrad.engine.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fast paths against the plain definitions, to the bit. */
class KernelsTest {
    private final Random random = new Random(1);

    private NdArray drawn(int... shape) {
        return NdArray.filled(Shape.of(shape), 0).map(zero -> random.nextInt(4) == 0 ? 0 : random.nextGaussian());
    }

    @Test
    void productsOfEverySizeAreRowTimesColumn() {
        for (int[] size : new int[][] {
            {1, 1, 1}, {5, 3, 7}, {200, 33, 9}, {9, 35, 200}, {40, 150, 40}, {64, 101, 10}, {700, 10, 8}
        }) {
            NdArray left = drawn(size[0], size[1]);
            NdArray right = drawn(size[1], size[2]);
            double[] plain = new double[size[0] * size[2]];
            double[] fused = new double[plain.length];
            for (int i = 0; i < plain.length; i++) {
                for (int k = 0; k < size[1]; k++) {
                    double first = left.get(i / size[2] * size[1] + k);
                    double second = right.get(k * size[2] + i % size[2]);
                    plain[i] += first * second;
                    fused[i] = Math.fma(first, second, fused[i]);
                }
            }
            Shape shape = Shape.of(size[0], size[2]);
            for (NdArray first : List.of(left, storedByColumn(left))) {
                // The third call reads the rows that the second has kept.
                for (NdArray second : List.of(right, right, right, storedByColumn(right))) {
                    double[] byRows = drawn(size[0], size[2]).elements();
                    RowProduct.multiply(first, second, byRows);
                    assertThat(byRows).isEqualTo(fused);
                    assertThat(MatrixProduct.multiply(first, second, shape).elements())
                            .isIn(plain, fused);
                }
                double[] byVectors = drawn(size[0], size[2]).elements();
                VectorProduct.multiply(
                        first.stored(), first.stride(0), first.stride(1), right.elements(), size[0], byVectors);
                assertThat(byVectors).isEqualTo(fused);
            }
        }
    }

    private static NdArray storedByColumn(NdArray matrix) {
        return matrix.transposed().bare().transposed();
    }

    @Test
    void aSoftmaxIsKeptOnlyForItsOwnLanes() {
        NdArray rows = new NdArray(Shape.of(2, 2), new double[] {0, Math.log(3), 0, Math.log(3)});

        assertThat(rows.softmax(Lanes.along(rows.shape(), 1)).probabilities().elements())
                .containsExactly(new double[] {0.25, 0.75, 0.25, 0.75}, within(1e-15));
        assertThat(rows.softmax(Lanes.along(rows.shape(), 0)).probabilities().elements())
                .containsOnly(0.5);
    }

    @Test
    void everyPairOfShapesBroadcastsElementByElement() {
        List<int[]> shapes = List.of(
                new int[0],
                new int[] {1},
                new int[] {4},
                new int[] {3, 1},
                new int[] {1, 4},
                new int[] {3, 4},
                new int[] {5, 1, 4},
                new int[] {5, 3, 1});
        for (int[] first : shapes) {
            for (int[] second : shapes) {
                NdArray left = drawn(first);
                NdArray right = drawn(second);
                Shape shape = left.shape().broadcastWith(right.shape());
                int[] lefts = Positions.stretched(left.shape(), shape);
                int[] rights = Positions.stretched(right.shape(), shape);
                for (Arithmetic function : Arithmetic.values()) {
                    double[] expected = new double[lefts.length];
                    Arrays.setAll(expected, i -> function.applyAsDouble(left.get(lefts[i]), right.get(rights[i])));
                    assertThat(Arrays.toString(Broadcasting.combine(left, right, shape, function)
                                    .elements()))
                            .isEqualTo(Arrays.toString(expected));
                }
            }
        }
    }
}
