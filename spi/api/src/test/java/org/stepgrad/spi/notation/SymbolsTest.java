package org.stepgrad.spi.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Tensor;

class SymbolsTest {
    private static Symbols symbols(Notation notation, String... inputs) {
        Tensor one = Tensor.of(new int[0], new double[] {1});
        List<Quantity> quantities = Stream.of(inputs)
                .map(id -> new Quantity(id, Quantity.Role.INPUT, one, one))
                .toList();
        return new Symbols(
                new Computation(
                        Computation.VERSION, Mode.FORWARD_BACKWARD, inputs[0], quantities, List.of(), List.of()),
                notation);
    }

    @Test
    void theBarGoesOverTheLettersAndNotTheIndex() {
        assertThat(symbols(Notation.MATHBOOK, "n2").adjoint("n2")).isEqualTo("n\u03042");
        assertThat(symbols(Notation.CODE, "n2").adjoint("n2")).isEqualTo("n2_bar");
        assertThat(symbols(Notation.LATEX, "n2").adjoint("n2")).isEqualTo("\\bar{n}_{2}");
        assertThat(symbols(Notation.LATEX, "out").adjoint("out")).isEqualTo("\\overline{\\mathit{out}}");
    }

    @Test
    void anAdjointNeverTakesTheNameOfAQuantity() {
        assertThat(symbols(Notation.CODE, "x", "x_bar").adjoint("x")).isEqualTo("adj(x)");
        assertThat(symbols(Notation.MATHBOOK, "x", "x\u0304").adjoint("x")).isEqualTo("adj(x)");
        assertThat(symbols(Notation.MATHBOOK, "y", "ȳ").adjoint("y")).isEqualTo("adj(y)");
        assertThat(symbols(Notation.MATHBOOK, "ȳ").adjoint("ȳ")).isEqualTo("adj(ȳ)");
    }

    @Test
    void differentQuantitiesLookDifferentInLatex() {
        List<String> ids = List.of("c2", "c_2", "θ", "theta");
        Symbols symbols = symbols(Notation.LATEX, ids.toArray(String[]::new));
        assertThat(ids).extracting(symbols::name).doesNotHaveDuplicates();
        assertThat(ids).extracting(symbols::adjoint).doesNotHaveDuplicates();
    }

    @Test
    void aNamedPartIsGreekUnlessTheUserHasThatLetter() {
        assertThat(symbols(Notation.MATHBOOK, "x").text(new Formula.Part("eta")))
                .isEqualTo("η");
        assertThat(symbols(Notation.MATHBOOK, "η").text(new Formula.Part("eta")))
                .isEqualTo("eta");
    }

    @Test
    void piIsGreekOnlyAsTheConstant() {
        assertThat(symbols(Notation.MATHBOOK, "pi").name("pi")).isEqualTo("pi");
    }
}
