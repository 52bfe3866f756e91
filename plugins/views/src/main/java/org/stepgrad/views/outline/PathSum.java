package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.notation.Phrase;

/**
 * Writes one input's chain rule as a sum over paths. The factors are the backward steps' local derivatives and the total
 * is the document's adjoint: nothing is multiplied or added here.
 */
final class PathSum {
    // The count of paths can double with every operation.
    private static final int MOST_PATHS = 12;
    private static final int MOST_FACTORS = 12;
    private static final long UNCOUNTED = 1_000_000_000_000L;
    private static final int MOST_INPUTS_NAMED = 20;

    private final Computation document;
    private final Typesetter typesetter;
    private final String input;
    // For each quantity that leads to the input: its steps that do, and how many paths it has.
    private final Map<String, List<Step.Backward>> exits = new HashMap<>();
    private final Map<String, Long> counts = new HashMap<>();
    private boolean seeded;

    PathSum(Computation document, Typesetter typesetter, String input) {
        this.document = document;
        this.typesetter = typesetter;
        this.input = input;
        if (document.indexOf(input) < 0 || !isDifferentiatedInput(document.quantity(input))) {
            List<String> choices = document.quantities().stream()
                    .filter(PathSum::isDifferentiatedInput)
                    .map(Quantity::id)
                    .limit(MOST_INPUTS_NAMED)
                    .toList();
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The option paths takes an input that has a gradient, not " + Refusal.quoted(input) + ". "
                            + (choices.isEmpty()
                                    ? "This computation has none."
                                    : "Choose from: " + String.join(", ", choices) + "."));
        }
        counts.put(input, 1L);
        for (int index = document.steps().size() - 1; index >= 0; index--) {
            Step step = document.steps().get(index);
            if (step instanceof Step.Backward backward && counts.containsKey(backward.target())) {
                exits.computeIfAbsent(backward.through(), id -> new ArrayList<>())
                        .add(backward);
                counts.merge(backward.through(), count(backward.target()), (a, b) -> Math.min(a + b, UNCOUNTED));
            } else if (step instanceof Step.Seed seed) {
                seeded = seed.source() != Step.Seed.Source.UNIT;
            }
        }
    }

    private static boolean isDifferentiatedInput(Quantity quantity) {
        return quantity.role() == Quantity.Role.INPUT && quantity.adjoint() != null;
    }

    private long count(String id) {
        return counts.getOrDefault(id, 0L);
    }

    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        entries.add(new Entry(Entry.Kind.SECTION, Caption.of("THE CHAIN RULE AS A SUM OVER PATHS")));
        long count = count(document.output());
        List<List<Step.Backward>> paths = new ArrayList<>();
        for (int rank = 0; rank < Math.min(count, MOST_PATHS); rank++) {
            paths.add(path(rank));
        }
        boolean scalar = paths.stream().flatMap(List::stream).allMatch(this::isScalarFactor)
                && document.quantity(input).value().rank() == 0;
        List<Shown> products = new ArrayList<>();
        for (List<Step.Backward> path : paths) {
            Typesetter.Names output = typesetter.names(document.output());
            Entry entry = new Entry(
                    Entry.Kind.PATH,
                    Caption.of("Path " + (products.size() + 1) + ":").about(route(path)));
            Shown product = new Shown(product(path, this::derivative, output.derivative()), Sign.EQUALS);
            Line line = entry.line(Caption.NONE).of(product.text());
            if (scalar && !path.isEmpty()) {
                product = new Shown(product(path, this::local, output.adjoint()), Sign.EQUALS);
                line.equalTo(product);
                if (typesetter.numbers()) {
                    Shown values = values(path);
                    if (!values.text().equals(product.text())) {
                        line.equalTo(values);
                    }
                    product = values;
                }
            }
            products.add(product);
            entries.add(entry);
        }
        entries.add(sum(products, count, scalar));
        return entries;
    }

    /** The path with this place in the order of the backward steps. */
    private List<Step.Backward> path(long rank) {
        List<Step.Backward> path = new ArrayList<>();
        long rest = rank;
        for (String at = document.output();
                !at.equals(input) && path.size() < document.steps().size(); ) {
            List<Step.Backward> choices = Objects.requireNonNull(exits.get(at));
            int choice = choices.size() - 1;
            while (choice > 0 && rest >= count(choices.get(choice).target())) {
                rest -= count(choices.get(choice--).target());
            }
            path.add(choices.get(choice));
            at = choices.get(choice).target();
        }
        return path;
    }

    private boolean isScalarFactor(Step.Backward step) {
        return step.local() != null
                && step.localValue() != null
                && document.quantity(step.through()).value().rank() == 0;
    }

    private Phrase derivative(Step.Backward step) {
        return typesetter
                .symbols()
                .derivative(
                        typesetter.names(step.through()).name(),
                        typesetter.names(step.target()).name());
    }

    private Phrase local(Step.Backward step) {
        return typesetter.printer().phrase(Objects.requireNonNull(step.local()), Spelling.NEGATION, false);
    }

    private Shown values(List<Step.Backward> path) {
        Function<Step.Backward, Shown> value = step -> typesetter.show(Objects.requireNonNull(step.localValue()));
        Shown seed = typesetter.names(document.output()).adjointValue();
        Phrase text = product(path, step -> factor(value.apply(step)), factor(seed));
        return new Shown(
                text,
                typesetter
                        .signs()
                        .equality(seed.rounded() || path.stream().map(value).anyMatch(Shown::rounded)));
    }

    private Phrase factor(Shown value) {
        return typesetter.printer().operand(value.text(), Spelling.PRODUCT, false);
    }

    private Phrase product(List<Step.Backward> path, Function<Step.Backward, Phrase> factor, Phrase seed) {
        List<String> factors = abridged(path, factor);
        if (seeded || path.isEmpty()) {
            factors.add(0, seed.toString());
        }
        return Phrase.of(String.join(typesetter.signs().times(), factors));
    }

    private Phrase route(List<Step.Backward> path) {
        List<String> names =
                abridged(path, step -> typesetter.names(step.target()).name());
        names.add(0, typesetter.names(document.output()).name().toString());
        return Phrase.of(String.join(typesetter.signs().arrow(), names));
    }

    private List<String> abridged(List<Step.Backward> path, Function<Step.Backward, Phrase> text) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < path.size(); i++) {
            if (path.size() > MOST_FACTORS && i == MOST_FACTORS / 2) {
                texts.add(typesetter.signs().ellipsis());
                i = path.size() - MOST_FACTORS / 2 + 1;
            }
            texts.add(text.apply(path.get(i)).toString());
        }
        return texts;
    }

    private Entry sum(List<Shown> products, long count, boolean scalar) {
        Typesetter.Names target = typesetter.names(input);
        Entry entry =
                new Entry(Entry.Kind.PATH, Caption.of("Sum over the paths to").about(target.name()));
        boolean rounded = products.stream().anyMatch(Shown::rounded);
        Line sum = entry.line(Caption.NONE).of(target.derivative());
        for (int i = 0; i < products.size(); i++) {
            sum.then(
                    i == 0 ? typesetter.signs().equality(rounded) : Sign.PLUS,
                    products.get(i).text());
        }
        if (count > products.size()) {
            sum.then(Sign.PLUS, Phrase.of(typesetter.signs().ellipsis()));
            entry.line(Caption.NONE)
                    .remark("These are the first " + products.size() + " of "
                            + (count < UNCOUNTED ? count : "at least a trillion")
                            + " paths. Backpropagation adds them all without listing them.");
        }
        if (typesetter.numbers()) {
            Shown total = target.adjointValue();
            sum.then(typesetter.signs().equality(rounded || total.rounded()), total.text());
        }
        if (!scalar) {
            entry.line(Caption.NONE)
                    .remark(
                            "A factor between tensors is a Jacobian. The backward rule of its step applies it without writing it out.");
        }
        return entry;
    }
}
