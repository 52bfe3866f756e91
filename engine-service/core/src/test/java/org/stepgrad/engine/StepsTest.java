package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stepgrad.engine.Documents.explain;
import static org.stepgrad.engine.Documents.forward;
import static org.stepgrad.engine.Documents.gradient;
import static org.stepgrad.engine.Documents.output;
import static org.stepgrad.engine.Documents.steps;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Span;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.NumberFormatter;

class StepsTest {
    private static final String LAYER = "W=[[1, 2], [3, 4], [5, 6]], x=[1, -1], b=[0, 1, 2]";

    private static List<String> backwardPass(Computation document) {
        return document.steps().stream()
                .dropWhile(step -> !(step instanceof Step.Seed))
                .skip(1)
                .map(step -> {
                    if (step instanceof Step.Backward backward) {
                        return backward.through() + " sends "
                                + NumberFormatter.EXACT.text(
                                        backward.contribution().get(0)) + " to " + backward.target();
                    }
                    return step instanceof Step.Accumulate sum
                            ? "add up " + sum.quantity()
                            : ((Step.Adjoint) step).quantity() + " is complete";
                })
                .toList();
    }

    @Test
    void aRepeatedOperandHasAStepForEachOccurrence() {
        Computation document = explain("x*x", "x=3");

        assertThat(backwardPass(document))
                .containsExactly("out sends 3 to x", "out sends 3 to x", "add up x", "x is complete");
        assertThat(steps(document, Step.Accumulate.class).get(0).contributions())
                .containsExactly(3, 4);
    }

    @Test
    void twoPathsMeetInOneAccumulation() {
        assertThat(backwardPass(explain("x**2 + x", "x=3")))
                .containsExactly(
                        "out sends 1 to n1",
                        "out sends 1 to x",
                        "n1 is complete",
                        "n1 sends 6 to x",
                        "add up x",
                        "x is complete");
    }

    @Test
    void aSharedIntermediateIsAccumulatedBeforeItPropagates() {
        assertThat(backwardPass(explain("(x+y)*(x+y)", "x=3, y=4")))
                .containsExactly(
                        "out sends 7 to n1",
                        "out sends 7 to n1",
                        "add up n1",
                        "n1 is complete",
                        "n1 sends 14 to x",
                        "n1 sends 14 to y",
                        "x is complete",
                        "y is complete");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (x*x)*y + (y+2)           | n1 = x * x; n2 = n1 * y; out = n2 + y + 2
            (x+y) * (x+y+1)           | n1 = x + y; n2 = n1 + 1; out = n1 * n2
            s = x + y; s + 1          | s = x + y; out = s + 1
            x - y + 1                 | n1 = x - y; out = n1 + 1
            a = x*y; b = x*y; a + b   | a = x * y; b = x * y; out = a + b
            a = x*y + 1; b = x*y; a*b | b = x * y; a = b + 1; out = a * b
            a = x*y; b = a; b*b       | a = x * y; b = a; out = b * b
            c = x*y; c += 1; c *= c   | c = x * y; c_2 = c + 1; c_3 = c_2 * c_2
            x = x + 1; x*y            | x_2 = x + 1; out = x_2 * y
            n1 = x*y; exp(n1) * 2     | n1 = x * y; n2 = exp(n1); out = n2 * 2
            out = x*y; out + 1        | out = x * y; out_2 = out + 1
            n1 = x*y; exp(x*y)        | n1 = x * y; out = exp(n1)
            x                         | out = x
            """)
    void quantitiesAreSharedJoinedAndNamed(String program, String steps) {
        assertThat(String.join("; ", forward(explain(program, "x=3, y=4")))).isEqualTo(steps);
    }

    @Test
    void aFlatSumIsComputedInItsWrittenGrouping() {
        assertThat(output(explain("a + (b + c)", "a=1, b=1e20, c=-1e20"))).containsExactly(1);
        assertThat(output(explain("a + b + c", "a=1, b=1e20, c=-1e20"))).containsExactly(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            W @ x                | W | out̄ xᵀ
            W @ x                | x | Wᵀ out̄
            softmax(b)           | b | out ⊙ (out̄ − sum(out̄ ⊙ out))
            W + x                | x | sum(out̄ · 1, axis=0)
            sum(W, axis=1)       | W | out̄[:, None] ⊙ ones(3, 2)
            cross_entropy(b, 1)  | b | out̄ · (p − one_hot(1))
            mse(b, [1, 1, 1])    | b | out̄ · 2 · (b − [1, 1, 1]) / 3
            b**3                 | b | out̄ ⊙ (3 · b²)
            """)
    void rulesReadAsInATextbook(String program, String target, String rule) {
        Computation document = explain(program, LAYER);
        Step.Backward step = steps(document, Step.Backward.class).stream()
                .filter(each -> each.target().equals(target))
                .findFirst()
                .orElseThrow();

        assertThat(Documents.print(document, step.rule(), Notation.MATHBOOK)).isEqualTo(rule);
    }

