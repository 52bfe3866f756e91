package org.stepgrad.views.outline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.Phrase;

/** Words the forward pass: input values, then each operation and its result, then the output. */
final class ForwardPass {
    private static final Caption FORMULA = Caption.of("Formula");
    private static final Caption INPUTS = Caption.of("Inputs");
    private static final Caption APPLY = Caption.of("Apply");
    private static final Caption RESULT = Caption.of("Result");
    private static final Caption OUTPUT = Caption.of("OUTPUT");
    private static final int SCALARS_A_LINE = 4;

    /** An operation that has been shown, which the backward pass names again. */
    record Written(Step.Forward step, Phrase formula) {}

    private final Computation document;
    private final Typesetter typesetter;
    // By the index of the result.
    private final @Nullable Written[] written;

    ForwardPass(Computation document, Typesetter typesetter) {
        this.document = document;
        this.typesetter = typesetter;
        this.written = new Written[document.quantities().size()];
    }

    Entry inputs() {
        Entry entry = new Entry(Entry.Kind.INPUTS, INPUTS);
        for (Quantity quantity : document.quantities()) {
            if (quantity.role() == Quantity.Role.INPUT) {
                addValue(typesetter.names(quantity.id()), entry);
            }
        }
        return entry;
    }

    Entry operation(Step.Forward step, int number) {
        Entry entry = new Entry(Entry.Kind.FORWARD, Caption.of(step.title()).numbered(number));
        Typesetter.Names result = typesetter.names(step.result());
        Phrase formula = typesetter.formula(step.formula());
        written[document.indexOf(step.result())] = new Written(step, formula);
        entry.line(FORMULA).of(result.name()).equalTo(formula).remark(typesetter.numbers() ? "" : shape(result));
        typesetter.addDefinitions(step.formula(), entry);
        if (typesetter.numbers()) {
            addOperands(step, entry);
            Shown applied = typesetter
                    .substitution()
                    .of(step.formula(), List.of(), result.quantity().value());
            if (applied != null) {
                entry.line(APPLY).of(result.name()).equalTo(applied);
            }
            entry.line(RESULT).of(result.name()).equalTo(result.value());
        }
        return entry;
    }

    /** An equation for each occurrence of a scalar, several to a line, and one for each tensor. A bare number needs none. */
    private void addOperands(Step.Forward step, Entry entry) {
        Line line = null;
        int room = 0;
        Set<String> tensors = new HashSet<>(0);
        for (int i = 0; i < step.operands().size(); i++) {
            Typesetter.Names operand = typesetter.names(step.operands().get(i));
            Quantity quantity = operand.quantity();
            if (quantity.role() == Quantity.Role.CONSTANT
                    && !Character.isLetter(quantity.id().charAt(0))) {
                continue;
            }
            boolean scalar = quantity.value().rank() == 0;
            if (!scalar && !tensors.add(quantity.id())) {
                continue;
            }
            if (line != null && scalar && room > 0) {
                line.then(Sign.COMMA, operand.name());
                room--;
            } else {
                line = entry.line(line == null ? INPUTS : Caption.NONE).of(operand.name());
                room = scalar ? SCALARS_A_LINE - 1 : 0;
            }
            line.equalTo(operand.value());
        }
    }

    Entry output(Step.Output step) {
        Entry entry = new Entry(Entry.Kind.OUTPUT, OUTPUT);
        addValue(typesetter.names(step.quantity()), entry);
        return entry;
    }

    Written operationOf(String result) {
        int index = document.indexOf(result);
        Written operation = index < 0 ? null : written[index];
        if (operation == null) {
            throw new Refusal(Refusal.INVALID_DOCUMENT, "No forward step yields " + Refusal.quoted(result) + ".");
        }
        return operation;
    }

    private void addValue(Typesetter.Names quantity, Entry entry) {
        Line line = entry.line(Caption.NONE).of(quantity.name());
        if (typesetter.numbers()) {
            line.equalTo(quantity.value());
        } else {
            line.remark(shape(quantity));
        }
    }

    private static String shape(Typesetter.Names quantity) {
        Tensor value = quantity.quantity().value();
        return value.rank() == 0 ? "" : "shape " + value.shapeText();
    }
}
