package org.stepgrad.json;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;

/** Checks what the schema cannot: that references resolve, shapes agree, and steps come in an order that could happen. */
final class ComputationValidation {
    // Above the engine's inputs, constants and operations together. Views spend a line or more on each.
    private static final int MOST_QUANTITIES = 120_000;
    private static final int MOST_OPERANDS = 120_000;
    // Views normalise a name, which takes the square of its marks, and search a step's parts for each that a rule uses.
    private static final int LONGEST_NAME = 256;
    private static final int MOST_PARTS = 64;

    private final Computation document;
    private final PrintBudget budget;
    private final Map<String, Step.Forward> producers = new HashMap<>();
    private final Map<String, BitSet> propagated = new HashMap<>();
    private final Map<String, List<Integer>> received = new HashMap<>();
    private final Set<String> complete = new HashSet<>();
    private final Set<List<String>> stated = new HashSet<>();
    private boolean afterOutput;
    private boolean seeded;
    private int operands;
    private int index;

    private ComputationValidation(Computation document, PrintBudget budget) {
        this.document = document;
        this.budget = budget;
    }

    static void check(Computation document, PrintBudget budget) {
        new ComputationValidation(document, budget).check();
    }

    private void check() {
        checkQuantities();
        for (index = 0; index < document.steps().size(); index++) {
            checkStep(document.steps().get(index));
        }
        if (!afterOutput || (document.mode() == Mode.FORWARD_BACKWARD && !seeded)) {
            throw invalid("The document has no " + (afterOutput ? "seed" : "output") + " step.");
        }
        for (Quantity quantity : document.quantities()) {
            if (!isKnown(quantity)) {
                throw invalid("No forward step yields the quantity " + Refusal.quoted(quantity.id()) + ".");
            }
            if (quantity.adjoint() != null && !complete.contains(quantity.id())) {
                throw invalid("No step states the adjoint of " + Refusal.quoted(quantity.id()) + ".");
            }
        }
        for (Note note : document.notes()) {
            if (note.step() != null
                    && (note.step() < 0 || note.step() >= document.steps().size())) {
                throw invalid("A note concerns step " + note.step() + ", which the document does not have.");
            }
        }
    }

    private void checkQuantities() {
        Census.require(document.quantities().size(), MOST_QUANTITIES, "quantities");
        for (int i = 0; i < document.quantities().size(); i++) {
            Quantity quantity = document.quantities().get(i);
            if (!isName(quantity.id())) {
                throw invalid("A quantity has a blank id.");
            }
            if (document.indexOf(quantity.id()) != i) {
                throw invalid("Two quantities have the id " + Refusal.quoted(quantity.id()) + ".");
            }
            if (quantity.adjoint() != null && !sameShape(quantity.value(), quantity.adjoint())) {
                throw invalid("The adjoint of " + Refusal.quoted(quantity.id()) + " has the shape "
                        + quantity.adjoint().shapeText() + ", and its value "
                        + quantity.value().shapeText() + ".");
            }
        }
        if (document.indexOf(document.output()) < 0) {
            throw invalid("The output " + Refusal.quoted(document.output()) + " is not among the quantities.");
        }
    }

    private void checkStep(Step step) {
        if (step instanceof Step.Forward forward) {
            checkForward(forward);
        } else if (step instanceof Step.Output output) {
            require(!afterOutput, "is a second output step");
            require(known(output.quantity()).id().equals(document.output()), "is not about the document's output");
            afterOutput = true;
        } else if (step instanceof Step.Seed seed) {
            require(document.mode() == Mode.FORWARD_BACKWARD, "starts a backward pass in forward mode");
            require(afterOutput && !seeded, "must be the one seed, after the output step");
            require(
                    differentiated(seed.quantity()).id().equals(document.output()),
                    "does not seed the document's output");
            require(isName(seed.objective()), "has a blank objective");
            // Views name the objective in the derivative of every step.
            budget.spend((long) seed.objective().length() * (document.steps().size() - index) / 2);
            complete.add(seed.quantity());
            seeded = true;
        } else if (!(step instanceof Step.Unknown)) {
            require(seeded, "comes before a seed step");
            checkAfterSeed(step);
        }
    }

    private void checkForward(Step.Forward step) {
        require(!afterOutput, "comes after the output step");
        operands += step.operands().size();
        Census.require(operands, MOST_OPERANDS, "operand occurrences");
        step.operands().forEach(this::known);
        checkFormula(step.formula(), Set.of());
        require(!isKnown(quantity(step.result())), "yields a quantity that already has a value");
        producers.put(step.result(), step);
    }

