package org.stepgrad.engine.training;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.compile.Compiler;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Quantity;

/** A compiled loss with its backward pass for the parameters. It holds no results. */
public final class Program {
    private static final List<String> LOSSES = List.of("mse", "binary_cross_entropy", "cross_entropy");

    private final String expression;
    private final Map<String, Given> given;
    private final Set<String> parameterNames;
    private final Limits limits;
    private final Graph graph;
    private final BackwardPlan plan;
    private final List<Node> parameters;
    private final Map<String, Node> inputs = new HashMap<>();
    private final Map<Node, List<Node>> users = new HashMap<>();

    private Program(
            String expression, Map<String, Given> given, Set<String> parameterNames, Limits limits, Graph graph) {
        this.expression = expression;
        this.given = given;
        this.parameterNames = parameterNames;
        this.limits = limits;
        this.graph = graph;
        graph.inputs().forEach(input -> inputs.put(input.id(), input));
        for (Node node : graph.operations()) {
            node.operands()
                    .forEach(operand -> users.computeIfAbsent(operand, key -> new ArrayList<>())
                            .add(node));
        }
        List<Node> declared = graph.inputs().stream().filter(this::isParameter).toList();
        BackwardPlan planned = new BackwardPlan(graph, declared);
        this.plan = planned;
        this.parameters = declared.stream()
                .filter(node -> planned.contributions(node) > 0)
                .toList();
    }

    /** Compiles a program for some values, of which those named are parameters. */
    public static Program compile(
            String expression, Map<String, Given> given, Set<String> parameterNames, Limits limits) {
        return new Program(expression, given, parameterNames, limits, Compiler.compile(expression, given, limits));
    }

    /** Stands for a value that is set before it is used. */
    public static Given placeholder(Shape shape) {
        return new Given(shape, () -> NdArray.filled(shape, 0));
    }

    /** The same program, with other values for some of its inputs. */
    Program with(Map<String, Given> replaced) {
        Map<String, Given> all = new LinkedHashMap<>(given);
        all.putAll(replaced);
        return compile(expression, all, parameterNames, limits);
    }

    /** The part of the program that computes one of its quantities. Nodes keep their indexes. */
    public Program rootedAt(Node root) {
        Set<Node> needed = new HashSet<>(Set.of(root));
        for (int i = graph.operations().size() - 1; i >= 0; i--) {
            if (needed.contains(graph.operations().get(i))) {
                needed.addAll(graph.operations().get(i).operands());
            }
        }
        List<Node> operations =
                graph.operations().stream().filter(needed::contains).toList();
        return new Program(
                expression,
                given,
                parameterNames,
                limits,
                new Graph(graph.nodes(), graph.inputs(), operations, root, List.of(), List.of()));
    }

    public Graph graph() {
        return graph;
    }

    public BackwardPlan plan() {
        return plan;
    }

    /** The parameters that get a gradient. */
    public List<Node> parameters() {
        return parameters;
    }

    /** The node of a value that the program was compiled with. */
    public Node input(String name) {
        return Objects.requireNonNull(inputs.get(name), name);
    }

    /** The names of those values. */
    Set<String> givenNames() {
        return given.keySet();
    }

    boolean isParameter(Node node) {
        return node.role() == Quantity.Role.INPUT && parameterNames.contains(node.id());
    }

    /** The output and all that it is computed from, in the graph's order. */
    List<Node> reachable() {
        return graph.nodes().stream()
                .filter(node -> users.containsKey(node) || node.equals(graph.output()))
                .toList();
    }

    /** The operations that read a node, once for each operand occurrence. */
    List<Node> users(Node node) {
        return users.getOrDefault(node, List.of());
    }

    /** Whether a gradient passes through a node on its way to a parameter. */
    boolean isTrained(Node node) {
        return plan.contributions(node) > 0;
    }

    static boolean isLoss(Node node) {
        return LOSSES.stream().anyMatch(node::is);
    }

    /** Whether a matrix is used as in {@code W @ x} or {@code X @ W.T}, and not as in {@code X @ W}. */
    public boolean hasUnitsInRows(Node matrix) {
        boolean transposed = users(matrix).stream().anyMatch(user -> user.is("transpose"));
        Node factor = users(matrix).stream()
                .filter(user -> user.is("transpose"))
                .findFirst()
                .orElse(matrix);
        return transposed
                != users(factor).stream()
                        .anyMatch(user -> DenseChain.isProduct(user)
                                && user.operands().get(0).equals(factor));
    }

    /** Refuses a program whose result cannot be minimised, or that would minimise something that nobody means. */
    public void requireLoss() {
        Node output = graph.output();
        if (output.shape().size() != 1) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "A loss has one element, but " + output.id() + " has shape " + output.shape()
                            + ". Take its mean or its sum.");
        }
        for (Node node : graph.operations()) {
            if (isLoss(node) && node.definition().broadcasts() && meetsEveryOther(node)) {
                throw new Refusal(
                        Refusal.SHAPE_MISMATCH,
                        node.definition().name() + " is given shapes "
                                + node.operands().get(0).shape() + " and "
                                + node.operands().get(1).shape()
                                + ", so every prediction would be compared with every target. "
                                + "Give both the same shape; a dataset's field \"targets\" is its labels as a column.");
            }
        }
    }

    /** Whether an operation broadcasts a column against a vector of the same length. */
    static boolean meetsEveryOther(Node node) {
        Set<Shape> shapes = node.operands().stream().map(Node::shape).collect(Collectors.toSet());
        return shapes.stream()
                .anyMatch(shape ->
                        shape.rank() == 1 && shape.size() > 1 && shapes.contains(shape.followedBy(Shape.of(1))));
    }

    /** The multiplications of one forward and one backward pass, roughly. */
    long work() {
        return graph.forwardCost().work() + plan.cost().work();
    }

    /** The elements of all the values. */
    long elements() {
        return graph.nodes().stream().mapToLong(node -> node.shape().size()).sum();
    }
}
