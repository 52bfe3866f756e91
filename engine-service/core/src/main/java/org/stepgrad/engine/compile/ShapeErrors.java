package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.tensor.MatrixProduct;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** Marks the operands of an operation that they do not fit, and looks for the small change that would make them. */
final class ShapeErrors {
    private static final int MOST_MARKS = 4;

    private ShapeErrors() {}

    static Refusal explained(Source source, Definition definition, List<Value> operands, String detail) {
        List<Refusal.Mark> marks = new ArrayList<>();
        operands.stream()
                .limit(MOST_MARKS)
                .forEach(operand ->
                        marks.add(source.mark(operand, "shape " + operand.node().shape())));
        boolean product = definition.is("matmul") || definition.is("dot");
        if (operands.size() != 2 || !(product || definition.broadcasts())) {
            return new Refusal(Refusal.SHAPE_MISMATCH, detail, marks, null, List.of());
        }
        Shape left = operands.get(0).node().shape();
        Shape right = operands.get(1).node().shape();
        String first = source.text(operands.get(0));
        String second = source.text(operands.get(1));
        BiPredicate<Shape, Shape> fit =
                product ? (a, b) -> MatrixProduct.shape(a, b) != null : (a, b) -> a.commonWith(b) != null;
        String meant = null;
        String fix = null;
        if (definition.is("multiply") && MatrixProduct.shape(left, right) != null) {
            meant = first + " @ " + second;
        } else if (product && (left.isScalar() || right.isScalar())) {
            meant = first + " * " + second;
        } else if (fit.test(left, reversed(right))) {
            fix = transposed(second);
            meant = product ? first + " @ " + fix : fix;
            Collections.reverse(marks);
        } else if (fit.test(reversed(left), right)) {
            fix = transposed(first);
            meant = product ? fix + " @ " + second : fix;
        } else if (product && fit.test(right, left)) {
            meant = second + " @ " + first;
        }
        return new Refusal(
                Refusal.SHAPE_MISMATCH,
                detail + (meant == null ? "" : " Did you mean " + Refusal.quoted(meant) + "?"),
                marks,
                fix,
                List.of());
    }

    private static Shape reversed(Shape shape) {
        return shape.rank() == 2 ? Shape.of(shape.length(1), shape.length(0)) : shape;
    }

    private static String transposed(String operand) {
        String bare = operand.replaceFirst("(\\.T|ᵀ|\\^T)$", "");
        return !Names.isName(bare) ? "(" + operand + ").T" : bare.equals(operand) ? operand + ".T" : bare;
    }
}
