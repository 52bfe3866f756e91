package org.stepgrad.plugin.numpy;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.NumberFormatter;

/** The lines of one Python function. Formulas enter it only through {@link #expression}, which checks them. */
final class Body implements FormulaPrinter.Leaves {
    private final Computation document;
    private final Variables variables;
    private final FormulaPrinter printer;
    private final Set<String> defined;
    private final StringBuilder text = new StringBuilder();
    private boolean arrayConstants;

    Body(Computation document, Variables variables, Set<String> functions) {
        this.document = document;
        this.variables = variables;
        this.defined = new HashSet<>(functions);
        this.printer = new FormulaPrinter(Notation.NUMPY, this);
    }

    /** Whether a quantity is written as its number, and needs no variable. */
    static boolean isInline(Quantity quantity) {
        return quantity.role() == Quantity.Role.CONSTANT
                && quantity.value().rank() == 0
                && !Character.isLetter(quantity.id().charAt(0));
    }

    void line(String line) {
        text.append("    ").append(line).append('\n');
    }

    void heading(String comment) {
        text.append('\n');
        line(Python.comment(comment));
    }

    void assign(String variable, String expression) {
        line(variable + " = " + expression);
        defined.add(variable);
    }

    void assignParts(List<Step.NamedPart> parts) {
        parts.forEach(part -> assign(variables.part(part.name()), expression(part.formula())));
    }

    /** A variable that an earlier line has assigned. Any other name could be one of Python's builtins. */
    String known(String variable) {
        if (!defined.contains(variable)) {
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "The document uses " + Refusal.quoted(variable) + " before any step gives it a value.");
        }
        return variable;
    }

    String expression(Formula formula) {
        arrayConstants = computesWithConstants(formula);
        return ExpressionCheck.checked(printer.print(formula), defined::contains);
    }

    /** Python's own floats raise an error where NumPy's give an infinity or NaN, as in {@code 1.0 / 0.0}. */
    private boolean computesWithConstants(Formula formula) {
        if (!(formula instanceof Formula.Application application)) {
            return false;
        }
        boolean allNumbers = true;
        for (Formula argument : application.arguments()) {
            if (computesWithConstants(argument)) {
                return true;
            }
            allNumbers = allNumbers && isNumber(argument);
        }
        return allNumbers;
    }

    private boolean isNumber(Formula formula) {
        return formula instanceof Formula.Literal
                || (formula instanceof Formula.Value value && isInline(document.quantity(value.quantity())));
    }

    @Override
    public @Nullable String text(Formula formula) {
        if (formula instanceof Formula.Value value) {
            Quantity quantity = document.quantity(value.quantity());
            if (!isInline(quantity)) {
                return known(variables.value(quantity.id()));
            }
            String number = Python.number(quantity.value().get(0));
            return arrayConstants ? "np.float64(" + number + ")" : number;
        }
        if (formula instanceof Formula.Adjoint adjoint) {
            return known(variables.adjoint(adjoint.quantity()));
        }
        if (formula instanceof Formula.Literal literal) {
            return Double.isFinite(literal.value())
                    ? NumberFormatter.EXACT.text(literal.value())
                    : Python.number(literal.value());
        }
        return formula instanceof Formula.Part part ? known(variables.part(part.name())) : null;
    }

    String text() {
        return text.toString();
    }
}
