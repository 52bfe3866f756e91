package org.stepgrad.engine.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.operation.ArithmeticOperations;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.operation.Operation;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Span;

/** Collects operations, shares the equal ones, and in the end drops the unused, joins sums and gives out names. */
public final class GraphBuilder {
    /** What makes two applications the same quantity. */
    private record Signature(String operator, Map<String, String> attributes, List<Node> operands) {}

    private final Limits limits;
    private final List<Node> inputs = new ArrayList<>();
    private final List<Node> constants = new ArrayList<>();
    private final List<Node> operations = new ArrayList<>();
    private final Map<String, Node> bySpelling = new HashMap<>();
    private final Map<Signature, Node> bySignature = new HashMap<>();
    private long occurrences;

    public GraphBuilder(Limits limits) {
        this.limits = limits;
    }

    public Node input(String name, Given value) {
        Node input = new Node(Quantity.Role.INPUT, name, value);
        inputs.add(input);
        return input;
    }

    /** A constant; with no spelling it gets a name. */
    public Node constant(String spelling, Given value) {
        Node constant = bySpelling.get(spelling);
        if (constant == null || spelling.isEmpty()) {
            constant = new Node(Quantity.Role.CONSTANT, spelling, value);
            constants.add(constant);
            bySpelling.put(spelling, constant);
        }
        return constant;
    }

    /** The result of an operation, which is an earlier node if that computes the same. */
    public Node apply(Definition definition, Operation operation, List<Node> operands, @Nullable Span span) {
        Term.Application forward = (Term.Application) operation.forward();
        return bySignature.computeIfAbsent(
                new Signature(forward.operator().id(), forward.attributes(), operands),
                signature -> add(new Node(definition, operation, operands, span)));
    }

    private Node add(Node node) {
        occurrences += node.operands().size();
        if (operations.size() >= limits.operations() || occurrences > 4L * limits.operations()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "A program may have at most " + limits.operations() + " operations, with "
                            + 4L * limits.operations() + " operands in all.");
        }
        Shape largest = node.shape();
        for (Node operand : node.definition().broadcasts() ? node.operands() : List.<Node>of()) {
            largest = largest.broadcastWith(operand.shape());
        }
        if (largest.size() > limits.tensorElements()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "This would make a tensor of shape " + largest + ", and a tensor may have at most "
                            + limits.tensorElements() + " elements.");
        }
        operations.add(node);
        return node;
    }

    /** Gives an operation's result the user's name. Two named statements never merge, so a named one is computed again. */
    public Node name(Node computed, String name, @Nullable Span span) {
        Node named = computed.id.isEmpty()
                ? computed
                : add(new Node(computed.definition(), computed.operation(), computed.operands(), span));
        named.id = name;
        return named;
    }

    public Graph finish(Node output, List<Node> unusedInputs, List<Note> notes) {
        output.uses = 1;
        for (int i = operations.size() - 1; i >= 0; i--) {
            if (operations.get(i).uses > 0) {
                operations.get(i).operands.forEach(operand -> operand.uses++);
            }
        }
        for (int i = operations.size() - 1; i >= 0; i--) {
            if (operations.get(i).uses > 0 && operations.get(i).is("add")) {
                join(operations.get(i));
            }
        }
        operations.removeIf(node -> node.uses == 0);
        constants.removeIf(node -> node.uses == 0);
        List<Node> nodes = new ArrayList<>(inputs);
        nodes.addAll(constants);
        nodes.addAll(operations);
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).index = i;
        }
        Naming.giveIds(nodes, output);
        return new Graph(nodes, inputs, operations, output, unusedInputs, notes);
    }

    private static boolean isInnerSum(Node node) {
        return node.uses == 1 && node.id.isEmpty() && node.is("add");
    }

    /** Makes one step of a chain of additions, remembering how it was grouped. */
    private static void join(Node sum) {
        if (!isInnerSum(sum.operands.get(0)) && !isInnerSum(sum.operands.get(1))) {
            return;
        }
        List<Node> operands = new ArrayList<>();
        List<Integer> additions = new ArrayList<>();
        // The sum itself on the stack marks the end of one addition.
        Deque<Node> pending = new ArrayDeque<>(List.of(sum.operands.get(0), sum.operands.get(1), sum));
        while (!pending.isEmpty()) {
            Node next = pending.pop();
            if (next.equals(sum)) {
                additions.set(additions.size() - 1, additions.get(additions.size() - 1) + 1);
            } else if (isInnerSum(next)) {
                next.uses = 0;
                pending.push(sum);
                pending.push(next.operands.get(1));
                pending.push(next.operands.get(0));
            } else {
                operands.add(next);
                additions.add(0);
            }
        }
        List<Term> terms = new ArrayList<>(operands.size());
        operands.forEach(operand -> terms.add(operand.asOperand(terms.size())));
        sum.operands = operands;
        int[] grouping = new int[additions.size()];
        Arrays.setAll(grouping, additions::get);
        sum.operation = ArithmeticOperations.sum(terms, grouping);
    }
}