    private void checkAfterSeed(Step step) {
        if (step instanceof Step.Backward backward) {
            checkBackward(backward);
        } else if (step instanceof Step.Accumulate accumulate) {
            once(step, accumulate.quantity());
            require(!complete.contains(accumulate.quantity()), "comes after the adjoint that it adds up");
            require(
                    accumulate.contributions().size() > 1
                            && accumulate.contributions().equals(received.get(accumulate.quantity())),
                    "must list the two or more backward steps that reach its quantity");
        } else if (step instanceof Step.Adjoint adjoint) {
            once(step, adjoint.quantity());
            int contributions =
                    received.getOrDefault(adjoint.quantity(), List.of()).size();
            require(contributions > 0, "states an adjoint that nothing contributed to");
            require(
                    contributions == 1 || stated.contains(List.of("accumulate", adjoint.quantity())),
                    "needs an accumulate step before it");
            complete.add(adjoint.quantity());
        } else if (step instanceof Step.Check check) {
            once(step, check.quantity());
            requireShape(check.estimate(), finished(check.quantity()));
            require(
                    check.kinks().stream()
                            .allMatch(
                                    kink -> kink >= 0 && kink < check.estimate().size()),
                    "has a kink outside its tensor");
        } else if (step instanceof Step.Update update) {
            once(step, update.quantity());
            requireShape(update.value(), finished(update.quantity()));
            checkFormula(update.formula(), checkParts(update.parts()));
        } else if (step instanceof Step.UpdatedOutput updated) {
            once(step, updated.quantity());
            require(updated.quantity().equals(document.output()), "is not about the document's output");
            requireShape(updated.value(), known(updated.quantity()));
        }
    }

    private void checkBackward(Step.Backward step) {
        Step.Forward forward = producers.get(finished(step.through()).id());
        if (forward == null) {
            throw fault("goes through a quantity that no operation yields");
        }
        int occurrence = step.occurrence();
        require(
                occurrence >= 0
                        && occurrence < forward.operands().size()
                        && forward.operands().get(occurrence).equals(step.target()),
                "has a target that is not the operand at its occurrence");
        BitSet done = propagated.computeIfAbsent(step.through(), id -> new BitSet());
        require(!done.get(occurrence), "repeats an operand occurrence");
        done.set(occurrence);
        require(
                !complete.contains(step.target()) && !stated.contains(List.of("accumulate", step.target())),
                "contributes to an adjoint that is already complete");
        requireShape(step.contribution(), differentiated(step.target()));
        require(
                (step.local() == null) == (step.localValue() == null),
                "must have both local and localValue, or neither");
        Set<String> parts = checkParts(step.parts());
        checkFormula(step.rule(), parts);
        if (step.local() != null) {
            checkFormula(step.local(), parts);
        }
        received.computeIfAbsent(step.target(), id -> new ArrayList<>()).add(index);
    }

    private Set<String> checkParts(List<Step.NamedPart> parts) {
        Census.require(parts.size(), MOST_PARTS, "parts in one step");
        Set<String> names = new HashSet<>();
        for (Step.NamedPart part : parts) {
            checkFormula(part.formula(), names);
            require(isName(part.name()) && names.add(part.name()), "needs a different name for each part");
        }
        return names;
    }

    private void checkFormula(Formula formula, Set<String> parts) {
        budget.spend(formula, leaf -> {
            if (leaf instanceof Formula.Value value) {
                known(value.quantity());
            } else if (leaf instanceof Formula.Adjoint adjoint) {
                finished(adjoint.quantity());
            } else if (leaf instanceof Formula.Part part && !parts.contains(part.name())) {
                throw fault("uses the part " + Refusal.quoted(part.name()) + " before naming it");
            }
        });
    }

    private static boolean isName(String name) {
        Census.require(name.length(), LONGEST_NAME, "characters in one name");
        return !name.isBlank();
    }

    private void once(Step step, String id) {
        require(stated.add(List.of(step.type(), quantity(id).id())), "repeats an earlier step");
    }

    private Quantity quantity(String id) {
        if (document.indexOf(id) < 0) {
            throw fault("refers to " + Refusal.quoted(id) + ", which is not among the quantities");
        }
        return document.quantity(id);
    }

    private boolean isKnown(Quantity quantity) {
        return quantity.role() != Quantity.Role.INTERMEDIATE || producers.containsKey(quantity.id());
    }

    private Quantity known(String id) {
        Quantity quantity = quantity(id);
        if (!isKnown(quantity)) {
            throw fault("uses " + Refusal.quoted(id) + " before a forward step yields it");
        }
        return quantity;
    }

    private Quantity differentiated(String id) {
        Quantity quantity = known(id);
        if (quantity.adjoint() == null) {
            throw fault("needs the adjoint of " + Refusal.quoted(id) + ", which has none");
        }
        return quantity;
    }

    private Quantity finished(String id) {
        Quantity quantity = known(id);
        if (!complete.contains(id)) {
            throw fault("uses the adjoint of " + Refusal.quoted(id) + " before it is complete");
        }
        return quantity;
    }

    private void requireShape(Tensor tensor, Quantity quantity) {
        if (!sameShape(tensor, quantity.value())) {
            throw fault("holds a tensor of shape " + tensor.shapeText() + " for " + Refusal.quoted(quantity.id())
                    + ", whose shape is " + quantity.value().shapeText());
        }
    }

    private static boolean sameShape(Tensor one, Tensor other) {
        return one.rank() == other.rank()
                && IntStream.range(0, one.rank()).allMatch(axis -> one.length(axis) == other.length(axis));
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw fault(otherwise);
        }
    }

    private Refusal fault(String predicate) {
        return invalid("steps[" + index + "] (" + document.steps().get(index).type() + ") " + predicate + ".");
    }

    private static Refusal invalid(String detail) {
        return new Refusal(Refusal.INVALID_DOCUMENT, detail);
    }
}
