package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.engine.Documents.refusal;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.spi.Refusal;

class DiagnosticsTest {
    private static final String INPUTS =
            "x=3, y=4, T=2, σ=1, rate=0.1, u=[1, 2], v=[1, 2, 3], W=[[1, 2], [3, 4], [5, 6]], A=[[1, 2], [3, 4]], hot=[0, 1, 0]";

    private static String marked(String text, Refusal.Mark mark) {
        return text.lines().toList().get(mark.line() - 1).substring(mark.column() - 1, mark.endColumn() - 1);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            (x + y => syntax_error => ( => never closed
            x + y) => syntax_error => ) => closes no bracket
            x + * y => syntax_error => * => Expected a number
            x 2 => syntax_error => 2 => operator is missing
            mean u => syntax_error => mean => needs its argument in brackets
            sin x y => ambiguous => sin x y => 'sin(x) y' or 'sin(x y)'
            log x / 2 => ambiguous => log x / 2 => 'log(x) / 2' or 'log(x / 2)'
            sin^{-1} x => ambiguous => sin^{-1} x => inverse function
            sin² + 1 => syntax_error => + => the argument of sin
            f = z*z; z = x + y => unknown_name => z => used before it is computed
            f = x*c; c = 2*pi => unknown_name => c => Move 'c = 2*pi'
            def f(x): return x => syntax_error => def => functions of your own
            f = lambda a: a**2 => syntax_error => lambda => functions of your own
            A .* A => syntax_error => . => need no dot
            \\frac{\\partial x}{y} => syntax_error => \\partial => is not read
            \\frac12 => syntax_error => 12 => Expected '{'
            \\sum_i u => syntax_error => \\sum => sum(w * x)
            \\hat{2} => syntax_error => \\hat{2} => not a name
            A^{(2)} => ambiguous => A^{(2)} => 'A_2' or 'A^2'
            x % 2 => syntax_error => % => remainder
            x if y else 1 => syntax_error => if => where(
            0 < x < 1 => syntax_error => < => cannot be chained
            f(x) = x^2; f(3) => syntax_error => f => other arguments
            x + 1 = y => syntax_error => x + 1 => Only a name
            rtae * x => unknown_name => rtae => Did you mean rate?
            Wu => unknown_name => Wu => Did you mean W @ u?
            sinx => unknown_name => sinx => Did you mean sin(x)?
            W' @ v => unknown_name => W' => Did you mean W.T?
            z(x + 1) => unknown_name => z => has no value
            np.tnah(x) => unknown_function => tnah => Did you mean tanh?
            u.sofmax(0) => unknown_function => sofmax => Did you mean softmax?
            x/2y => ambiguous => x/2y => '(x/2)*y' or 'x/(2*y)'
            1/2(x + y) => ambiguous => 1/2(x + y) => two readings
            e^2x => ambiguous => e^2x => 'e^(2x)'
            √2x => ambiguous => √2x => 'sqrt(2x)'
            W^T => ambiguous => W^T => 'W.T' or 'W**T'
            A⁻¹ => ambiguous => A⁻¹ => inv(A)
            u × u => ambiguous => u × u => 'u @ u' or 'u * u'
            0,5*x => ambiguous => 0,5 => '0.5'
            σ(x) => ambiguous => σ => sigmoid
            torch.max(W, 1) => ambiguous => torch.max(W, 1) => values and indices
            W.var(dim=0) => ambiguous => W.var(dim=0) => ddof=1
            A.transpose(0, 1) => ambiguous => A.transpose(0, 1) => .T
            norm(W, 1) => ambiguous => 1 => order of the norm
            cross_entropy(hot, v) => ambiguous => cross_entropy(hot, v) => (logits, labels)
            p = softmax(v); cross_entropy(p, 1) => ambiguous => p => applies softmax itself
            np.linalg.norm(A, 2) => invalid_argument => 2 => Euclidean
            math.log(x, 2) => invalid_argument => 2 => one argument too many
            F.cross_entropy(v, 1, v) => invalid_argument => v => class weights
            sum(W, axsi=0) => invalid_argument => 0 => Did you mean axis?
            sum(W, axis=2) => invalid_argument => sum(W, axis=2) => no axis 2
            v[x] => invalid_argument => v[x] => index 3 does not exist
            v[v > 1] => invalid_argument => v > 1 => where(
            v[5:] => invalid_argument => v[5:] => picks nothing
            v[[0, 0]] = u => invalid_argument => v[[0, 0]] = u => twice
            cross_entropy(v, 3) => invalid_argument => cross_entropy(v, 3) => not a class
            W @ v => shape_mismatch => W => Did you mean 'W.T @ v'?
            W * v => shape_mismatch => W => Did you mean 'W.T'?
            W.T * v + A * W.T => shape_mismatch => A => Did you mean 'A @ W.T'?
            reshape(W, (4, -1)) => shape_mismatch => W => do not fill
            x = 5; x*y => invalid_input => x => both here and in the inputs
            """)
    void aRefusalMarksThePlaceAndNamesTheCause(String program, String code, String place, String cause) {
        Refusal refusal = refusal(program, INPUTS);

        assertThat(refusal.detail()).contains(cause);
        assertThat(refusal.code()).isEqualTo(code);
        assertThat(marked(program, refusal.marks().get(0))).isEqualTo(place);
    }

    @Test
    void aShapeErrorLabelsBothOperandsAndOffersTheTranspose() {
        Refusal refusal = refusal("h = tanh(v)\n2 + W @ h", INPUTS);

        assertThat(refusal.marks())
                .containsExactly(
                        new Refusal.Mark("expression", 2, 5, 2, 6, "shape (3, 2)"),
                        new Refusal.Mark("expression", 2, 9, 2, 10, "shape (3,)"));
        assertThat(refusal.fix()).isEqualTo("W.T");
    }

    @Test
    void everyMissingInputIsListedAtOnce() {
        assertThat(refusal("h = tanh(W @ x + b)\nmse(h, y) * pi", "x=[1, 2]").missing())
                .containsExactly("W", "b", "y");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            x=1,000 => ambiguous => 1,000
            x=[1,5 2,5] => ambiguous => 2,5
            x=1, 2 => invalid_input => 2
            x=[1 2; 3] => invalid_input => [1 2; 3]
            x=[[1, 2], [3]] => invalid_input => [3]
            x=[1, ..., 9] => invalid_input => ...
            x=[1, 2 => invalid_input => [
            x=three => invalid_input => three
            x=[1, "2 kg"] => invalid_input => "2 kg"
            x=1e999 => invalid_input => 1e999
            x 3 => invalid_input => 3
            x=1, x=2 => invalid_input => x
            x, y = 1; z = 2 => invalid_input => ;
            x, y = 1, 2, 3 => invalid_input => 3
            """)
    void anUnreadableInputIsMarkedInItsOwnText(String inputs, String code, String place) {
        Refusal refusal = refusal("x", inputs);

        assertThat(refusal.code()).isEqualTo(code);
        assertThat(refusal.marks().get(0).source()).isEqualTo("inputs");
        assertThat(marked(inputs, refusal.marks().get(0))).isEqualTo(place);
    }

    @Test
    void valuesThatAreNotNumbersAreRefusedByName() {
        for (Object value :
                Arrays.asList(null, true, List.of(), Map.of(), List.of(1, "a"), Double.POSITIVE_INFINITY + "x")) {
            assertThat(refusal("weight", Collections.singletonMap("weight", value)))
                    .satisfies(refusal -> {
                        assertThat(refusal.code()).isEqualTo(Refusal.INVALID_INPUT);
                        assertThat(refusal.detail()).contains("weight");
                    });
        }
    }

    @Test
    void theOtherFieldsOfARequestAreChecked() {
        assertThat(refusal(new ExplainRequest("rate", INPUTS, null, List.of("rat"), null, null, null))
                        .detail())
                .contains("Did you mean rate?");
        assertThat(refusal(new ExplainRequest("v", INPUTS, null, null, List.of(1, 2), null, null))
                        .detail())
                .contains("(2,)", "(3,)");
        assertThat(refusal(new ExplainRequest("x", INPUTS, null, null, null, -0.1, null))
                        .detail())
                .contains("learning rate");
    }
}