    @Test
    void indicesLabelsMasksAndUnusedInputsHaveNoGradient() {
        Computation document =
                explain("cross_entropy(z, t) + z[i] * (m > 0) + detach(d)", "z=[1, 2], t=0, i=1, m=2, d=5, unused=7");

        assertThat(document.quantities())
                .filteredOn(quantity -> quantity.role() == Quantity.Role.INPUT && quantity.adjoint() != null)
                .extracting(Quantity::id)
                .containsExactly("z");
        assertThat(document.notes())
                .extracting(Note::text)
                .containsExactly("The input unused is not used, so it has no gradient.");
    }

    @Test
    void theSeedSaysWhereItCameFrom() {
        ExplainRequest seeded = new ExplainRequest("W @ x", LAYER, null, List.of("x"), "[0 1 0]", null, null);

        assertThat(steps(explain("sum(x)", LAYER), Step.Seed.class))
                .containsExactly(new Step.Seed("Seed", "out", Step.Seed.Source.UNIT, "out"));
        assertThat(steps(explain("L = W @ x", LAYER), Step.Seed.class))
                .containsExactly(new Step.Seed("Seed", "L", Step.Seed.Source.ONES, "J"));
        assertThat(steps(Documents.ENGINE.explain(seeded), Step.Seed.class)
                        .get(0)
                        .source())
                .isEqualTo(Step.Seed.Source.GIVEN);
        assertThat(gradient(Documents.ENGINE.explain(seeded), "x")).containsExactly(3, 4);
    }

    @Test
    void forwardModeEndsAtTheOutputAndIgnoresWhatOnlyABackwardPassNeeds() {
        Computation document = Documents.ENGINE.explain(
                new ExplainRequest("relu(x)", "x=0, y=1", Mode.FORWARD, List.of("nobody"), "[1, 2]", -1.0, true));

        assertThat(document.steps()).extracting(Step::type).containsExactly("forward", "output");
        assertThat(document.quantities()).extracting(Quantity::adjoint).containsOnlyNulls();
        assertThat(document.notes()).extracting(Note::text).containsExactly("The input y is not used.");
    }

    @Test
    void aLearningRateAddsAnUpdateForEachInputAndTheNewOutput() {
        Computation document = Documents.ENGINE.explain(
                new ExplainRequest("(w*x - 1)**2", "w=2, x=3", null, List.of("w"), null, 0.01, null));
        List<Step.Update> updates = steps(document, Step.Update.class);

        assertThat(updates).hasSize(1);
        assertThat(Documents.print(document, updates.get(0).formula(), Notation.MATHBOOK))
                .isEqualTo("w − η · w̄");
        assertThat(updates.get(0).value().get(0)).isCloseTo(2 - 0.01 * 30, within(1e-12));
        assertThat(steps(document, Step.UpdatedOutput.class).get(0).value().get(0))
                .isCloseTo(4.1 * 4.1, within(1e-12));
    }

    @Test
    void aNamedPartAvoidsTheUsersNames() {
        assertThat(steps(explain("max(m)", "m=[1, 2]"), Step.Backward.class)
                        .get(0)
                        .parts())
                .extracting(Step.NamedPart::name)
                .containsExactly("m2");
    }

    @Test
    void aStepKnowsItsPlaceInTheProgram() {
        assertThat(steps(explain("# 𝑥\r\n𝑥 * (y + 1)", "x=1, y=2"), Step.Forward.class))
                .extracting(Step.Forward::span)
                .containsExactly(new Span(2, 6, 2, 11), new Span(2, 1, 2, 12));
    }
}
