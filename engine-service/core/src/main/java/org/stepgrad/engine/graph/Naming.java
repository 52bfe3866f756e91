package org.stepgrad.engine.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stepgrad.engine.language.Names;
import org.stepgrad.spi.document.Quantity;

/** Gives every node an id of its own: the user's name where there is one, else n1, n2, … and out. */
final class Naming {
    private final Set<String> reserved = new HashSet<>();
    private final Set<String> given = new HashSet<>();
    private final Map<String, Integer> counters = new HashMap<>();

    private Naming() {}

    static void giveIds(List<Node> nodes, Node output) {
        Naming naming = new Naming();
        for (Node node : nodes) {
            if (node.role() != Quantity.Role.CONSTANT && !node.id.isEmpty()) {
                naming.reserved.add(Names.key(node.id));
            }
        }
        for (Node node : nodes) {
            node.id = naming.idOf(node, node.equals(output));
        }
    }

    private String idOf(Node node, boolean isOutput) {
        if (node.role() == Quantity.Role.CONSTANT) {
            // A spelling is reserved where np.e stands beside a variable e.
            return node.id.isEmpty() || reserved.contains(node.id) ? numbered("const", 1) : node.id;
        } else if (!node.id.isEmpty()) {
            return given.add(Names.key(node.id)) ? node.id : numbered(node.id + "_", 2);
        }
        return !isOutput ? numbered("n", 1) : reserved.add("out") ? "out" : numbered("out_", 2);
    }

    private String numbered(String stem, int first) {
        int number = counters.getOrDefault(stem, first);
        String id = stem + number;
        while (!reserved.add(Names.key(id))) {
            id = stem + ++number;
        }
        counters.put(stem, number + 1);
        return id;
    }
}
