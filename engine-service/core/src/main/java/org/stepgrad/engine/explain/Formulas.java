package org.stepgrad.engine.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.Symbols;

/** Puts the terms that were evaluated into a document, node for node, with the names of one operation's quantities. */
public final class Formulas {
    private final List<String> operands;
    private final String result;
    private final Frame frame;
    private final Predicate<String> taken;
    private final List<Step.NamedPart> parts = new ArrayList<>(0);
    private @Nullable Term sharedTerm;
    private @Nullable Formula sharedFormula;

    /**
     * For one step.
     *
     * @param taken tells the names that a named part must avoid
     */
    public Formulas(List<String> operands, String result, Frame frame, Predicate<String> taken) {
        this.operands = operands;
        this.result = result;
        this.frame = frame;
        this.taken = taken;
    }

    /** The formula of a term that comes again inside a later one, as a local derivative does in its rule. */
    Formula shared(Term term) {
        sharedFormula = of(term);
        sharedTerm = term;
        return sharedFormula;
    }

    @SuppressWarnings("ReferenceEquality")
    public Formula of(Term term) {
        if (term == sharedTerm) {
            return Objects.requireNonNull(sharedFormula);
        } else if (term instanceof Term.Application application) {
            return new Formula.Application(
                    application.operator(), of(application.arguments()), application.attributes());
        } else if (term instanceof Term.Operand operand) {
            return new Formula.Value(operands.get(operand.occurrence()));
        } else if (term instanceof Term.Literal literal) {
            return new Formula.Literal(literal.value().get(0));
        } else if (term instanceof Term.Part part) {
            return part(part);
        }
        return term instanceof Term.Result ? new Formula.Value(result) : new Formula.Adjoint(result);
    }

    private List<Formula> of(List<Term> terms) {
        return switch (terms.size()) {
            case 1 -> List.of(of(terms.get(0)));
            case 2 -> List.of(of(terms.get(0)), of(terms.get(1)));
            default -> terms.stream().map(this::of).toList();
        };
    }

    private Formula part(Term.Part part) {
        String name = free(part.name(), taken);
        if (parts.stream().noneMatch(known -> known.name().equals(name))) {
            Formula body = of(part.body());
            parts.add(new Step.NamedPart(name, body, part.evaluate(frame)));
        }
        return new Formula.Part(name);
    }

    /** The named parts met so far. */
    public List<Step.NamedPart> parts() {
        return parts;
    }

    /** A name, numbered if need be. Views show some in Greek, so that spelling counts as well. */
    static String free(String wanted, Predicate<String> taken) {
        String greek = Symbols.greek(wanted);
        String name = wanted;
        for (int number = 2; taken.test(name) || (name.equals(wanted) && taken.test(greek)); number++) {
            name = wanted + number;
        }
        return name;
    }
}
