package org.stepgrad.engine.operation;

import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.tensor.Shape;

/** What a backward rule may refer to beside the operands. */
public record Site(Term result, Term incoming) {
    Site(Shape shape) {
        this(new Term.Result(shape), new Term.Incoming(shape));
    }
}
