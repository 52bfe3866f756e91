package org.stepgrad.views.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.Symbols;
import org.stepgrad.spi.notation.TensorFormatter;
import org.stepgrad.views.graph.Label.Line;

/** Words the labels of one document's graph. */
final class Labels {
    // A sum of thousands of terms has a formula that no box could hold.
    private static final int LONGEST_TEXT = 240;
    // Past this, diff(formula, x) names the result in place of repeating the formula in every trapezoid.
    private static final int LONGEST_DIFFERENTIATED = 24;
    private static final int MOST_PARTS = 6;

    private final Computation document;
    private final boolean code;
    private final Symbols symbols;
    private final FormulaPrinter printer;
    private final TensorFormatter tensors;
    private final Map<String, String> formulas = new HashMap<>();
    private String objective;

    Labels(Computation document, Notation notation, int digits) {
        this.document = document;
        this.code = notation == Notation.CODE;
        this.symbols = new Symbols(document, notation);
        this.printer = new FormulaPrinter(notation, symbols);
        this.tensors = new TensorFormatter(notation, digits, TensorFormatter.GRAPH_BUDGET);
        this.objective = document.output();
    }

    Label quantity(Quantity quantity, String caption) {
        boolean spelt = quantity.role() == Quantity.Role.CONSTANT
                && !quantity.id().chars().allMatch(Character::isLetter);
        return new Label(caption, List.of(line(spelt ? "" : symbols.name(quantity.id()), quantity.value())));
    }

    Label operation(Step.Forward step) {
        String formula = printer.print(step.formula());
        // With a repeated operand, diff(x * x, x) = x would be false.
        if (formula.length() <= LONGEST_DIFFERENTIATED
                && new HashSet<>(step.operands()).size() == step.operands().size()) {
            formulas.put(step.result(), formula);
        }
        return text(symbols.name(step.result()) + " = " + formula);
    }

    Label operationAndResult(Step.Forward step) {
        String text = symbols.name(step.result()) + " = " + printer.print(step.formula());
        return new Label("", List.of(line(text, document.quantity(step.result()).value())));
    }

    /** The seed also settles what later adjoints are derivatives of. */
    Label seed(Step.Seed step) {
        objective = step.objective();
        String caption = switch (step.source()) {
            case UNIT -> "Seed";
            case GIVEN -> "Seed, as given";
            case ONES -> clipped("Seed, for " + objective + " = sum(" + step.quantity() + ")");
        };
        return new Label(caption, adjoint(step.quantity()).lines());
    }

    Label adjoint(String id) {
        String text = symbols.adjoint(id) + " = " + symbols.derivative(symbols.name(objective), symbols.name(id));
        return new Label("", List.of(line(text, document.quantity(id).adjoint())));
    }

    Label bareAdjoint(String id) {
        return new Label(
                "", List.of(line(symbols.adjoint(id), document.quantity(id).adjoint())));
    }

    Label backward(Step.Backward step) {
        List<Line> lines = new ArrayList<>();
        Formula local = step.local();
        if (local == null) {
            lines.add(line(printer.print(step.rule()), step.contribution()));
        } else {
            lines.add(derivative(step, local));
            // Undoing a broadcast is a sum, which the local derivative alone would hide.
            if (step.contribution().size()
                    != document.quantity(step.through()).value().size()) {
                lines.add(new Line(clipped(printer.print(step.rule()))));
            }
        }
        return withParts(lines, step.parts());
    }

    private Line derivative(Step.Backward step, Formula local) {
        String result = symbols.name(step.through());
        String of = code ? formulas.getOrDefault(step.through(), result) : result;
        String name = symbols.derivative(of, symbols.name(step.target()));
        String text = printer.print(local);
        Tensor value = step.localValue();
        boolean isItsValue = value != null && value.rank() == 0 && text.equals(tensors.number(value.get(0)));
        return line(isItsValue ? name : name + " = " + text, value);
    }

    Label check(Step.Check step) {
        String verdict = !step.agrees() ? "disagrees" : step.kinks().isEmpty() ? "agrees" : "agrees but for kinks";
        return new Label("Check: " + verdict, List.of(line("central difference", step.estimate())));
    }

    Label update(Step.Update step) {
        List<Line> lines = new ArrayList<>(List.of(line(printer.print(step.formula()), step.value())));
        for (Step.NamedPart part : step.parts().stream().limit(MOST_PARTS).toList()) {
            lines.add(line("where " + printer.print(new Formula.Part(part.name())), part.value()));
        }
        return new Label(clipped("Updated " + step.quantity()), lines);
    }

    private Label withParts(List<Line> lines, List<Step.NamedPart> parts) {
        for (int i = 0; i < Math.min(parts.size(), MOST_PARTS); i++) {
            String name = printer.print(new Formula.Part(parts.get(i).name()));
            lines.add(new Line(clipped((i == 0 ? "where " : "and ") + name + " = "
                    + printer.print(parts.get(i).formula()))));
        }
        if (parts.size() > MOST_PARTS) {
            lines.add(new Line(ellipsis()));
        }
        return new Label("", lines);
    }

    Label sum() {
        return text(code ? "+" : "Σ");
    }

    Label omitted(String what) {
        return text((ellipsis() + " " + what).strip());
    }

    /** A name and a value on one line, for a sentence. */
    String statement(String name, Tensor value) {
        return clipped(name) + " " + relation(value) + " " + tensors.inline(value);
    }

    String gradientName(String id) {
        return symbols.derivative(symbols.name(objective), symbols.name(id));
    }

    Value value(Tensor tensor) {
        boolean shaped = tensors.elides(tensor) || tensor.rank() > 2;
        return new Value(
                tensor.rank() == 0,
                tensors.grids(tensor),
                shaped ? "shape " + tensor.shapeText() : "",
                tensors.text(tensor));
    }

    String clipped(String text) {
        boolean fits = text.length() <= LONGEST_TEXT || text.codePointCount(0, text.length()) <= LONGEST_TEXT;
        return fits ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + " " + ellipsis();
    }

    private Label text(String text) {
        return new Label("", List.of(new Line(clipped(text))));
    }

    private Line line(String text, @Nullable Tensor tensor) {
        return tensor == null ? new Line(clipped(text)) : new Line(clipped(text), relation(tensor), value(tensor));
    }

    private String relation(Tensor tensor) {
        return symbols.equality(tensors.rounds(tensor));
    }

    private String ellipsis() {
        return code ? "..." : "…";
    }
}
