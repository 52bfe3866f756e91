package org.stepgrad.spi.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Tensor;

class TensorFormatterTest {
    private static final Tensor GRADIENT =
            Tensor.of(new int[] {3, 2}, new double[] {-0.1, -0.2, 0.24, 0.48, -0.14, 12});

    private final TensorFormatter mathbook = new TensorFormatter(Notation.MATHBOOK, 4, TensorFormatter.GRAPH_BUDGET);
    private final TensorFormatter code = new TensorFormatter(Notation.CODE, 4, TensorFormatter.GRAPH_BUDGET);
    private final TensorFormatter latex = new TensorFormatter(Notation.LATEX, 4, TensorFormatter.GRAPH_BUDGET);

    private static Tensor counting(int... shape) {
        return Tensor.of(
                shape,
                IntStream.range(0, Arrays.stream(shape).reduce(1, (a, b) -> a * b))
                        .asDoubleStream()
                        .toArray());
    }

    @Test
    void aSmallMatrixShowsEveryValueInColumns() {
        assertThat(mathbook.text(GRADIENT)).isEqualTo("""
                [[ -0.1, -0.2],
                 [ 0.24, 0.48],
                 [-0.14,   12]]""");
        assertThat(mathbook.inline(GRADIENT)).isEqualTo("[[-0.1, -0.2], [0.24, 0.48], [-0.14, 12]]");
    }

    @Test
    void aLargeMatrixShowsItsCornersAndItsShape() {
        assertThat(mathbook.text(counting(10, 100))).isEqualTo("""
                [[  0,   1, …,  98,  99],
                 [100, 101, …, 198, 199],
                 [  ⋮,   ⋮, ⋱,   ⋮,   ⋮],
                 [800, 801, …, 898, 899],
                 [900, 901, …, 998, 999]] shape (10, 100)""");
        assertThat(code.text(counting(17))).isEqualTo("[0, 1, 2, ..., 14, 15, 16] shape (17,)");
    }

    @Test
    void matricesOfABatchShareTheirColumns() {
        assertThat(code.text(counting(2, 2, 3))).isEqualTo("""
                [[[0,  1,  2],
                  [3,  4,  5]],
                 [[6,  7,  8],
                  [9, 10, 11]]]""");
    }

    @Test
    void aLongVectorWraps() {
        double[] thirds = new double[10];
        Arrays.fill(thirds, 1 / 3.0);
        thirds[9] = 1;
        assertThat(code.text(Tensor.of(new int[] {10}, thirds))).isEqualTo("""
                [0.3333, 0.3333, 0.3333, 0.3333, 0.3333, 0.3333, 0.3333, 0.3333,
                 0.3333,      1]""");
    }

    @Test
    void onlyAShownValueCountsAsRounded() {
        double[] values = new double[100];
        values[50] = Math.PI;
        assertThat(mathbook.rounds(Tensor.of(new int[] {100}, values))).isFalse();
        values[99] = Math.PI;
        assertThat(mathbook.rounds(Tensor.of(new int[] {100}, values))).isTrue();
    }

    @Test
    void eachNotationSpellsInfinity() {
        assertThat(List.of(mathbook, code, latex))
                .extracting(formatter -> formatter.number(Double.NEGATIVE_INFINITY))
                .containsExactly("-∞", "-inf", "-\\infty");
    }

    @Test
    void latexTellsAVectorFromAMatrixOfOneRow() {
        assertThat(latex.text(counting(2))).isEqualTo("\\left[0,\\ 1\\right]");
        assertThat(latex.text(counting(1, 2))).isEqualTo("\\left[\\begin{array}{rr} 0 & 1 \\end{array}\\right]");
    }

    @Test
    void anyShapeShowsItsFirstValueAndStaysInItsBudget() {
        Random random = new Random(3);
        for (int trial = 0; trial < 300; trial++) {
            Tensor tensor = counting(random.ints(1 + random.nextInt(5), 1, 7).toArray());
            List<String> shown = mathbook.grids(tensor).stream()
                    .flatMap(grid -> grid.rows().stream())
                    .flatMap(List::stream)
                    .filter(cell -> cell.matches("[0-9]+"))
                    .toList();

            assertThat(shown)
                    .startsWith("0")
                    .doesNotHaveDuplicates()
                    .hasSizeLessThanOrEqualTo(TensorFormatter.GRAPH_BUDGET);
            assertThat(shown.size() == tensor.size()).isEqualTo(tensor.size() <= TensorFormatter.GRAPH_BUDGET);
            assertThat(mathbook.text(tensor).endsWith(tensor.shapeText())).isEqualTo(shown.size() < tensor.size());
            assertThat(LatexCheck.checked(latex.text(tensor))).contains(shown);
        }
    }

    @Test
    void aCombiningMarkHasNoWidthAndAnIdeographHasTwo() {
        assertThat(TextWidth.of("n̄2")).isEqualTo(2);
        assertThat(TextWidth.of("重み")).isEqualTo(4);
    }
}
