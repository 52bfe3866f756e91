package org.stepgrad.plugin.numpy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.Symbols;

/** Writes the script's {@code run} function, a line a step. */
final class Run {
    // Python's compiler recurses once for each term of a sum.
    private static final int MOST_TERMS = 16;

    /** What goes through one quantity. */
    private static final class Flow {
        final List<String> received = new ArrayList<>();
        int due;
        // Whether a gradient reaches it and, unless it is an input, leaves it.
        boolean differentiated;

        @Nullable
        Formula formula;
    }

    private final Computation document;
    private final Variables variables;
    private final Body body;
    private final Symbols symbols;
    private final FormulaPrinter readable;
    private final Flow[] flows;
    private String through = "";
    private boolean holds;

    Run(Computation document, Notation notation, Variables variables, Body body) {
        this.document = document;
        this.variables = variables;
        this.body = body;
        this.symbols = new Symbols(document, notation);
        this.readable = new FormulaPrinter(notation, symbols);
        this.flows =
                Stream.generate(Flow::new).limit(document.quantities().size()).toArray(Flow[]::new);
        for (Step step : document.steps()) {
            if (step instanceof Step.Backward backward) {
                flow(backward.target()).due++;
                flow(backward.through()).differentiated = true;
            }
        }
        Script.gradients(document).forEach(input -> flow(input.id()).differentiated = true);
    }

    private Flow flow(String id) {
        return flows[document.indexOf(id)];
    }

    String text() {
        Map<Integer, List<Note>> notes = document.notes().stream()
                .collect(Collectors.groupingBy(note -> note.step() == null ? -1 : note.step()));
        for (Quantity quantity : document.quantities()) {
            if (quantity.role() == Quantity.Role.INPUT) {
                body.assign(
                        variables.value(quantity.id()),
                        "np.asarray(inputs[" + Python.string(quantity.id()) + "], dtype=float)");
            } else if (quantity.role() == Quantity.Role.CONSTANT && !Body.isInline(quantity)) {
                String name = variables.value(quantity.id());
                body.assign(name, Python.array(quantity.value(), name.length() + 7));
            }
        }
        notes.getOrDefault(-1, List.of()).forEach(note -> body.line(Python.comment(note.text())));
        body.heading("Forward pass");
        for (int index = 0; index < document.steps().size(); index++) {
            write(document.steps().get(index));
            notes.getOrDefault(index, List.of()).forEach(note -> body.line(Python.comment(note.text())));
        }
        Quantity output = document.quantity(document.output());
        String result =
                Body.isInline(output) ? Python.array(output.value(), 0) : body.known(variables.value(output.id()));
        String gradients = Script.gradients(document).stream()
                .map(input -> Python.string(input.id()) + ": " + body.known(variables.adjoint(input.id())))
                .collect(Collectors.joining(", ", "{", "}"));
        String head = document.mode() == Mode.FORWARD
                ? "def run(inputs):\n"
                : "def run(inputs" + (holds ? ", held=None" : "")
                        + "):\n    \"\"\"Returns the output, and the gradients by the names of their inputs.\"\"\"\n";
        return head + (holds ? "    held = {} if held is None else held\n" : "") + body.text() + "\n    return "
                + result + ", " + gradients + "\n";
    }

    /** Whether {@code run} takes a dict that keeps some values fixed from one call to the next. */
    boolean holds() {
        return holds;
    }

    private void write(Step step) {
        if (step instanceof Step.Forward forward) {
            forward(forward);
        } else if (step instanceof Step.Seed seed) {
            body.heading("Backward pass");
            body.assign(variables.adjoint(seed.quantity()), "SEED.copy()");
        } else if (step instanceof Step.Backward backward) {
            backward(backward);
        } else if (step instanceof Step.Accumulate accumulation) {
            List<String> terms = flow(accumulation.quantity()).received;
            body.assign(
                    variables.adjoint(accumulation.quantity()),
                    terms.size() <= MOST_TERMS ? String.join(" + ", terms) : "sum([" + String.join(", ", terms) + "])");
        } else if (step instanceof Step.Unknown) {
            body.line(Python.comment(step.title()));
        }
    }

    private void forward(Step.Forward step) {
        Flow flow = flow(step.result());
        flow.formula = step.formula();
        String name = variables.value(step.result());
        Formula formula = step.formula();
        if (formula instanceof Formula.Application chain && isChain(chain)) {
            formula = allButTheLastTerms(step.result(), chain);
        }
        String expression = body.expression(formula);
        if (!flow.differentiated && step.operands().stream().anyMatch(operand -> flow(operand).differentiated)) {
            holds = true;
            body.line(Python.comment("No gradient passes back through " + name + ", so the check holds it fixed."));
            expression = "held.setdefault(" + Python.string(name) + ", " + expression + ")";
        }
        body.assign(name, expression + "  " + Python.comment(step.title()));
    }

    private static boolean isChain(Formula.Application application) {
        return application.arguments().size() > MOST_TERMS
                && application
                        .operator()
                        .spelling(Notation.NUMPY)
                        .pieces()
                        .equals(List.of(new Spelling.Piece.Arguments()));
    }

    /** Writes a long chain such as a sum a stretch a line, and returns the last stretch. */
    private Formula allButTheLastTerms(String result, Formula.Application chain) {
        List<Formula> terms = new ArrayList<>();
        for (Formula term : chain.arguments()) {
            if (terms.size() == MOST_TERMS) {
                body.assign(
                        variables.value(result),
                        body.expression(new Formula.Application(chain.operator(), terms, chain.attributes())));
                terms = new ArrayList<>(List.of(new Formula.Value(result)));
            }
            terms.add(term);
        }
        return new Formula.Application(chain.operator(), terms, chain.attributes());
    }

    private void backward(Step.Backward step) {
        if (!step.through().equals(through)) {
            through = step.through();
            Formula formula = flow(through).formula;
            boolean brief = formula != null
                    && !(formula instanceof Formula.Application application
                            && application.arguments().size() > MOST_TERMS);
            body.heading("Through " + symbols.name(through)
                    + (formula != null && brief ? " = " + readable.print(formula) : ""));
        }
        body.assignParts(step.parts());
        Flow target = flow(step.target());
        // One contribution of several is not yet the adjoint, and does not get its name.
        String name = target.due == 1
                ? variables.adjoint(step.target())
                : variables.fresh("to_" + variables.value(step.target()) + "_" + (target.received.size() + 1));
        target.received.add(name);
        body.assign(name, body.expression(step.rule()));
    }
}
