package org.stepgrad.engine.exercise;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing to work out, for one mark.
 *
 * @param label what stands before the blank, such as {@code ∂L/∂a}
 * @param prompt the question in words
 * @param shape of the answer: empty for a single number, and absent for an order
 * @param choices for an order, the names to arrange, sorted by name
 */
public record Question(
        String id,
        Kind kind,
        String label,
        String prompt,
        @Nullable List<Integer> shape,
        @Nullable List<String> choices) {
    /** The word before the colon of an id. */
    public enum Kind {
        VALUE,
        LOCAL,
        CONTRIBUTION,
        ADJOINT,
        UPDATE,
        ORDER;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
