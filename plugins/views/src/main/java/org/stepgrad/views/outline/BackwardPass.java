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

/** Words the backward pass: incoming adjoint, local rule, numbers, contribution, accumulation, adjoint. */
final class BackwardPass {
    private static final Caption SEED = Caption.of("Seed");
    private static final Caption INCOMING = Caption.of("Incoming adjoint");
    private static final Caption LOCAL = Caption.of("Local derivative");
    private static final Caption RULE = Caption.of("Local backward rule");
    private static final Caption VALUES = Caption.of("Values");
    private static final Caption APPLY = Caption.of("Apply");
    private static final Caption ADD = Caption.of("Add");
    private static final Caption THEREFORE = Caption.of("Therefore");
    private static final Caption ADJOINT = Caption.of("Adjoint");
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

    Entry seed(Step.Seed step, int index) {
        typesetter.differentiate(step.objective());
        List<Line> lines = new ArrayList<>(2);
        Typesetter.Names output = typesetter.names(step.quantity());
        lines.add(
                step.source() == Step.Seed.Source.UNIT
                        ? Line.of(
                                Caption.NONE,
                                Term.first(output.adjoint()),
                                new Term("=", output.derivative()),
                                typesetter.equalTo(output.adjointValue()))
                        : adjointLine(Caption.NONE, output));
        if (step.source() == Step.Seed.Source.ONES) {
            lines.add(Line.prose(
                    Caption.NONE,
                    step.quantity() + " is not a scalar, so it is seeded with ones: " + step.objective()
                            + " is the sum of its elements."));
        } else if (step.source() == Step.Seed.Source.GIVEN) {
            lines.add(Line.prose(
                    Caption.NONE,
                    "The seed is given: " + step.objective() + " is the scalar that " + step.quantity()
                            + " goes on to feed."));
        }
        return new Entry(Entry.Kind.SEED, SEED, List.of(index), lines);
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
        Caption heading = new Caption(number + ". Backpropagate through", result.name() + " = " + operation.formula());
        return new Entry(Entry.Kind.INCOMING, heading, List.of(), List.of(adjointLine(INCOMING, result)));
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
        String target = typesetter.names(step.target()).name();
        boolean oneOfSeveral = repeated.contains(step.target());
        Term rule = Term.first(typesetter.formula(step.rule()));
        List<Line> lines = new ArrayList<>(4);
        Formula local = step.local();
        lines.add(local == null ? Line.of(RULE, rule) : localLine(step, local, target, oneOfSeveral));
        typesetter.addParts(step.parts(), lines);
        typesetter.addDefinitions(step.rule(), lines);
        Caption contributionTo = new Caption("Contribution to", target);
        if (typesetter.numbers()) {
            Shown contribution = typesetter.show(step.contribution());
            contributions[index] = contribution;
            addApplication(step, rule, contribution, lines);
            lines.add(Line.of(
                    contributionTo,
                    contribution.rounded() ? typesetter.equalTo(contribution) : Term.first(contribution.text())));
        } else if (local != null) {
            lines.add(Line.of(contributionTo, rule));
        }
        numbers[index] = number;
        Caption heading =
                new Caption(oneOfSeveral ? "Argument " + (step.occurrence() + 1) + ":" : "With respect to", target);
        return new Entry(Entry.Kind.CONTRIBUTION, heading, List.of(index), lines);
    }

    private Line localLine(Step.Backward step, Formula local, String target, boolean oneOfSeveral) {
        String of = typesetter.names(through).name();
        if (typesetter.notation() == Notation.CODE && !oneOfSeveral) {
            // Not for a repeated operand: diff(x * x, x) = x would be false.
            String operation = forward.operationOf(through).formula();
            of = operation.length() <= LONGEST_REPEATED_FORMULA ? operation : of;
        }
        List<Term> terms = new ArrayList<>(4);
        terms.add(Term.first(typesetter.symbols().derivative(of, target)));
        String formula = typesetter.formula(local);
        terms.add(new Term("=", formula));
        Tensor value = step.localValue();
        if (typesetter.numbers() && value != null && local instanceof Formula.Application) {
            Shown applied = typesetter.substitution().of(local, step.parts(), value);
            Shown result = typesetter.show(value);
            if (applied != null
                    && !applied.text().equals(result.text())
                    && !applied.text().equals(formula)) {
                terms.add(typesetter.equalTo(applied));
            }
            terms.add(typesetter.equalTo(result, applied));
        }
        boolean tensor = typesetter.names(through).quantity().value().rank() > 0;
        return new Line(LOCAL, terms, tensor ? "element by element" : "");
    }

