package org.stepgrad.spi.document;

import java.util.List;
import java.util.Map;

/** A tree that the engine evaluated. {@link org.stepgrad.spi.notation.FormulaPrinter} prints it. */
public sealed interface Formula {
    /** The value of a quantity. */
    record Value(String quantity) implements Formula {}

    /** The adjoint of a quantity. */
    record Adjoint(String quantity) implements Formula {}

    /** A number that belongs to a rule, such as the 1 of {@code 1 − y²}. */
    record Literal(double value) implements Formula {}

    /** One of the step's {@link Step.Backward#parts() named parts}. */
    record Part(String name) implements Formula {}

    /**
     * An operator applied to arguments.
     *
     * @param attributes axes, indices and the like, each as Python would spell it: {@code 1}, {@code (0, 2)}, {@code 1:, None}
     */
    record Application(Operator operator, List<Formula> arguments, Map<String, String> attributes) implements Formula {}
}
