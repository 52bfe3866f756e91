package org.stepgrad.engine.operation;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.spi.document.Operator;

/** A function of one number, applied to every element of a term. */
record ScalarFunction(Operator operator, DoubleUnaryOperator function) {
    // A call of exp or sin takes about as long as this many multiplications.
    private static final int WORK = 20;

    /** One that NumPy has under the same name. */
    ScalarFunction(String name, DoubleUnaryOperator function) {
        this(written(name).operator(), function);
    }

    static Written written(String name) {
        return Written.call(name, name + "($0)");
    }

    Term of(Term argument) {
        return Term.apply(operator, argument.shape(), values -> values[0].map(function), argument)
                .costing(WORK);
    }

    /** The operation, given its local derivative in terms of its argument and its result. */
    Operation bind(Term x, BinaryOperator<Term> local) {
        return Operation.elementwise(of(x), List.of(x), (site, occurrence) -> local.apply(x, site.result()));
    }

    /** The catalog's entry for a function with no kink. */
    Definition define(String title, BinaryOperator<Term> local) {
        String call = operator.id() + "(x)";
        return Definition.ofTensors(call, title, x -> bind(x.get(0), local)).withExample(call, "x=0.5");
    }
}
