package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;

/** Words what may follow the gradients: their check, and a step of gradient descent. */
final class Epilogue {
    private static final int MOST_KINKS_NAMED = 8;

    private final Typesetter typesetter;

    Epilogue(Typesetter typesetter) {
        this.typesetter = typesetter;
    }

    Entry check(Step.Check step, int index) {
        Typesetter.Names input = typesetter.names(step.quantity());
        Caption differences = Caption.of("Central differences");
        List<Line> lines = new ArrayList<>();
        lines.add(Line.of(
                Caption.of("Backpropagation"),
                Term.first(input.derivative()),
                typesetter.equalTo(input.adjointValue())));
        if (step.kinks().size() == step.estimate().size()) {
            lines.add(Line.prose(differences, "not differentiable here"));
        } else {
            lines.add(Line.of(
                    differences,
                    Term.first(input.derivative()),
                    new Term(
                            typesetter.symbols().equality(true),
                            typesetter.show(step.estimate()).text())));
            if (!step.kinks().isEmpty()) {
                lines.add(Line.prose(Caption.NONE, "not differentiable here: " + places(step)));
            }
            String verdict = step.agrees() ? "They agree" : "They do not agree";
            lines.add(Line.prose(
                    Caption.of("Verdict"), verdict + (step.kinks().isEmpty() ? "." : " at the other elements.")));
        }
        return new Entry(Entry.Kind.CHECK, new Caption("Check", input.name()), List.of(index), lines);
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

    Entry update(Step.Update step, int index) {
        Typesetter.Names input = typesetter.names(step.quantity());
        Term name = Term.first(input.name());
        String becomes = typesetter.sign("←", "<-", "\\leftarrow");
        List<Line> lines = new ArrayList<>();
        lines.add(Line.of(Caption.of("Rule"), name, new Term(becomes, typesetter.formula(step.formula()))));
        if (typesetter.numbers()) {
            typesetter.addParts(step.parts(), lines);
            Shown applied = typesetter.substitution().of(step.formula(), step.parts(), step.value());
            if (applied != null) {
                lines.add(Line.of(
                        Caption.of("Apply"),
                        Term.first(typesetter.formula(step.formula())),
                        typesetter.equalTo(applied)));
            }
            lines.add(Line.of(Caption.of("New value"), name, typesetter.equalTo(typesetter.show(step.value()))));
        }
        return new Entry(Entry.Kind.UPDATE, new Caption("Update", input.name()), List.of(index), lines);
    }

    Entry updatedOutput(Step.UpdatedOutput step, int index) {
        Typesetter.Names output = typesetter.names(step.quantity());
        Term name = Term.first(output.name());
        List<Line> lines = List.of(
                Line.of(Caption.of("Before"), name, typesetter.equalTo(output.value())),
                Line.of(Caption.of("After"), name, typesetter.equalTo(typesetter.show(step.value()))));
        return new Entry(Entry.Kind.UPDATE, Caption.of("New output"), List.of(index), lines);
    }
}
