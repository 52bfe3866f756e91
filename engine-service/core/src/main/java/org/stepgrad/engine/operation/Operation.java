package org.stepgrad.engine.operation;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.formula.Reducer;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.tensor.Shape;

/** An operation bound to its operands' shapes and its attributes. It holds formulas, and no values. */
public final class Operation {
    /** Gives a formula for one operand occurrence, or null if the operand gets no gradient. */
    @FunctionalInterface
    interface Derivative {
        @Nullable
        Term of(Site site, int occurrence);
    }

    /** Tells whether the values lie at a point where the definition's convention decides the gradient. */
    @FunctionalInterface
    interface Kink {
        boolean isAt(Site site, Frame frame);
    }

    private final Term forward;
    private final Derivative derivative;
    // How an elementwise operation applies its local derivative; null where the derivative is the whole rule.
    private final @Nullable BinaryOperator<Term> application;
    private final List<Term> operands;
    private final @Nullable Kink kink;
    // Of an elementwise operation, by occurrence, once they have been asked for.
    private final @Nullable Rule[] rules;

    private Operation(
            Term forward,
            Derivative derivative,
            @Nullable BinaryOperator<Term> application,
            List<Term> operands,
            @Nullable Kink kink) {
        this.forward = forward;
        this.derivative = derivative;
        this.application = application;
        this.operands = operands;
        this.kink = kink;
        this.rules = new Rule[operands.size()];
    }

    /** An operation whose rules give whole contributions. */
    static Operation of(Term forward, Derivative contribution) {
        return new Operation(forward, contribution, null, List.of(), null);
    }

    /** An operation that no gradient passes through. */
    static Operation withoutGradient(Term forward) {
        return of(forward, (site, occurrence) -> null);
    }

    /** An operation given by local derivatives. The family multiplies by the incoming adjoint and undoes broadcasting. */
    static Operation elementwise(Term forward, List<Term> operands, Derivative local) {
        return new Operation(forward, local, Algebra::product, operands, null);
    }

    /** An elementwise operation that chooses between branches. The one not chosen gets 0, whatever comes in. */
    Operation gating() {
        return new Operation(forward, derivative, Algebra::gated, operands, kink);
    }

    Operation kinked(Kink test) {
        return new Operation(forward, derivative, application, operands, test);
    }

    /** Has a kink wherever a mask is not 0. */
    Operation kinkedWhere(Function<Site, Term> mask) {
        return kinked((site, frame) -> mask.apply(site).evaluate(frame).any(value -> value != 0));
    }

    public Term forward() {
        return forward;
    }

    public Shape shape() {
        return forward.shape();
    }

    /** The backward rule for one operand occurrence, or null if it gets no gradient. */
    public @Nullable Rule rule(int occurrence) {
        Rule known = occurrence < rules.length ? rules[occurrence] : null;
        if (known != null) {
            return known;
        }
        Site site = new Site(shape());
        Term formula = derivative.of(site, occurrence);
        if (formula == null) {
            return null;
        } else if (application == null) {
            return new Rule(formula, null);
        }
        Rule rule = new Rule(
                Reducer.sumTo(operands.get(occurrence).shape(), application.apply(site.incoming(), formula)), formula);
        rules[occurrence] = rule;
        return rule;
    }

    public boolean isAtKink(Frame frame) {
        return kink != null && kink.isAt(new Site(shape()), frame);
    }
}
