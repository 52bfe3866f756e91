package org.stepgrad.engine.operation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Index;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.tensor.Shape;

/** The arguments of one call, by parameter name. Asking for a tensor makes it the next operand occurrence. */
public interface Arguments {
    /** Whether the caller wrote this argument, as something other than {@code None}. */
    boolean has(String parameter);

    /** An operand; or, if it was left to a default number, that number. */
    Term tensor(String parameter);

    List<Term> tensors(String parameter);

    int integer(String parameter);

    /** One whole number, or a tuple of them. */
    int[] integers(String parameter);

    boolean flag(String parameter);

    /** The text of a quoted argument, or null for anything else. */
    @Nullable
    String word(String parameter);

    Index index(String parameter, Shape source);
}
