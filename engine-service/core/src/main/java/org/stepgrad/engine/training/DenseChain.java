package org.stepgrad.engine.training;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.training.Network;

/** Finds layers of the form activation(input @ weights + bias), each feeding only the next, that hold every parameter. */
final class DenseChain {
    private static final List<String> ACTIVATIONS = List.of(
            "tanh", "sigmoid", "relu", "leaky_relu", "gelu", "silu", "softplus", "softmax", "log_softmax", "sin");

    private record Layer(
            Node weights,
            boolean unitsInRows,
            boolean inColumns,
            @Nullable Node bias,
            Node sum,
            Node output,
            int units) {}

    private final Program program;
    private final List<Layer> layers = new ArrayList<>();
    private final Node input;
    private final int rows;

    private DenseChain(Program program, Node input, int rows) {
        this.program = program;
        this.input = input;
        this.rows = rows;
    }

    static boolean isProduct(Node node) {
        return (node.is("matmul") || node.is("dot"))
                && node.operands().stream()
                        .allMatch(operand ->
                                operand.shape().rank() == 1 || operand.shape().rank() == 2);
    }

    /** The program's chain, or null if it is anything else. */
    static @Nullable DenseChain of(Program program) {
        Node product = program.graph().operations().stream()
                .filter(node -> isProduct(node) && program.isTrained(node))
                .findFirst()
                .orElse(null);
        if (product == null) {
            return null;
        }
        boolean inColumns = program.isTrained(product.operands().get(0));
        Node input = product.operands().get(inColumns ? 1 : 0);
        int features = input.shape().length(inColumns ? 0 : -1);
        DenseChain chain = new DenseChain(program, input, (int) input.shape().size() / features);
        Layer layer = chain.layer(product, input);
        while (layer != null) {
            chain.layers.add(layer);
            Node next = chain.onlyUser(layer.output);
            layer = next != null && isProduct(next) ? chain.layer(next, layer.output) : null;
        }
        return !program.isTrained(input) && chain.isWhole() ? chain : null;
    }

    private @Nullable Node onlyUser(Node node) {
        List<Node> users = program.users(node);
        return users.size() == 1 ? users.get(0) : null;
    }

    private @Nullable Layer layer(Node product, Node from) {
        boolean inColumns = !product.operands().get(0).equals(from);
        Node factor = product.operands().get(inColumns ? 0 : 1);
        boolean transposed = factor.is("transpose");
        Node weights = transposed ? factor.operands().get(0) : factor;
        if (weights.isComputed() || (rows > 1 && !layers.isEmpty() && inColumns != layers.get(0).inColumns)) {
            return null;
        }
        int units = factor.shape().rank() == 1 ? 1 : factor.shape().length(inColumns ? 0 : 1);
        if (product.shape().size() != (long) rows * units) {
            return null;
        }
        Node next = onlyUser(product);
        Node bias = next != null && next.is("add") ? bias(next, product, units, inColumns) : null;
        Node sum = next != null && bias != null ? next : product;
        Node activation = onlyUser(sum);
        boolean activated = activation != null
                && ACTIVATIONS.stream().anyMatch(activation::is)
                && activation.operands().get(0).equals(sum);
        return new Layer(
                weights,
                inColumns != transposed,
                inColumns,
                bias,
                sum,
                activation != null && activated ? activation : sum,
                units);
    }

    /** The other operand of a sum, if it is a parameter with one element for each unit, lined up with the units. */
    private @Nullable Node bias(Node sum, Node product, int units, boolean inColumns) {
        Node other = sum.operands().get(sum.operands().get(0).equals(product) ? 1 : 0);
        int axis = inColumns && product.shape().rank() == 2 ? 2 : 1;
        boolean linedUp =
                units == 1 || (other.shape().rank() >= axis && other.shape().length(-axis) == units);
        return sum.operands().size() == 2
                        && program.isParameter(other)
                        && other.shape().size() == units
                        && linedUp
                        && sum.shape().equals(product.shape())
                ? other
                : null;
    }

    /** Whether a picture of the layers and a loss would leave out no parameter and no connection. */
    private boolean isWhole() {
        List<Node> held = layers.stream()
                .flatMap(layer -> Stream.of(layer.weights, layer.bias))
                .filter(Objects::nonNull)
                .toList();
        Set<Node> distinct = new HashSet<>(held);
        if (layers.isEmpty() || distinct.size() < held.size() || !distinct.containsAll(program.parameters())) {
            return false;
        }
        // An autoencoder's loss reads the input too. Any other reader is a connection that skips the layers.
        return program.users(input).stream()
                        .filter(program::isTrained)
                        .filter(user -> !user.equals(loss()))
                        .count()
                == 1;
    }

    /** The loss operation that reads the last layer, if there is one. */
    private @Nullable Node loss() {
        Node user = onlyUser(last());
        return user != null && Program.isLoss(user) ? user : null;
    }

    private Node last() {
        return layers.get(layers.size() - 1).output;
    }

    /** The chain as a frame holds it. */
    Network describe(Function<Node, String> ids, Function<Node, NdArray> values) {
        Node loss = loss();
        boolean predictsFirst = loss != null && loss.operands().get(0).equals(last());
        return new Network(
                ids.apply(input),
                (int) input.shape().size() / rows,
                rows,
                layers.get(0).inColumns,
                layers.stream()
                        .map(layer -> new Network.Layer(
                                layer.units,
                                ids.apply(layer.weights),
                                layer.unitsInRows,
                                layer.bias == null ? null : ids.apply(layer.bias),
                                ids.apply(layer.sum),
                                layer.output.equals(layer.sum)
                                        ? null
                                        : layer.output.definition().title(),
                                ids.apply(layer.output),
                                layer.output.is("relu") ? deadUnits(layer, values.apply(layer.output)) : null))
                        .toList(),
                loss != null && predictsFirst && loss.is("cross_entropy"),
                loss == null ? null : ids.apply(loss.operands().get(predictsFirst ? 1 : 0)));
    }

    private int deadUnits(Layer layer, NdArray outputs) {
        return (int) IntStream.range(0, layer.units)
                .filter(unit -> IntStream.range(0, rows)
                        .allMatch(row ->
                                outputs.get(layer.inColumns ? unit * rows + row : row * layer.units + unit) == 0))
                .count();
    }
}
