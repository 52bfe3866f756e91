package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.PhraseBuilder;

/** Words the backward pass: incoming adjoint, local rule, numbers, contribution, accumulation, adjoint. */
final class BackwardPass {
    private static final Caption SEED = Caption.of("Seed");
    private static final Caption THROUGH = Caption.of("Backpropagate through");
    private static final Caption INCOMING = Caption.of("Incoming adjoint");
    private static final Caption LOCAL = Caption.of("Local derivative");
    private static final Caption RULE = Caption.of("Local backward rule");
    private static final Caption VALUES = Caption.of("Values");
    private static final Caption APPLY = Caption.of("Apply");
    private static final Caption ADD = Caption.of("Add");
    private static final Caption THEREFORE = Caption.of("Therefore");
    private static final Caption ADJOINT = Caption.of("Adjoint");
    private static final Caption WITH_RESPECT_TO = Caption.of("With respect to");
    private static final Caption CONTRIBUTION = Caption.of("Contribution to");
    private static final Caption ACCUMULATE = Caption.of("Accumulate contributions to");
    private static final Caption GRADIENTS = Caption.of("FINAL GRADIENTS");
    // Code notation repeats the formula for each operand, which a long one would make quadratic.
    private static final int LONGEST_REPEATED_FORMULA = 48;
    private static final int MOST_STEPS_CITED = 6;

    private final Computation document;
    private final Typesetter typesetter;
    private final ForwardPass forward;
    // By step index: each contribution as shown, and the number of the heading that it is under.
    private final @Nullable Shown[] contributions;
    private final int[] numbers;
    private final PhraseBuilder joined = new PhraseBuilder(64);
    private String through = "";
    private Set<String> repeated = Set.of();
    private int number;

    BackwardPass(Computation document, Typesetter typesetter, ForwardPass forward) {
        this.document = document;
        this.typesetter = typesetter;
        this.forward = forward;
        this.contributions = new Shown[document.steps().size()];
        this.numbers = new int[document.steps().size()];
    }

    Entry seed(Step.Seed step) {
        typesetter.differentiate(step.objective());
        Entry entry = new Entry(Entry.Kind.SEED, SEED);
        Typesetter.Names output = typesetter.names(step.quantity());
        Line line = entry.line(Caption.NONE).of(output.adjoint()).equalTo(output.derivative());
        if (typesetter.numbers() || step.source() == Step.Seed.Source.UNIT) {
            line.equalTo(output.adjointValue());
        }
        if (step.source() == Step.Seed.Source.ONES) {
            entry.line(Caption.NONE)
                    .remark(step.quantity() + " is not a scalar, so it is seeded with ones: " + step.objective()
                            + " is the sum of its elements.");
        } else if (step.source() == Step.Seed.Source.GIVEN) {
            entry.line(Caption.NONE)
                    .remark("The seed is given: " + step.objective() + " is the scalar that " + step.quantity()
                            + " goes on to feed.");
        }
        return entry;
    }

    boolean startsOperation(Step.Backward step) {
        return !step.through().equals(through);
    }

    Entry incoming(Step.Backward step, int number) {
        ForwardPass.Written operation = forward.operationOf(step.through());
        this.number = number;
        through = step.through();
        repeated = repeated(operation.step().operands());
        Typesetter.Names result = typesetter.names(through);
        Phrase equation = joined.append(result.name())
                .append(Sign.EQUALS.spaced(false))
                .append(operation.formula())
                .take();
        Entry entry = new Entry(Entry.Kind.INCOMING, THROUGH.numbered(number).about(equation));
        addAdjoint(INCOMING, result, entry);
        return entry;
    }

    private static Set<String> repeated(List<String> operands) {
        if (operands.size() <= 2) {
            return operands.size() == 2 && operands.get(0).equals(operands.get(1)) ? Set.of(operands.get(0)) : Set.of();
        }
        Set<String> seen = new HashSet<>();
        Set<String> again = new HashSet<>();
        for (String operand : operands) {
            if (!seen.add(operand)) {
                again.add(operand);
            }
        }
        return again;
    }

