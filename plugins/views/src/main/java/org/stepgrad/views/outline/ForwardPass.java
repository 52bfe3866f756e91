package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;

/** Words the forward pass: input values, then each operation and its result, then the output. */
final class ForwardPass {
    private static final Caption FORMULA = Caption.of("Formula");
    private static final Caption INPUTS = Caption.of("Inputs");
    private static final Caption APPLY = Caption.of("Apply");
    private static final Caption RESULT = Caption.of("Result");
    private static final Caption OUTPUT = Caption.of("OUTPUT");
    private static final int SCALARS_A_LINE = 4;

    /** An operation that has been shown, which the backward pass names again. */
    record Written(Step.Forward step, String formula) {}

    private final Computation document;
    private final Typesetter typesetter;
    private final Map<String, Written> written;

    ForwardPass(Computation document, Typesetter typesetter) {
        this.document = document;
        this.typesetter = typesetter;
        this.written = new HashMap<>(2 * document.quantities().size());
    }

    Entry inputs(List<Line> notes) {
        List<Line> lines = new ArrayList<>();
        for (Quantity quantity : document.quantities()) {
            if (quantity.role() == Quantity.Role.INPUT) {
                lines.add(valueLine(typesetter.names(quantity.id())));
            }
        }
        lines.addAll(notes);
        return new Entry(Entry.Kind.INPUTS, INPUTS, List.of(), lines);
    }

    Entry operation(Step.Forward step, int index, int number) {
        Typesetter.Names result = typesetter.names(step.result());
        String formula = typesetter.formula(step.formula());
        written.put(step.result(), new Written(step, formula));
        Term name = Term.first(result.name());
        List<Line> lines = new ArrayList<>(4);
        lines.add(new Line(
                FORMULA, Arrays.asList(name, new Term("=", formula)), typesetter.numbers() ? "" : shape(result)));
        typesetter.addDefinitions(step.formula(), lines);
        if (typesetter.numbers()) {
            addOperands(step, lines);
            Shown applied = typesetter
                    .substitution()
                    .of(step.formula(), List.of(), result.quantity().value());
            if (applied != null) {
                lines.add(Line.of(APPLY, name, typesetter.equalTo(applied)));
            }
            lines.add(Line.of(RESULT, name, typesetter.equalTo(result.value())));
        }
        return new Entry(Entry.Kind.FORWARD, Caption.of(number + ". " + step.title()), List.of(index), lines);
    }

    /** One equation for each operand occurrence. Scalars share a line, and a constant that is its own value needs none. */
    private void addOperands(Step.Forward step, List<Line> lines) {
        Caption label = INPUTS;
        List<Term> shared = new ArrayList<>(0);
        for (int i = 0; i < step.operands().size(); i++) {
            Typesetter.Names operand = typesetter.names(step.operands().get(i));
            if (operand.quantity().role() == Quantity.Role.CONSTANT
                    && !Character.isLetter(operand.quantity().id().charAt(0))) {
                continue;
            }
            boolean scalar = operand.quantity().value().rank() == 0;
            if (scalar && !shared.isEmpty() && shared.size() < 2 * SCALARS_A_LINE) {
                shared.add(new Term(Term.COMMA, operand.name()));
                shared.add(typesetter.equalTo(operand.value()));
                continue;
            }
            List<Term> terms = new ArrayList<>(4);
            terms.add(Term.first(operand.name()));
            terms.add(typesetter.equalTo(operand.value()));
            lines.add(new Line(label, terms, ""));
            label = Caption.NONE;
            shared = scalar ? terms : new ArrayList<>(0);
        }
    }

    Entry output(Step.Output step, int index) {
        return new Entry(
                Entry.Kind.OUTPUT, OUTPUT, List.of(index), List.of(valueLine(typesetter.names(step.quantity()))));
    }

    Written operationOf(String result) {
        Written operation = written.get(result);
        if (operation == null) {
            throw new Refusal(Refusal.INVALID_DOCUMENT, "No forward step yields " + Refusal.quoted(result) + ".");
        }
        return operation;
    }

    private Line valueLine(Typesetter.Names quantity) {
        Term name = Term.first(quantity.name());
        return typesetter.numbers()
                ? Line.of(Caption.NONE, name, typesetter.equalTo(quantity.value()))
                : new Line(Caption.NONE, List.of(name), shape(quantity));
    }

    private static String shape(Typesetter.Names quantity) {
        Tensor value = quantity.quantity().value();
        return value.rank() == 0 ? "" : "shape " + value.shapeText();
    }
}
