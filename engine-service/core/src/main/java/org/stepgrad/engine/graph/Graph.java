package org.stepgrad.engine.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Cost;
import org.stepgrad.engine.language.Names;
import org.stepgrad.spi.document.Note;

/**
 * A finished program. It holds no results, so any number of {@link Evaluation}s can share it.
 *
 * @param nodes inputs, then constants, then operations in execution order
 * @param unusedInputs those that no statement reads
 * @param notes on the program as a whole
 */
public record Graph(
        List<Node> nodes,
        List<Node> inputs,
        List<Node> operations,
        Node output,
        List<Node> unusedInputs,
        List<Note> notes) {
    /** What one forward pass takes. */
    public Cost forwardCost() {
        Cost cost = new Cost();
        operations.forEach(node -> cost.add(node.operation().forward()));
        return cost;
    }

    /** The node that a user's spelling names, or null. */
    public @Nullable Node find(String name) {
        String key = Names.key(name);
        return nodes.stream()
                .filter(node -> Names.key(node.id()).equals(key))
                .findFirst()
                .orElse(null);
    }
}
