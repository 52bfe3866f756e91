package org.stepgrad.views.outline;

import java.util.StringJoiner;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.Phrase;

/** Words what may follow the gradients: their check, and a step of gradient descent. */
final class Epilogue {
    private static final int MOST_KINKS_NAMED = 8;

    private final Typesetter typesetter;

    Epilogue(Typesetter typesetter) {
        this.typesetter = typesetter;
    }

    Entry check(Step.Check step) {
        Typesetter.Names input = typesetter.names(step.quantity());
        Entry entry = new Entry(Entry.Kind.CHECK, Caption.of("Check").about(input.name()));
        entry.line(Caption.of("Backpropagation")).of(input.derivative()).equalTo(input.adjointValue());
        Line differences = entry.line(Caption.of("Central differences"));
        if (step.kinks().size() == step.estimate().size()) {
            differences.remark("not differentiable here");
            return entry;
        }
        differences
                .of(input.derivative())
                .then(
                        typesetter.signs().about(),
                        typesetter.show(step.estimate()).text());
        if (!step.kinks().isEmpty()) {
            entry.line(Caption.NONE).remark("not differentiable here: " + places(step));
        }
        String verdict = step.agrees() ? "They agree" : "They do not agree";
        entry.line(Caption.of("Verdict")).remark(verdict + (step.kinks().isEmpty() ? "." : " at the other elements."));
        return entry;
    }

    private static String places(Step.Check step) {
        Tensor tensor = step.estimate();
        StringJoiner places = new StringJoiner(", ");
        for (int position : step.kinks().subList(0, Math.min(step.kinks().size(), MOST_KINKS_NAMED))) {
            String[] indices = new String[tensor.rank()];
            for (int axis = tensor.rank() - 1, rest = position; axis >= 0; rest /= tensor.length(axis--)) {
                indices[axis] = Integer.toString(rest % tensor.length(axis));
            }
            places.add(step.quantity() + "[" + String.join(", ", indices) + "]");
        }
        int more = step.kinks().size() - MOST_KINKS_NAMED;
        return more > 0 ? places + " and " + more + " more" : places.toString();
    }

    Entry update(Step.Update step) {
        Phrase name = typesetter.names(step.quantity()).name();
        Phrase formula = typesetter.formula(step.formula());
        Entry entry = new Entry(Entry.Kind.UPDATE, Caption.of("Update").about(name));
        entry.line(Caption.of("Rule")).of(name).then(typesetter.signs().becomes(), formula);
        if (typesetter.numbers()) {
            typesetter.addParts(step.parts(), entry);
            Shown applied = typesetter.substitution().of(step.formula(), step.parts(), step.value());
            if (applied != null) {
                entry.line(Caption.of("Apply")).of(formula).equalTo(applied);
            }
            entry.line(Caption.of("New value")).of(name).equalTo(typesetter.show(step.value()));
        }
        return entry;
    }

    Entry updatedOutput(Step.UpdatedOutput step) {
        Typesetter.Names output = typesetter.names(step.quantity());
        Entry entry = new Entry(Entry.Kind.UPDATE, Caption.of("New output"));
        entry.line(Caption.of("Before")).of(output.name()).equalTo(output.value());
        entry.line(Caption.of("After")).of(output.name()).equalTo(typesetter.show(step.value()));
        return entry;
    }
}
