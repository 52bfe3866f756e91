package org.stepgrad.spi.document;

import java.util.Locale;

/** A way to write formulas. */
public enum Notation {
    /** Unicode, as in a textbook: {@code n̄1 · Wᵀ}. */
    MATHBOOK,
    /** ASCII, as in a program: {@code n1_bar * W.T}. */
    CODE,
    /** LaTeX in math mode, with amsmath and amssymb. */
    LATEX,
    /** Python that runs with NumPy as {@code np}, and {@code math}. */
    NUMPY;

    /** The spelling in documents. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
