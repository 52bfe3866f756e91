package org.stepgrad.engine.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.Symbols;

/** A document's formulas and derivatives as a learner reads them. */
public final class Captions {
    private final Symbols symbols;
    private final FormulaPrinter printer;
    private final Map<String, Formula> formulas = new HashMap<>();
    private String objective = "";

    public Captions(Computation document) {
        symbols = new Symbols(document, Notation.MATHBOOK);
        printer = new FormulaPrinter(
                Notation.MATHBOOK,
                formula -> formula instanceof Formula.Adjoint adjoint
                        ? "(" + adjoint(adjoint.quantity()) + ")"
                        : symbols.text(formula));
        for (Step step : document.steps()) {
            if (step instanceof Step.Forward forward) {
                formulas.put(forward.result(), forward.formula());
            } else if (step instanceof Step.Seed seed) {
                objective = seed.objective();
            }
        }
    }

    /** The names that an operation reads, one for each occurrence, without constants. */
    public static List<String> operands(Node node) {
        return node.operands().stream()
                .filter(operand -> operand.role() != Quantity.Role.CONSTANT)
                .map(Node::id)
                .toList();
    }

    /** What the adjoints are derivatives of. */
    public String objective() {
        return objective;
    }

    /** How a quantity is computed, such as {@code a · b}. */
    public String formula(String quantity) {
        return print(Objects.requireNonNull(formulas.get(quantity)));
    }

    public String print(Formula formula) {
        return printer.print(formula);
    }

    public String derivative(String of, String by) {
        return symbols.derivative(of, by);
    }

    /** An adjoint spelt out, such as {@code ∂L/∂a}: a learner may not have met the bar yet. */
    public String adjoint(String quantity) {
        return derivative(objective, quantity);
    }
}
