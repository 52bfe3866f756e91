package org.stepgrad.engine.replay;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.compile.Suggestions;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Names;
import org.stepgrad.spi.Refusal;

/** Reads an order of operations, and knows who must go before whom. */
public final class Orders {
    private static final Pattern SEPARATORS = Pattern.compile("[-\\s\\p{Z},;>→⇒\\[\\]()\"]+");
    private static final Pattern QUOTED = Pattern.compile("'(.+)'");

    private Orders() {}

    /** The operations that a list, or text such as {@code L, r → q}, names. */
    public static List<Node> read(Graph graph, Object order) {
        Map<String, Node> byName = new HashMap<>();
        graph.nodes().forEach(node -> byName.put(Names.key(node.id()), node));
        Set<Node> nodes = new LinkedHashSet<>();
        (order instanceof List<?> list ? list.stream() : Stream.of(order))
                .flatMap(Orders::names)
                .forEachOrdered(name -> {
                    Node node = byName.get(Names.key(name));
                    if (node == null) {
                        throw unknown(graph, name);
                    } else if (!node.isComputed()) {
                        throw new Refusal(
                                Refusal.INVALID_ARGUMENT,
                                "The order names " + node.id()
                                        + ", which is given and not computed. List only the operations: "
                                        + operations(graph) + ".");
                    } else if (!nodes.add(node)) {
                        throw new Refusal(
                                Refusal.INVALID_ARGUMENT,
                                "The order names " + node.id() + " twice. Each operation goes once.");
                    }
                });
        return List.copyOf(nodes);
    }

    private static Stream<String> names(@Nullable Object item) {
        if (!(item instanceof String text)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "An order is a list of names, such as [\"L\", \"u\"], but this one holds "
                            + Refusal.quoted(String.valueOf(item)) + ".");
        }
        return SEPARATORS.splitAsStream(text).filter(name -> !name.isEmpty()).map(name -> {
            Matcher quoted = QUOTED.matcher(name);
            return quoted.matches() ? quoted.group(1) : name;
        });
    }

    private static Refusal unknown(Graph graph, String name) {
        String meant = name.length() > Names.LONGEST
                ? null
                : Suggestions.closest(
                        name, graph.operations().stream().map(Node::id).toList());
        return new Refusal(
                Refusal.UNKNOWN_NAME,
                "The order names " + Refusal.quoted(name) + ", which is not in the graph. "
                        + (meant != null
                                ? "Did you mean " + meant + "?"
                                : "The operations are " + operations(graph) + "."));
    }

    /** Sorted by name, so that a message gives no order away. */
    private static String operations(Graph graph) {
        return Refusal.quoted(graph.operations().stream().map(Node::id).sorted().collect(Collectors.joining(", ")));
    }

    /** For each quantity, the operations that send it a contribution, in the plan's order. */
    public static Map<Node, Set<Node>> users(BackwardPlan plan) {
        Map<Node, Set<Node>> users = new HashMap<>();
        for (BackwardPlan.Stage stage : plan.stages()) {
            stage.edges()
                    .forEach(edge -> users.computeIfAbsent(edge.target(), target -> new LinkedHashSet<>())
                            .add(stage.through()));
        }
        return users;
    }
}
