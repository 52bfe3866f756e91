package org.stepgrad.engine.exercise;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.replay.Captions;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;

/** Puts one variant into words, from its step document. */
final class Wording {
    private final Sheet sheet;
    private final Working exact;
    private final Computation document;
    private final Captions captions;
    // By question id. An adjoint's step is its accumulation, if it has one.
    private final Map<String, Integer> steps = new HashMap<>();

    Wording(Sheet sheet, Working exact) {
        this.sheet = sheet;
        this.exact = exact;
        document = sheet.document(exact.inputs());
        captions = new Captions(document);
        for (int index = 0; index < document.steps().size(); index++) {
            Step step = document.steps().get(index);
            if (step instanceof Step.Forward forward) {
                steps.put("value:" + forward.result(), index);
            } else if (step instanceof Step.Backward backward) {
                steps.put("local:" + backward.through() + ":" + backward.occurrence(), index);
                steps.put("contribution:" + backward.through() + ":" + backward.occurrence(), index);
            } else if (step instanceof Step.Accumulate accumulate) {
                steps.put("adjoint:" + accumulate.quantity(), index);
            } else if (step instanceof Step.Adjoint adjoint) {
                steps.putIfAbsent("adjoint:" + adjoint.quantity(), index);
            } else if (step instanceof Step.Update update) {
                steps.put("update:" + update.quantity(), index);
            }
        }
    }

    Variant variant(@Nullable Long variantSeed) {
        Exercise exercise = sheet.exercise();
        Step.Seed seed = document.steps().stream()
                .filter(Step.Seed.class::isInstance)
                .map(Step.Seed.class::cast)
                .findFirst()
                .orElseThrow();
        String output = document.output();
        return new Variant(
                variantSeed,
                Generator.VERSION,
                exercise.text(),
                exercise.expression(),
                new LinkedHashMap<>(exact.inputs()),
                literals(),
                sheet.graph().operations().stream()
                        .map(node -> new Variant.Line(node.id(), captions.formula(node.id()), Captions.operands(node)))
                        .toList(),
                output,
                seed.objective(),
                switch (seed.source()) {
                    case UNIT -> "The backward pass starts from " + captions.adjoint(output) + " = 1.";
                    case ONES ->
                        seed.objective() + " is the sum of the elements of " + output
                                + ", so the backward pass starts from ones.";
                    case GIVEN -> "The backward pass starts from the given " + captions.adjoint(output) + ".";
                },
                seed.source() == Step.Seed.Source.GIVEN ? sheet.seed() : null,
                exercise.learningRate(),
                sheet.tolerance(),
                sheet.tolerance().statement(),
                !Boolean.FALSE.equals(exercise.followThrough()),
                exact.kinks()
                        .map(node -> node.id() + " is at a kink. "
                                + node.definition().convention())
                        .toList(),
                Stream.concat(
                                sheet.asked().orders().stream().map(this::order),
                                sheet.asked().entries().stream().map(this::question))
                        .toList());
    }

    private Map<String, Tensor> literals() {
        Map<String, Tensor> literals = new LinkedHashMap<>();
        for (Node node : sheet.graph().nodes()) {
            // A short constant is named by its own spelling.
            boolean named = node.role() == Quantity.Role.CONSTANT
                    ? node.id().startsWith("const")
                    : !node.isComputed() && !exact.inputs().containsKey(node.id());
            if (named) {
                literals.put(node.id(), node.given());
            }
        }
        return literals;
    }

    private Question order(String id) {
        boolean forward = id.equals(Asked.FORWARD_ORDER);
        return new Question(
                id,
                Question.Kind.ORDER,
                forward ? "Forward order" : "Backward order",
                forward
                        ? "An order in which the operations can be computed"
                        : "An order in which the operations can push their adjoints back",
                null,
                OrderQuestions.solution(sheet, id).stream()
                        .map(Node::id)
                        .sorted()
                        .toList());
    }

    Question question(Entry entry) {
        String name = entry.node().id();
        String prompt = switch (entry.kind()) {
            case LOCAL ->
                "The local derivative of " + name + " with respect to " + operand(entry)
                        + (entry.shape().isScalar() ? "" : ", element by element");
            case CONTRIBUTION -> "What " + name + " sends back to " + operand(entry);
            case ADJOINT -> "The adjoint of " + name;
            case UPDATE -> name + " after one step of gradient descent";
            default -> "The value of " + name;
        };
        return new Question(
                entry.id(),
                entry.kind(),
                label(entry),
                prompt,
                Arrays.stream(entry.shape().lengths()).boxed().toList(),
                null);
    }

    String label(Entry entry) {
        String name = entry.node().id();
        return switch (entry.kind()) {
            case LOCAL -> captions.derivative(name, operand(entry));
            case CONTRIBUTION -> name + " → " + operand(entry);
            case ADJOINT -> captions.adjoint(name);
            case UPDATE -> "new " + name;
            default -> name;
        };
    }

    /** An operand's name, with its place if the operation reads it more than once. */
    private static String operand(Entry entry) {
        boolean repeated = Collections.frequency(entry.node().operands(), entry.target()) > 1;
        return entry.target().id()
                + (repeated
                        ? " (operand " + (Objects.requireNonNull(entry.edge()).occurrence() + 1) + ")"
                        : "");
    }

    /** The step that works an entry out: for an adjoint of one contribution, that contribution's. */
    int step(Entry entry) {
        boolean passedOn =
                entry.kind() == Question.Kind.ADJOINT && entry.needs().size() == 1;
        return Objects.requireNonNull(
                steps.get((passedOn ? sheet.entries().get(entry.needs().get(0)) : entry).id()));
    }

    /** The formula of that step. */
    String rule(Entry entry) {
        Step step = document.steps().get(step(entry));
        if (step instanceof Step.Forward forward) {
            return captions.print(forward.formula());
        } else if (step instanceof Step.Update update) {
            return captions.print(update.formula());
        }
        List<Step.Backward> terms = (step instanceof Step.Accumulate sum
                        ? sum.contributions().stream().map(document.steps()::get)
                        : Stream.of(step))
                .map(Step.Backward.class::cast)
                .toList();
        return terms.stream()
                        .map(term -> captions.print(
                                entry.kind() == Question.Kind.LOCAL
                                        ? Objects.requireNonNull(term.local())
                                        : term.rule()))
                        .collect(Collectors.joining(" + "))
                + terms.stream()
                        .flatMap(term -> term.parts().stream())
                        .map(part -> ", where " + captions.print(new Formula.Part(part.name())) + " = "
                                + captions.print(part.formula()))
                        .distinct()
                        .collect(Collectors.joining());
    }
}
