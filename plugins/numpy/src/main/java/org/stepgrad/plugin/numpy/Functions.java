package org.stepgrad.plugin.numpy;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Step;

/** The functions that a document's spellings call, each defined once. */
final class Functions {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

    private final Map<String, Operator.NumpyFunction> functions = new LinkedHashMap<>();
    private final Set<String> operators = new HashSet<>();
    private final StringBuilder text = new StringBuilder();
    private final Notation notation;

    Functions(Computation document, Notation notation) {
        this.notation = notation;
        for (Step step : document.steps()) {
            if (step instanceof Step.Forward forward) {
                collect(forward.formula(), List.of());
            } else if (step instanceof Step.Backward backward) {
                collect(backward.rule(), backward.parts());
            } else if (step instanceof Step.Update update) {
                collect(update.formula(), update.parts());
            }
        }
    }

    Set<String> names() {
        return functions.keySet();
    }

    /** The definitions, with two blank lines before each. */
    String text() {
        return text.toString();
    }

    private void collect(Formula formula, List<Step.NamedPart> parts) {
        parts.forEach(part -> collect(part.formula(), List.of()));
        if (formula instanceof Formula.Application application) {
            application.arguments().forEach(argument -> collect(argument, List.of()));
            if (operators.add(application.operator().id())) {
                define(application.operator());
            }
        }
    }

    private void define(Operator operator) {
        List<Operator.NumpyFunction> needed = operator.numpyFunctions();
        for (int i = 0; i < needed.size(); i++) {
            // The last is the operator's own, and those before it serve that one.
            define(
                    needed.get(i),
                    i == needed.size() - 1 ? operator.definitions().getOrDefault(notation, "") : "");
        }
    }

    private void define(Operator.NumpyFunction function, String definition) {
        Operator.NumpyFunction known = functions.get(function.name());
        if (known != null) {
            if (!known.equals(function)) {
                throw ExpressionCheck.refused("two functions called " + Refusal.quoted(function.name()));
            }
            return;
        }
        requireName(function.name());
        Set<String> parameters = new HashSet<>(function.parameters());
        function.parameters().forEach(Functions::requireName);
        String body = ExpressionCheck.checked(
                function.body(), name -> functions.containsKey(name) || parameters.contains(name));
        functions.put(function.name(), function);
        text.append("\n\ndef ")
                .append(function.name())
                .append('(')
                .append(String.join(", ", function.parameters()))
                .append("):\n");
        definition
                .lines()
                .forEach(
                        line -> text.append("    ").append(Python.comment(line)).append('\n'));
        text.append("    return ").append(body).append('\n');
    }

    private static void requireName(String name) {
        if (!NAME.matcher(name).matches() || Variables.RESERVED.contains(name)) {
            throw ExpressionCheck.refused("a function or parameter called " + Refusal.quoted(name));
        }
    }
}
