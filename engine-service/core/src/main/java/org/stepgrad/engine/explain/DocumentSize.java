package org.stepgrad.engine.explain;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Shape;

/** An upper estimate, from shapes alone, of the bytes that a document takes as JSON. */
final class DocumentSize {
    private static final int NUMBER = 25;
    private static final int QUANTITY = 52;
    private static final int FORWARD_STEP = 170;
    private static final int BACKWARD_STEP = 160;
    private static final int COMPLETION_STEPS = 130;
    // A check, or an update with its formula and named part.
    private static final int CLOSING_STEP = 340;
    private static final int LEAF = 15;
    private static final int APPLICATION = 28;
    // An index with lookups has spellings of its own. All other operators, the notes and the rest fit in the fixed
    // part.
    private static final int OWN_OPERATOR = 2_500;
    private static final int FIXED = 200_000;

    private final Set<String> ownOperators = new HashSet<>();
    private long bytes = FIXED;

    // By the index of the node.
    private final long[] names;

    private DocumentSize(Graph graph) {
        names = new long[graph.nodes().size()];
        Arrays.setAll(names, index -> bytes(graph.nodes().get(index).id()));
    }

    /** The estimate; {@code closingSteps} is how many of those each differentiated input gets. */
    static long of(Graph graph, @Nullable BackwardPlan plan, int closingSteps) {
        DocumentSize size = new DocumentSize(graph);
        for (Node node : graph.nodes()) {
            size.addValue(node);
            if (plan != null && (plan.contributions(node) > 0 || node.equals(graph.output()))) {
                size.addAdjoint(node, closingSteps);
            }
        }
        if (plan != null) {
            plan.stages().forEach(stage -> stage.edges().forEach(edge -> size.addRule(stage.through(), edge)));
            size.bytes += closingSteps * bytes(graph.output().shape());
        }
        return size.bytes;
    }

    /** What recording a document takes beside its arithmetic, in the same units. */
    static long work(long bytes) {
        return 4 * (bytes - FIXED);
    }

    private void addValue(Node node) {
        bytes += QUANTITY + name(node) + bytes(node.shape());
        if (node.isComputed()) {
            bytes += FORWARD_STEP + name(node);
            node.operands().forEach(operand -> bytes += name(operand) + 3);
            addFormula(node.operation().forward(), node);
        }
    }

    private void addAdjoint(Node node, int closingSteps) {
        bytes += COMPLETION_STEPS + 2 * name(node) + bytes(node.shape());
        if (!node.isComputed()) {
            // The positions of kinks take less room than the numbers do.
            bytes += closingSteps * (CLOSING_STEP + 3 * name(node) + 3 * bytes(node.shape()) / 2);
        }
    }

    private void addRule(Node through, BackwardPlan.Edge edge) {
        bytes += BACKWARD_STEP
                + name(through)
                + name(edge.target())
                + bytes(edge.target().shape());
        addFormula(edge.rule().contribution(), through);
        Term local = edge.rule().local();
        if (local != null) {
            bytes += bytes(local.shape());
            addFormula(local, through);
        }
    }

    private void addFormula(Term term, Node node) {
        if (term instanceof Term.Application application) {
            String operator = application.operator().id();
            bytes += APPLICATION + operator.length();
            if (operator.charAt(operator.length() - 1) == ']' && ownOperators.add(operator)) {
                bytes += OWN_OPERATOR;
            }
            if (!application.attributes().isEmpty()) {
                application.attributes().forEach((name, value) -> bytes += LEAF + name.length() + value.length() + 7);
            }
            for (Term argument : application.arguments()) {
                addFormula(argument, node);
            }
        } else if (term instanceof Term.Part part) {
            bytes += LEAF + QUANTITY + bytes(part.shape());
            addFormula(part.body(), node);
        } else if (term instanceof Term.Literal literal) {
            bytes += LEAF + (literal.value().get(0) == (byte) literal.value().get(0) ? 1 : NUMBER);
        } else {
            bytes += LEAF
                    + name(
                            term instanceof Term.Operand operand
                                    ? node.operands().get(operand.occurrence())
                                    : node);
        }
    }

    private long name(Node node) {
        return names[node.index()];
    }

    /** JSON escapes each half of a surrogate pair in six. */
    private static long bytes(String id) {
        long length = 0;
        for (int i = 0; i < id.length(); i++) {
            char next = id.charAt(i);
            length += next < 0x80 ? 1 : Character.isSurrogate(next) ? 6 : 3;
        }
        return length;
    }

    private static long bytes(Shape shape) {
        long bytes = NUMBER * shape.size();
        long arrays = 1;
        for (int axis = 0; axis < shape.rank(); axis++) {
            bytes += 2 * arrays;
            arrays *= shape.length(axis);
        }
        return bytes;
    }
}
