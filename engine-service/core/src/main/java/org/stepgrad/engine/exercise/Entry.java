package org.stepgrad.engine.exercise;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.operation.Rule;
import org.stepgrad.engine.tensor.Shape;

/**
 * One number or tensor of the two passes, whether or not it is asked for.
 *
 * @param index its place in {@link Sheet#entries()}; a value's is its node's index
 * @param node the quantity, or for a local derivative or a contribution the operation that it goes through
 * @param needs the earlier entries that it is worked out from
 */
record Entry(
        int index, Question.Kind kind, Node node, BackwardPlan.@Nullable Edge edge, Shape shape, List<Integer> needs) {
    static BitSet indexes(List<Entry> entries) {
        BitSet indexes = new BitSet();
        entries.forEach(entry -> indexes.set(entry.index()));
        return indexes;
    }

    String id() {
        return kind.id() + ":" + node.id() + (edge == null ? "" : ":" + edge.occurrence());
    }

    /** An input, a constant or the seed. */
    boolean isGiven() {
        return kind == Question.Kind.VALUE ? !node.isComputed() : kind == Question.Kind.ADJOINT && needs.isEmpty();
    }

    Node target() {
        return Objects.requireNonNull(edge).target();
    }

    Rule rule() {
        return Objects.requireNonNull(edge).rule();
    }
}
