package org.stepgrad.engine.operation;

import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Term;

/**
 * How the incoming adjoint becomes the contribution to one operand occurrence.
 *
 * @param local for an elementwise operation, the part of the contribution that is its local derivative
 */
public record Rule(Term contribution, @Nullable Term local) {}
