package org.stepgrad.views.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.views.graph.Node.Kind;

/** Walks a document's steps once, and gives each its nodes and edges. */
final class GraphBuilder {
    private static final int MOST_REMARKS = 8;
    private static final int GRADIENTS_DESCRIBED = 12;

    /** A contribution that is on its way to a quantity. */
    private record Sent(Node from, @Nullable Value value, int step) {}

    private final Computation document;
    private final Labels labels;
    private final Selection selection;
    private final boolean compact;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private final Map<String, Node> values = new HashMap<>();
    private final Map<String, Node> sums = new HashMap<>();
    private final Map<String, Node> adjoints = new HashMap<>();
    private final Map<String, List<Sent>> sent = new HashMap<>();
    private final Map<String, Integer> unsent = new HashMap<>();
    private int index;

    GraphBuilder(Computation document, Labels labels, Selection selection, boolean compact) {
        this.document = document;
        this.labels = labels;
        this.selection = selection;
        this.compact = compact;
    }

    Graph build() {
        for (Quantity quantity : document.quantities()) {
            if (quantity.role() == Quantity.Role.INPUT && selection.shows(quantity.id())) {
                values.put(quantity.id(), node(Kind.INPUT, quantity.id(), labels.quantity(quantity, ""), List.of()));
            }
        }
        for (index = 0; index < document.steps().size(); index++) {
            add(document.steps().get(index));
        }
        document.notes().forEach(note -> remarks.add(note.text()));
        List<String> shown = new ArrayList<>(
                remarks.stream().limit(MOST_REMARKS).map(labels::clipped).toList());
        if (remarks.size() > MOST_REMARKS) {
            shown.add("The trace has " + counted(remarks.size() - MOST_REMARKS, "more remark") + ".");
        }
        String passes = document.mode() == Mode.FORWARD ? "forward pass" : "forward and backward pass";
        return new Graph(
                labels.clipped("Computation graph of " + document.output() + ": " + passes),
                description(),
                List.copyOf(nodes),
                List.copyOf(edges),
                selection.omission(),
                List.copyOf(shown));
    }

    private void add(Step step) {
        if (step instanceof Step.Forward forward) {
            addForward(forward);
        } else if (step instanceof Step.Output output) {
            addOutput(output.quantity());
        } else if (step instanceof Step.Seed seed) {
            Label label = labels.seed(seed);
            if (selection.shows(seed.quantity())) {
                adjoints.put(seed.quantity(), node(Kind.SEED, seed.quantity(), label));
            }
        } else if (step instanceof Step.Backward backward) {
            addBackward(backward);
        } else if (step instanceof Step.Accumulate accumulate) {
            if (values.containsKey(accumulate.quantity())) {
                sums.put(accumulate.quantity(), receive(node(Kind.SUM, accumulate.quantity(), labels.sum())));
            }
        } else if (step instanceof Step.Adjoint adjoint) {
            addAdjoint(adjoint.quantity());
        } else if (step instanceof Step.Check check) {
            addUse(check.quantity(), labels.check(check));
        } else if (step instanceof Step.Update update) {
            addUse(update.quantity(), labels.update(update));
        } else if (step instanceof Step.UpdatedOutput updated) {
            remarks.add("After the update, " + labels.statement(updated.quantity(), updated.value()) + ".");
        } else {
            remarks.add(step.title());
        }
    }

    private void addForward(Step.Forward step) {
        String result = step.result();
        if (!selection.shows(result)) {
            return;
        }
        BitSet kept = selection.occurrences(result);
        if (compact && kept != null && !result.equals(document.output())) {
            values.put(result, addOperation(step, kept, labels.operationAndResult(step)));
            return;
        }
        Node source = kept == null
                ? node(Kind.OMITTED_VALUES, result, labels.omitted(""))
                : addOperation(step, kept, labels.operation(step));
        Quantity quantity = document.quantity(result);
        Node value = result.equals(document.output())
                ? node(Kind.OUTPUT, result, labels.quantity(quantity, "Output"))
                : node(Kind.INTERMEDIATE, result, labels.quantity(quantity, ""));
        values.put(result, value);
        connect(source, value);
    }

