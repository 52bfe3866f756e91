package org.stepgrad.views.outline;

import org.stepgrad.spi.notation.Phrase;

/**
 * Numbers as the reader sees them: a tensor, or a formula with values in place of its names.
 *
 * @param equality the sign that goes before them, which says whether any has lost digits
 */
record Shown(Phrase text, Sign equality) {
    boolean rounded() {
        return !equality.equals(Sign.EQUALS);
    }

    /** As the result of other numbers, which is only as exact as they are. */
    Shown from(Shown operands) {
        return operands.rounded() ? new Shown(text, operands.equality) : this;
    }
}