    Entry contribution(Step.Backward step, int index) {
        Phrase target = typesetter.names(step.target()).name();
        boolean oneOfSeveral = repeated.contains(step.target());
        Caption heading = oneOfSeveral ? Caption.of("Argument " + (step.occurrence() + 1) + ":") : WITH_RESPECT_TO;
        Entry entry = new Entry(Entry.Kind.CONTRIBUTION, heading.about(target));
        Phrase rule = typesetter.formula(step.rule());
        Formula local = step.local();
        if (local == null) {
            entry.line(RULE).of(rule);
        } else {
            addLocal(
                    step,
                    local,
                    entry.line(LOCAL).of(typesetter.symbols().derivative(differentiated(oneOfSeveral), target)));
        }
        typesetter.addParts(step.parts(), entry);
        typesetter.addDefinitions(step.rule(), entry);
        if (typesetter.numbers()) {
            Shown contribution = typesetter.show(step.contribution());
            contributions[index] = contribution;
            addApplication(step, rule, contribution, entry);
            Line line = entry.line(CONTRIBUTION.about(target));
            if (contribution.rounded()) {
                line.equalTo(contribution);
            } else {
                line.of(contribution.text());
            }
        } else if (local != null) {
            entry.line(CONTRIBUTION.about(target)).of(rule);
        }
        numbers[index] = number;
        return entry;
    }

    /** What a local derivative is of. Code spells the operation out, but not for a repeated operand: diff(x * x, x) = x is false. */
    private Phrase differentiated(boolean oneOfSeveral) {
        if (typesetter.notation() == Notation.CODE && !oneOfSeveral) {
            Phrase operation = forward.operationOf(through).formula();
            if (operation.width() <= LONGEST_REPEATED_FORMULA) {
                return operation;
            }
        }
        return typesetter.names(through).name();
    }

    private void addLocal(Step.Backward step, Formula local, Line line) {
        Phrase formula = typesetter.formula(local);
        line.equalTo(formula);
        Tensor value = step.localValue();
        if (typesetter.numbers() && value != null && local instanceof Formula.Application) {
            Shown applied = typesetter.substitution().of(local, step.parts(), value);
            Shown result = typesetter.show(value);
            if (applied != null
                    && !applied.text().equals(result.text())
                    && !applied.text().equals(formula)) {
                line.equalTo(applied);
            }
            line.equalTo(applied == null ? result : result.from(applied));
        }
        if (typesetter.names(through).quantity().value().rank() > 0) {
            line.remark("element by element");
        }
    }

    private void addApplication(Step.Backward step, Phrase rule, Shown contribution, Entry entry) {
        Shown applied = typesetter.substitution().ofRule(step);
        if (applied == null || step.local() == null) {
            addValues(step.rule(), applied == null, entry);
        }
        if (applied != null) {
            Line line = entry.line(APPLY).of(rule).equalTo(applied);
            // A tensor result would only repeat the line below.
            if (step.contribution().rank() == 0 && !applied.text().equals(contribution.text())) {
                line.equalTo(contribution.from(applied));
            }
        }
    }

    /** Lists what a rule uses, where its numerical application is missing or shows a value more than once. */
    private void addValues(Formula rule, boolean always, Entry entry) {
        Set<Formula> leaves = new LinkedHashSet<>();
        if (collectQuantities(rule, leaves) == leaves.size() && !always) {
            return;
        }
        Caption label = VALUES;
        for (Formula leaf : leaves) {
            Shown value = leaf instanceof Formula.Value quantity
                    ? typesetter.names(quantity.quantity()).value()
                    : typesetter.names(((Formula.Adjoint) leaf).quantity()).adjointValue();
            entry.line(label).of(typesetter.formula(leaf)).equalTo(value);
            label = Caption.NONE;
        }
    }

    /** Returns how many times the formula mentions a value or an adjoint. */
    private int collectQuantities(Formula formula, Set<Formula> leaves) {
        if (formula instanceof Formula.Application application) {
            int mentions = 0;
            for (Formula argument : application.arguments()) {
                mentions += collectQuantities(argument, leaves);
            }
            return mentions;
        }
        if (formula instanceof Formula.Adjoint
                || (formula instanceof Formula.Value value
                        && document.quantity(value.quantity()).role() != Quantity.Role.CONSTANT)) {
            leaves.add(formula);
            return 1;
        }
        return 0;
    }

