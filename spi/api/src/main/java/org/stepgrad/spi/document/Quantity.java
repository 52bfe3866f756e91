package org.stepgrad.spi.document;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A value in a computation.
 *
 * @param id the name that every view shows; a constant's is its spelling, such as {@code 2}, {@code -0.5} or {@code pi}
 * @param adjoint absent where there is no gradient, which is not a gradient of zero
 */
public record Quantity(
        String id, Role role, Tensor value, @Nullable Tensor adjoint) {
    /** Where a quantity comes from. */
    public enum Role {
        /** Given by the user. */
        INPUT,
        /** Written in the program. */
        CONSTANT,
        /** The result of a forward step. */
        INTERMEDIATE;

        /** The spelling in documents. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
