package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.stream.IntStream;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.Symbols;

/** Short ways to get a document and read it. */
final class Documents {
    static final Engine ENGINE = new Engine(Limits.DEFAULT);

    private Documents() {}

    static Computation explain(String expression, Object inputs) {
        return ENGINE.explain(new ExplainRequest(expression, inputs));
    }

    static Refusal refusal(String expression, Object inputs) {
        return refusal(new ExplainRequest(expression, inputs));
    }

    static Refusal refusal(ExplainRequest request) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> ENGINE.explain(request));
        assertThat(refusal)
                .as("a refusal of %s", Refusal.quoted(request.expression()))
                .isNotNull();
        return refusal;
    }

    static double[] elements(Tensor tensor) {
        return IntStream.range(0, tensor.size()).mapToDouble(tensor::get).toArray();
    }

    static double[] output(Computation document) {
        return elements(document.quantity(document.output()).value());
    }

    static double[] gradient(Computation document, String id) {
        return elements(document.quantity(id).adjoint());
    }

    static <T extends Step> List<T> steps(Computation document, Class<T> type) {
        return document.steps().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** The forward pass in code notation. */
    static List<String> forward(Computation document) {
        return steps(document, Step.Forward.class).stream()
                .map(step -> step.result() + " = " + print(document, step.formula(), Notation.CODE))
                .toList();
    }

    static String print(Computation document, Formula formula, Notation notation) {
        return new FormulaPrinter(notation, new Symbols(document, notation)).print(formula);
    }
}
