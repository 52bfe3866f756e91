package org.stepgrad.engine.exercise;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.operation.Rule;

/** Walks and rewrites a rule's tree. */
final class Terms {
    private Terms() {}

    static Stream<Term> leaves(Term term) {
        if (term instanceof Term.Application application) {
            return application.arguments().stream().flatMap(Terms::leaves);
        }
        return term instanceof Term.Part part ? leaves(part.body()) : Stream.of(term);
    }

    /**
     * A tree with its outermost matches replaced.
     *
     * @param replacement gives a term whose value has the same shape, or null to look further in
     */
    static Term replaced(Term term, Function<Term, @Nullable Term> replacement) {
        Term whole = replacement.apply(term);
        if (whole != null) {
            return whole;
        } else if (term instanceof Term.Application it) {
            List<Term> arguments = it.arguments().stream()
                    .map(argument -> replaced(argument, replacement))
                    .toList();
            return new Term.Application(
                    it.operator(), it.attributes(), arguments, it.shape(), it.workPerElement(), it.kernel());
        }
        return term instanceof Term.Part part
                ? replaced(part.body(), replacement).named(part.name())
                : term;
    }

    /** A rule's contribution. If it has a local derivative, it reads that as its only operand. */
    static Term overLocal(Rule rule) {
        Term local = rule.local();
        return local == null
                ? rule.contribution()
                : replaced(
                        rule.contribution(),
                        term -> term.equals(local) ? new Term.Operand(0, local.shape(), null) : null);
    }
}