    /** A sum of contributions; {@code concluded} tells that the adjoint step after it is shown here too. */
    Entry accumulation(Step.Accumulate step, int index, boolean concluded) {
        Typesetter.Names quantity = typesetter.names(step.quantity());
        Entry entry = new Entry(Entry.Kind.ACCUMULATION, ACCUMULATE.about(quantity.name()));
        List<Integer> sources = step.contributions();
        boolean rounded = false;
        for (int source : sources) {
            if (source < 0 || source >= index || !(document.steps().get(source) instanceof Step.Backward)) {
                throw new Refusal(
                        Refusal.INVALID_DOCUMENT,
                        "Step " + index + " adds something that is not an earlier contribution.");
            }
            rounded |= typesetter.numbers()
                    && Objects.requireNonNull(contributions[source]).rounded();
        }
        Line sum = entry.line(ADD).of(quantity.adjoint());
        for (int i = 0; i < sources.size(); i++) {
            sum.then(i == 0 ? typesetter.signs().equality(rounded) : Sign.PLUS, summand(sources.get(i), i == 0));
        }
        if (typesetter.numbers() && (quantity.adjointTensor().rank() == 0 || !concluded)) {
            Shown total = quantity.adjointValue();
            sum.then(typesetter.signs().equality(rounded || total.rounded()), total.text());
        }
        sum.remark(origin(sources));
        if (concluded) {
            addAdjoint(THEREFORE, quantity, entry);
        }
        return entry;
    }

    private Phrase summand(int source, boolean leading) {
        return typesetter.numbers()
                ? typesetter
                        .printer()
                        .operand(Objects.requireNonNull(contributions[source]).text(), Spelling.SUM, leading)
                : typesetter
                        .printer()
                        .phrase(((Step.Backward) document.steps().get(source)).rule(), Spelling.PRODUCT, leading);
    }

    /** Where the contributions were worked out, unless that is all in sight. */
    private String origin(List<Integer> sources) {
        if (sources.isEmpty() || sources.size() > MOST_STEPS_CITED || numbers[sources.get(0)] == number) {
            return "";
        }
        StringBuilder text = new StringBuilder("from steps ");
        for (int i = 0; i < sources.size(); i++) {
            text.append(i == 0 ? "" : i < sources.size() - 1 ? ", " : " and ").append(numbers[sources.get(i)]);
        }
        return text.toString();
    }

    Entry adjoint(Step.Adjoint step) {
        Entry entry = new Entry(Entry.Kind.ADJOINT, Caption.NONE);
        addAdjoint(ADJOINT, typesetter.names(step.quantity()), entry);
        return entry;
    }

    private void addAdjoint(Caption label, Typesetter.Names quantity, Entry entry) {
        Line line = entry.line(label).of(quantity.adjoint()).equalTo(quantity.derivative());
        if (typesetter.numbers()) {
            line.equalTo(quantity.adjointValue());
        }
    }

    Entry gradients() {
        Entry entry = new Entry(Entry.Kind.GRADIENTS, GRADIENTS);
        List<String> without = new ArrayList<>(0);
        for (Quantity quantity : document.quantities()) {
            if (quantity.role() != Quantity.Role.INPUT) {
                continue;
            }
            if (quantity.adjoint() == null) {
                without.add(quantity.id());
                continue;
            }
            Typesetter.Names input = typesetter.names(quantity.id());
            Line line = entry.line(Caption.NONE).of(input.derivative()).equalTo(input.adjoint());
            if (typesetter.numbers()) {
                line.equalTo(input.adjointValue());
            }
        }
        if (!without.isEmpty()) {
            entry.line(Caption.NONE).remark("No gradient is computed for " + String.join(", ", without) + ".");
        } else if (entry.lines().isEmpty()) {
            entry.line(Caption.NONE).remark("The program has no inputs.");
        }
        return entry;
    }
}