    private void addApplication(Step.Backward step, Term rule, Shown contribution, List<Line> lines) {
        Shown applied = typesetter.substitution().ofRule(step);
        if (applied == null || step.local() == null) {
            addValues(step.rule(), applied == null, lines);
        }
        if (applied == null) {
            return;
        }
        // A tensor result would only repeat the line below.
        boolean withResult = step.contribution().rank() == 0 && !applied.text().equals(contribution.text());
        lines.add(
                withResult
                        ? Line.of(APPLY, rule, typesetter.equalTo(applied), typesetter.equalTo(contribution, applied))
                        : Line.of(APPLY, rule, typesetter.equalTo(applied)));
    }

    /** Lists what a rule uses, where its numerical application is missing or shows a value more than once. */
    private void addValues(Formula rule, boolean always, List<Line> lines) {
        Set<Formula> leaves = new LinkedHashSet<>();
        if (collectQuantities(rule, leaves) == leaves.size() && !always) {
            return;
        }
        Caption label = VALUES;
        for (Formula leaf : leaves) {
            Shown value = leaf instanceof Formula.Value quantity
                    ? typesetter.names(quantity.quantity()).value()
                    : typesetter.names(((Formula.Adjoint) leaf).quantity()).adjointValue();
            lines.add(Line.of(label, Term.first(typesetter.formula(leaf)), typesetter.equalTo(value)));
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

    Entry accumulation(Step.Accumulate step, int index) {
        Typesetter.Names quantity = typesetter.names(step.quantity());
        List<Integer> sources = step.contributions();
        List<Term> terms = new ArrayList<>(sources.size() + 2);
        terms.add(Term.first(quantity.adjoint()));
        boolean rounded = false;
        for (int i = 0; i < sources.size(); i++) {
            int source = sources.get(i);
            if (source < 0
                    || source >= index
                    || !(document.steps().get(source) instanceof Step.Backward contribution)) {
                throw new Refusal(
                        Refusal.INVALID_DOCUMENT,
                        "Step " + index + " adds something that is not an earlier contribution.");
            }
            if (typesetter.numbers()) {
                Shown value = Objects.requireNonNull(contributions[source]);
                rounded |= value.rounded();
                terms.add(new Term("+", typesetter.printer().operand(value.text(), Spelling.SUM, i == 0)));
            } else {
                terms.add(new Term("+", typesetter.printer().print(contribution.rule(), Spelling.PRODUCT, i == 0)));
            }
        }
        if (terms.size() > 1) {
            terms.set(
                    1,
                    new Term(
                            typesetter.symbols().equality(rounded), terms.get(1).math()));
        }
        boolean concluded = index + 1 < document.steps().size()
                && document.steps().get(index + 1) instanceof Step.Adjoint next
                && next.quantity().equals(step.quantity());
        if (typesetter.numbers() && (quantity.adjointTensor().rank() == 0 || !concluded)) {
            Shown total = quantity.adjointValue();
            terms.add(new Term(typesetter.symbols().equality(rounded || total.rounded()), total.text()));
        }
        Line sum = new Line(ADD, terms, origin(sources));
        Caption heading = new Caption("Accumulate contributions to", quantity.name());
        return concluded
                ? new Entry(
                        Entry.Kind.ACCUMULATION,
                        heading,
                        List.of(index, index + 1),
                        List.of(sum, adjointLine(THEREFORE, quantity)))
                : new Entry(Entry.Kind.ACCUMULATION, heading, List.of(index), List.of(sum));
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

    Entry adjoint(Step.Adjoint step, int index) {
        return new Entry(
                Entry.Kind.ADJOINT,
                Caption.NONE,
                List.of(index),
                List.of(adjointLine(ADJOINT, typesetter.names(step.quantity()))));
    }

    private Line adjointLine(Caption label, Typesetter.Names quantity) {
        Term adjoint = Term.first(quantity.adjoint());
        Term meaning = new Term("=", quantity.derivative());
        return typesetter.numbers()
                ? Line.of(label, adjoint, meaning, typesetter.equalTo(quantity.adjointValue()))
                : Line.of(label, adjoint, meaning);
    }

    Entry gradients() {
        List<Line> lines = new ArrayList<>();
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
            Term meaning = Term.first(input.derivative());
            Term adjoint = new Term("=", input.adjoint());
            lines.add(
                    typesetter.numbers()
                            ? Line.of(Caption.NONE, meaning, adjoint, typesetter.equalTo(input.adjointValue()))
                            : Line.of(Caption.NONE, meaning, adjoint));
        }
        if (!without.isEmpty()) {
            lines.add(Line.prose(Caption.NONE, "No gradient is computed for " + String.join(", ", without) + "."));
        } else if (lines.isEmpty()) {
            lines.add(Line.prose(Caption.NONE, "The program has no inputs."));
        }
        return new Entry(Entry.Kind.GRADIENTS, GRADIENTS, List.of(), lines);
    }
}
