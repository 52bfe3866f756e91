package org.stepgrad.engine.explain;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Cost;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Shape;

/** An upper estimate, from shapes alone, of the bytes that a document takes as JSON. */
final class DocumentSize {
    private static final int NUMBER = 25;
    private static final int QUANTITY = 70;
    private static final int STEP = 130;
    private static final int FORMULA_NODE = 36;
    // The table of operators, the notes and the rest.
    private static final int FIXED = 200_000;

    private DocumentSize() {}

    /** The estimate; {@code extras} is how many further steps each differentiated input gets. */
    static long of(Graph graph, Cost forward, @Nullable BackwardPlan plan, Cost backward, int extras) {
        long bytes = FIXED
                + (forward.nodes() + 2 * backward.nodes()) * FORMULA_NODE
                + forward.attributeCharacters()
                + 2 * backward.attributeCharacters()
                + backward.partElements() * (NUMBER + 2 * Shape.MOST_AXES);
        int longestId = 0;
        for (Node node : graph.nodes()) {
            longestId = Math.max(longestId, bytes(node.id()));
            int copies = plan == null ? 1 : 2 + plan.contributions(node) + (node.isComputed() ? 0 : 2 * extras);
            bytes += QUANTITY
                    + (node.isComputed() ? STEP : 0)
                    + (plan == null ? 0 : STEP / 2 + (node.isComputed() ? 0 : 4L * STEP * extras))
                    + (plan == null || plan.contributions(node) > 0 || node.equals(graph.output()) ? copies : 1)
                            * bytes(node.shape());
        }
        for (BackwardPlan.Stage stage : plan == null ? List.<BackwardPlan.Stage>of() : plan.stages()) {
            for (BackwardPlan.Edge edge : stage.edges()) {
                Term local = edge.rule().local();
                bytes += STEP + (local == null ? 0 : bytes(local.shape()));
            }
        }
        return bytes
                + (2 * forward.nodes()
                                + 2 * backward.nodes()
                                + 4L * graph.nodes().size())
                        * longestId;
    }

    private static int bytes(String id) {
        return id.getBytes(StandardCharsets.UTF_8).length;
    }

    private static long bytes(Shape shape) {
        long bytes = NUMBER * shape.size();
        long arrays = 1;
        for (int axis = 0; axis < shape.rank(); axis++) {
            bytes += 3 * arrays;
            arrays *= shape.length(axis);
        }
        return bytes;
    }

    /** What recording takes beside the arithmetic, in the same units. */
    static long work(long bytes) {
        return 4 * (bytes - FIXED);
    }
}
