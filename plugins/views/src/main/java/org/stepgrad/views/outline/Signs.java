package org.stepgrad.views.outline;

import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.Symbols;

/** The signs that differ between notations. */
record Signs(Sign about, Sign becomes, String times, String arrow, String ellipsis) {
    private static final Signs MATHBOOK = new Signs(about(Notation.MATHBOOK), new Sign("←"), " · ", " → ", "…");
    private static final Signs CODE = new Signs(about(Notation.CODE), new Sign("<-"), " * ", " -> ", "...");
    private static final Signs LATEX =
            new Signs(about(Notation.LATEX), new Sign("\\leftarrow"), " \\cdot ", " \\to ", "\\cdots");

    static Signs of(Notation notation) {
        return notation == Notation.MATHBOOK ? MATHBOOK : notation == Notation.LATEX ? LATEX : CODE;
    }

    private static Sign about(Notation notation) {
        return new Sign(Symbols.approximately(notation));
    }

    Sign equality(boolean rounded) {
        return rounded ? about : Sign.EQUALS;
    }
}
