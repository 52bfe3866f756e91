package org.stepgrad.plugin.numpy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;

/** Puts a script together: its values, the functions that it calls, the passes, and what it does when run. */
final class Script {
    private final Computation document;
    private final Notation notation;
    private final Functions functions;
    private final Variables variables;

    Script(Computation document, Notation notation) {
        this.document = document;
        this.notation = notation;
        this.functions = new Functions(document, notation);
        this.variables = new Variables(document, functions.names());
    }

    /** The inputs that have a gradient. */
    static List<Quantity> gradients(Computation document) {
        return document.quantities().stream()
                .filter(quantity -> quantity.role() == Quantity.Role.INPUT && quantity.adjoint() != null)
                .toList();
    }

    String text() {
        Run run = new Run(document, notation, variables, newBody());
        String passes = run.text();
        String update = update();
        boolean forward = document.mode() == Mode.FORWARD;
        StringBuilder text = new StringBuilder(
                forward
                        ? "\"\"\"The forward pass, a line a step.\"\"\"\n"
                        : "\"\"\"The forward and backward pass, a line a step. Run it to check the gradients against finite differences.\"\"\"\n");
        text.append("\nimport math\n").append(forward ? "" : "import sys\n").append("\nimport numpy as np\n\n");
        appendValues(text);
        text.append(functions.text())
                .append("\n\n")
                .append(passes)
                .append(update)
                .append("\n\n");
        if (forward) {
            return text.append("if __name__ == \"__main__\":\n    print(\"output =\", run(INPUTS)[0])\n")
                    .toString();
        }
        text.append(resource("check.py")).append("\n\nif __name__ == \"__main__\":\n    np.seterr(all=\"ignore\")\n");
        text.append(
                run.holds()
                        ? "    held = {}\n    agreed = check(lambda inputs: run(inputs, held))\n"
                        : "    agreed = check(run)\n");
        if (!update.isEmpty()) {
            text.append("    print(\"output after one update =\", run(update(INPUTS, run(INPUTS)[1]))[0])\n");
        }
        return text.append("    sys.exit(0 if agreed else 1)\n").toString();
    }

    private Body newBody() {
        return new Body(document, variables, functions.names());
    }

    private void appendValues(StringBuilder text) {
        text.append("INPUTS = {\n");
        for (Quantity quantity : document.quantities()) {
            if (quantity.role() == Quantity.Role.INPUT) {
                String key = "    " + Python.string(quantity.id()) + ": ";
                text.append(key)
                        .append(Python.array(quantity.value(), key.length()))
                        .append(",\n");
            }
        }
        text.append("}\n");
        Tensor seed = document.quantity(document.output()).adjoint();
        if (seed != null) {
            text.append("SEED = ")
                    .append(Python.array(seed, "SEED = ".length()))
                    .append('\n');
        }
    }

    /** The function for a step of gradient descent; empty if the document takes none. */
    private String update() {
        Body body = newBody();
        StringJoiner updated = new StringJoiner(", ", "    return {**inputs, ", "}\n").setEmptyValue("");
        List<Step.NamedPart> parts = List.of();
        for (Step step : document.steps()) {
            if (step instanceof Step.Update update) {
                String key = Python.string(update.quantity());
                if (!sameFormulas(parts, update.parts())) {
                    parts = update.parts();
                    body.assignParts(parts);
                }
                body.assign(variables.value(update.quantity()), "inputs[" + key + "]");
                body.assign(variables.adjoint(update.quantity()), "gradients[" + key + "]");
                String name = variables.fresh("new_" + variables.value(update.quantity()));
                body.assign(name, body.expression(update.formula()));
                updated.add(key + ": " + name);
            }
        }
        return updated.length() == 0
                ? ""
                : "\n\ndef update(inputs, gradients):\n    \"\"\"Returns the inputs after one step of gradient descent.\"\"\"\n"
                        + body.text() + updated;
    }

    private static boolean sameFormulas(List<Step.NamedPart> some, List<Step.NamedPart> others) {
        return some.stream()
                .map(part -> List.of(part.name(), part.formula()))
                .toList()
                .equals(others.stream()
                        .map(part -> List.of(part.name(), part.formula()))
                        .toList());
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
