package org.stepgrad.engine.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Note;

/** The remarks on what really happened: a convention that was needed, a first NaN, a broadcast that is probably a slip. */
final class Notes {
    // The same remark at every step of a long program would bury the trace.
    private static final int MOST_OF_A_KIND = 10;

    private final List<Note> notes;
    private final Map<String, Integer> counts = new HashMap<>();
    private boolean seenNotANumber;
    private boolean seenInfinity;

    Notes(Graph graph, boolean backward) {
        this.notes = new ArrayList<>(graph.notes());
        for (Node input : graph.unusedInputs()) {
            add(
                    "unused_input",
                    "The input " + input.id() + " is not used" + (backward ? ", so it has no gradient." : "."),
                    null);
        }
    }

    List<Note> all() {
        return notes;
    }

    private void add(String code, String text, @Nullable Integer step) {
        if (counts.merge(code, 1, Integer::sum) <= MOST_OF_A_KIND) {
            notes.add(new Note(code, text, step));
        }
    }

    void forward(Node node, Frame frame, int step) {
        NdArray result = frame.result();
        if (isFirst(result)) {
            add(
                    "non_finite",
                    node.id() + " is the first value " + described(result) + ": " + cause(node, frame) + ".",
                    step);
        }
        if (node.definition().broadcasts()
                && !(node.shape().isScalar() && frame.operand(0).rank() == 0)) {
            columnAgainstVector(node, step);
        }
    }

    void contributed(Node through, Node target, Frame frame, NdArray contribution, int step) {
        if (isFirst(contribution)) {
            String cause = frame.incoming().isFinite()
                    ? through.id() + " has no finite slope at this point"
                    : "the incoming adjoint is not finite";
            if (frame.incoming().any(value -> value == 0) && contribution.any(Double::isNaN)) {
                cause += ", and 0 times such a slope is NaN";
            }
            add(
                    "non_finite",
                    "This contribution to " + target.id() + " is the first " + described(contribution) + ": " + cause
                            + ".",
                    step);
        }
    }

    void accumulated(Node target, NdArray adjoint, int step) {
        if (isFirst(adjoint)) {
            add(
                    "non_finite",
                    "The adjoint of " + target.id() + " is the first " + described(adjoint)
                            + ": its contributions have no sum in 64 bits.",
                    step);
        }
    }

    void kink(Node node, Frame frame, int step) {
        if (node.operation().isAtKink(frame)) {
            add(
                    "kink",
                    "At this value of " + node.operands().get(0).id() + ", "
                            + node.definition().name() + " follows a convention. "
                            + node.definition().convention(),
                    step);
        }
    }

    /** The first infinity and the first NaN each get a note, unless the NaN came first. */
    private boolean isFirst(NdArray value) {
        if (seenNotANumber || value.isFinite()) {
            return false;
        }
        seenNotANumber = value.any(Double::isNaN);
        boolean first = seenNotANumber || !seenInfinity;
        seenInfinity = true;
        return first;
    }

    private static String described(NdArray value) {
        return value.any(Double::isNaN) ? "that is not a number (NaN)" : "that is infinite";
    }

    private static String cause(Node node, Frame frame) {
        for (int i = 0; i < node.operands().size(); i++) {
            if (!frame.operand(i).isFinite()) {
                return "it is computed from " + node.operands().get(i).id() + ", which is not finite";
            }
        }
        // Inside its domain, an operation is infinite only by overflow, and that takes operands other than 0 and ±1.
        boolean atEdge = frame.result().any(Double::isNaN)
                || IntStream.range(0, node.operands().size())
                        .anyMatch(i -> frame.operand(i).any(value -> value == 0 || Math.abs(value) == 1));
        return atEdge && !node.definition().domain().isEmpty()
                ? node.definition().domain()
                : "the result is too large for a 64-bit number";
    }

    private void columnAgainstVector(Node node, int step) {
        Set<Shape> shapes = new HashSet<>();
        node.operands().forEach(operand -> shapes.add(operand.shape()));
        for (Node vector : node.operands()) {
            int length = vector.shape().rank() == 1 ? vector.shape().length(0) : 1;
            if (length > 1 && shapes.contains(Shape.of(length, 1))) {
                add(
                        "broadcast",
                        "In " + node.id() + ", shapes " + vector.shape() + " and " + Shape.of(length, 1)
                                + " broadcast to " + Shape.of(length, length)
                                + ": every element meets every other. To pair them one to one, give both the same shape.",
                        step);
                return;
            }
        }
    }
}