    private Node addOperation(Step.Forward step, BitSet kept, Label label) {
        Node operation = node(Kind.OPERATION, step.result(), label);
        kept.stream().forEach(occurrence -> {
            Quantity operand = document.quantity(step.operands().get(occurrence));
            connect(
                    operand.role() == Quantity.Role.CONSTANT
                            ? node(Kind.CONSTANT, step.result(), labels.quantity(operand, ""))
                            : values.get(operand.id()),
                    operation);
        });
        int rest = step.operands().size() - kept.cardinality();
        if (rest > 0) {
            connect(node(Kind.OMITTED_VALUES, step.result(), labels.omitted(counted(rest, "more operand"))), operation);
        }
        return operation;
    }

    private void addOutput(String id) {
        Node value = values.get(id);
        if (value != null && value.kind() == Kind.OUTPUT) {
            extend(value);
        } else if (selection.shows(id)) {
            connect(value, node(Kind.OUTPUT, id, labels.quantity(document.quantity(id), "Output")));
        }
    }

    private void addBackward(Step.Backward step) {
        BitSet kept = selection.occurrences(step.through());
        if (kept == null || !kept.get(step.occurrence())) {
            if (values.containsKey(step.target())) {
                unsent.merge(step.target(), 1, Integer::sum);
            }
            return;
        }
        Node incoming = Objects.requireNonNull(adjoints.get(step.through()));
        List<Sent> toTarget = sent.computeIfAbsent(step.target(), target -> new ArrayList<>());
        if (compact) {
            toTarget.add(new Sent(incoming, null, index));
        } else {
            Node node = node(step.local() == null ? Kind.RULE : Kind.DERIVATIVE, step.through(), labels.backward(step));
            connect(incoming, node);
            toTarget.add(new Sent(node, labels.value(step.contribution()), index));
        }
    }

    private void addAdjoint(String id) {
        Node seed = adjoints.get(id);
        if (seed != null) {
            extend(seed);
        } else if (values.containsKey(id)) {
            Node adjoint = receive(node(Kind.ADJOINT, id, compact ? labels.bareAdjoint(id) : labels.adjoint(id)));
            connect(sums.get(id), adjoint);
            adjoints.put(id, adjoint);
        }
    }

    private void addUse(String id, Label label) {
        if (adjoints.containsKey(id)) {
            connect(adjoints.get(id), node(Kind.USE, id, label));
        }
    }

    /** Leads to a node every contribution that its quantity has been sent and that has no end yet. */
    private Node receive(Node node) {
        for (Sent contribution : sent.getOrDefault(node.quantity(), List.of())) {
            edges.add(new Edge(contribution.from(), node, contribution.value(), contribution.step()));
        }
        sent.remove(node.quantity());
        Integer rest = unsent.remove(node.quantity());
        if (rest != null) {
            connect(
                    node(Kind.OMITTED_CONTRIBUTIONS, node.quantity(), labels.omitted(counted(rest, "contribution"))),
                    node);
        }
        return node;
    }

    private Node node(Kind kind, String quantity, Label label) {
        return node(kind, quantity, label, new ArrayList<>(List.of(index)));
    }

    private Node node(Kind kind, String quantity, Label label, List<Integer> steps) {
        Node node = new Node(nodes.size(), kind, quantity, label, steps);
        nodes.add(node);
        return node;
    }

    /** The current step adds nothing new to draw, and is shown by a node that is already there. */
    private void extend(Node node) {
        node.steps().add(index);
    }

    private void connect(@Nullable Node from, Node to) {
        if (from != null) {
            edges.add(new Edge(from, to, null, index));
        }
    }

    private String description() {
        Quantity output = document.quantity(document.output());
        String result =
                "Values flow along solid arrows to the output, " + labels.statement(output.id(), output.value()) + ".";
        List<String> gradients = new ArrayList<>();
        for (Quantity quantity : document.quantities()) {
            Tensor adjoint = quantity.adjoint();
            if (adjoint != null && quantity.role() == Quantity.Role.INPUT && gradients.size() < GRADIENTS_DESCRIBED) {
                gradients.add(labels.statement(labels.gradientName(quantity.id()), adjoint));
            }
        }
        return gradients.isEmpty()
                ? result
                : gradients.stream()
                        .collect(Collectors.joining(
                                "; ", result + " Gradients flow back along dashed arrows, giving ", "."));
    }

    private static String counted(int count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
