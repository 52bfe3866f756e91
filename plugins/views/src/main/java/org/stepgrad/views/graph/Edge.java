package org.stepgrad.views.graph;

import org.jspecify.annotations.Nullable;

/**
 * An arrow of a graph.
 *
 * @param contribution what an edge that leaves a backward step carries
 * @param step the index of the document's step that sends something along it
 */
public record Edge(Node from, Node to, @Nullable Value contribution, int step) {
    /** Whether it carries a gradient, and so is dashed. */
    public boolean backward() {
        return from.backward();
    }
}
