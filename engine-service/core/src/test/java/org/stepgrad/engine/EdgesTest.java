package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stepgrad.engine.Documents.explain;
import static org.stepgrad.engine.Documents.gradient;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Step;

class EdgesTest {
    private static double[] numbers(String text) {
        return new Inputs(Limits.DEFAULT).value("expected", text).value().elements();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            relu(x)          | x=0                 | 0            | slope is taken as 0
            abs(x)           | x=0                 | 0            | slope is taken as 0
            leaky_relu(x)    | x=0                 | 0.01         | negative side
            norm(x)          | x=[0, 0]            | [0, 0]       | slope is taken as 0
            std(x)           | x=[0.1, 0.1, 0.1]   | [0, 0, 0]    | all values are equal
            min(x)           | x=[1, 1, 2]         | [.5, .5, 0]  | split evenly
            max(x, 2)        | x=2                 | 0.5          | split evenly
            clip(x, 0, 1)    | x=1                 | 1            | At a bound
            max_pool2d(x, 2) | x=[[1, 3], [3, 2]]  | [0, 1, 0, 0] | first maximum
            bce(x, 0)        | x=0                 | 1            | PyTorch caps
            x**0             | x=0                 | 0            | base of 0
            0**x             | x=0                 | 0            | base of 0
            x**y             | x=0, y=0            | 0            | base of 0
            """)
    void atAKinkTheConventionDecidesAndANoteSaysSo(String program, String inputs, String expected, String note) {
        Computation document = explain(program, inputs);

        assertThat(gradient(document, "x")).containsExactly(numbers(expected), within(1e-15));
        assertThat(document.notes()).singleElement().satisfies(only -> {
            assertThat(only.text()).contains(note);
            assertThat(document.steps().get(only.step())).isInstanceOf(Step.Backward.class);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sqrt(relu(x))                   | x=-1                     | 0
            binary_cross_entropy(x, [0, 1]) | x=[0, 1]                 | [0.5, -0.5]
            softmax(x + [0, 0, -inf])[0]    | x=[1, 1, 5]              | [0.25, -0.25, 0]
            prod(x)                         | x=[0, 0, 3]              | [0, 0, 0]
            det(x)                          | x=[1 2 3; 4 5 6; 7 8 9]  | [-3 6 -3 6 -12 6 -3 6 -3]
            """)
    void gradientsAreTheTrueOnesWhereANaiveRuleGivesNotANumber(String program, String inputs, String expected) {
        assertThat(gradient(explain(program, inputs), "x")).containsExactly(numbers(expected), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exp(log(x)) + 1 | x=-1                    | n1 is the first value that is not a number (NaN): a logarithm
            1/x + 1         | x=0                     | n1 is the first value that is infinite: it divides by 0
            exp(x) + 1      | x=1000                  | too large for a 64-bit number
            x**400          | x=10                    | too large for a 64-bit number
            sqrt(x)         | x=0                     | out has no finite slope
            inv(x)          | x=[1 2 3; 4 5 6; 7 8 9] | has no inverse
            x + 1           | x=nan                   | computed from x, which is not finite
            x - y           | x=[1, 2], y=[[1], [2]]  | shapes (2,) and (2, 1) broadcast to (2, 2)
            mse(y, x)       | x=[1, 2], y=[[1], [2]]  | shapes (2,) and (2, 1) broadcast to (2, 2)
            a = z/0; x*2    | x=1                     | statement 'a = z/0' on line 1 was left out
            """)
    void oneNoteNamesWhatHappened(String program, String inputs, String note) {
        assertThat(explain(program, inputs).notes())
                .singleElement()
                .satisfies(only -> assertThat(only.text()).contains(note));
    }

    @Test
    void smoothPointsGetNoNote() {
        assertThat(explain("relu(x) + max(x, 1) + x**2 + abs(x)", "x=0.5").notes())
                .isEmpty();
    }

    private static Step.Check check(String program, String inputs) {
        return Documents.steps(
                        Documents.ENGINE.explain(new ExplainRequest(program, inputs, null, null, null, null, true)),
                        Step.Check.class)
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x**3               | x=2     | 12
            x**3               | x=0     | 0
            x * detach(x)      | x=3     | 3
            abs(x)             | x=1e-6  | 1
            log(x)             | x=1e-6  | 1e6
            relu(x)**2 + x     | x=0     | 1
            1e6 + x            | x=1     | 1
            sin(1000 x)        | x=0     | 1000
            """)
    void theGradientCheckAgreesWhereThereIsADerivative(String program, String inputs, double slope) {
        Step.Check check = check(program, inputs);

        assertThat(check.kinks()).isEmpty();
        assertThat(check.agrees()).isTrue();
        assertThat(check.estimate().get(0)).isCloseTo(slope, within(1e-4 * Math.max(1, slope)));
    }

    @Test
    void theGradientCheckMarksTheElementsThatAreAtAKink() {
        assertThat(check("sum(abs(x))", "x=[1, 0, -1]").kinks()).containsExactly(1);
        assertThat(check("x + (x > 2)", "x=2").kinks()).containsExactly(0);
        assertThat(check("sqrt(x)", "x=0").kinks()).containsExactly(0);
    }

    @Test
    void theGradientCheckAgreesOnEverySampleProgram() {
        Stream.of("scalar", "tensor-core").flatMap(Case::in).forEach(sample -> {
            ExplainRequest request = new ExplainRequest(
                    sample.request().expression(), sample.request().inputs(), null, null, null, null, true);

            assertThat(Documents.steps(Documents.ENGINE.explain(request), Step.Check.class))
                    .as(sample.name())
                    .allMatch(Step.Check::agrees);
        });
    }
}
