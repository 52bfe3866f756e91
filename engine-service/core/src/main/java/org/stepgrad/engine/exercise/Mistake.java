package org.stepgrad.engine.exercise;

/** The mistakes that a diagnosis can name. */
public enum Mistake {
    OVERWROTE_INSTEAD_OF_ADDING,
    PROPAGATED_TOO_EARLY,
    FORGOT_INCOMING_ADJOINT,
    WRONG_SIGN,
    VALUE_INSTEAD_OF_GRADIENT,
    MISSING_TRANSPOSE,
    MISSING_BROADCAST_SUM,
    GRADIENT_INSTEAD_OF_UPDATE
}
