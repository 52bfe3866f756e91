package org.stepgrad.views.outline;

import org.stepgrad.spi.notation.Phrase;

/** What stands before a term. A line of plain text writes it with its spaces. */
final class Sign {
    static final Sign EQUALS = new Sign("=");
    static final Sign PLUS = new Sign("+");
    static final Sign COMMA = new Sign(Term.COMMA);

    private final Phrase opening;
    private final Phrase between;

    Sign(String text) {
        opening = Phrase.of(text + " ");
        between = text.equals(Term.COMMA) ? opening : Phrase.of(" " + text + " ");
    }

    Phrase spaced(boolean opensLine) {
        return opensLine ? opening : between;
    }
}
