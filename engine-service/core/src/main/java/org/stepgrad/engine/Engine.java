package org.stepgrad.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.stepgrad.engine.explain.Explanation;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.Symbols;

/** Differentiates programs and writes down every step. It keeps no state, so one instance serves any number of threads. */
public final class Engine {
    private final Limits limits;

    public Engine(Limits limits) {
        this.limits = limits;
    }

    public Limits limits() {
        return limits;
    }

    /**
     * The step document for a request.
     *
     * @throws Refusal if the request cannot be read, or is past a limit
     */
    public Computation explain(ExplainRequest request) {
        return prepare(request).run();
    }

    /** Reads and checks a request, so that a caller can see how much work it is before running it. */
    public Explanation prepare(ExplainRequest request) {
        return new Explanation(request, limits);
    }

    /** The catalog, with each operation's rules as its example's document holds them. */
    public List<OperationReference> operations() {
        return Catalog.FAMILIES.stream()
                .flatMap(family ->
                        family.definitions().stream().map(definition -> reference(family.title(), definition)))
                .toList();
    }

    private static OperationReference reference(String family, Definition definition) {
        Computation example = new Engine(Limits.DEFAULT)
                .explain(new ExplainRequest(definition.example(), definition.exampleInputs()));
        FormulaPrinter printer = new FormulaPrinter(Notation.MATHBOOK, new Symbols(example, Notation.MATHBOOK));
        String forward = "";
        List<String> rules = new ArrayList<>();
        for (Step step : example.steps()) {
            if (step instanceof Step.Forward last) {
                forward = last.result() + " = " + printer.print(last.formula());
            } else if (step instanceof Step.Backward backward) {
                rules.add("to " + backward.target() + ": " + printer.print(backward.rule())
                        + backward.parts().stream()
                                .map(part -> ", where " + printer.print(new Formula.Part(part.name())) + " = "
                                        + printer.print(part.formula()))
                                .collect(Collectors.joining()));
            }
        }
        return new OperationReference(
                definition.name(),
                family,
                definition.usage(),
                definition.title(),
                definition.convention(),
                definition.example(),
                definition.exampleInputs(),
                forward,
                rules);
    }
}
