package org.stepgrad.engine.compile;

import java.util.Objects;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Connective;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.tensor.Shape;

/** Decides what an operator means between two operands. The blackboard's signs mean different things by shape. */
final class Blackboard {
    private final Source source;
    private final Calls calls;

    Blackboard(Source source, Calls calls) {
        this.source = source;
        this.calls = calls;
    }

    Value connect(Value left, Connective connective, Value right) {
        Placed whole = left.through(right);
        Shape first = left.node().shape();
        Shape second = right.node().shape();
        boolean tensors = !first.isScalar() && !second.isScalar();
        if (connective == Connective.TIMES && tensors) {
            throw source.twoReadings(
                    whole,
                    source.text(left) + " @ " + source.text(right),
                    source.text(left) + " * " + source.text(right));
        } else if (connective == Connective.CARET
                && first.rank() == 2
                && first.length(0) == first.length(1)
                && Objects.equals(right.node().asOperand(1).constant(), -1.0)) {
            throw source.twoReadings(whole, "inv(" + source.text(left) + ")", "1 / " + source.text(left));
        } else if (connective == Connective.SIDE_BY_SIDE && tensors) {
            // A vector is a column, so x yᵀ is a column times a row.
            boolean outer =
                    first.rank() == 1 && second.rank() == 1 && right.node().is("transpose") && !isRow(left.node());
            return calls.apply(
                    outer ? "outer" : "matmul",
                    whole,
                    left,
                    outer ? new Value(right.node().operands().get(0), right) : right);
        }
        return calls.apply(connective.operation(), whole, left, right);
    }

    /** Whether a vector was written as a transpose, alone or scaled or at the start of a product. */
    private static boolean isRow(Node vector) {
        Node node = vector;
        while (node.is("negative") || node.is("matmul") || node.is("multiply")) {
            node = node.operands()
                    .get(node.is("multiply") && node.operands().get(0).shape().isScalar() ? 1 : 0);
        }
        return node.is("transpose") && node.shape().rank() == 1;
    }
}
