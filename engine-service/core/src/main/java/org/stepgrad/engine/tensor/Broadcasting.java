package org.stepgrad.engine.tensor;

import java.util.function.DoubleBinaryOperator;

/** Pairs the elements of two tensors under NumPy's broadcasting rules. */
public final class Broadcasting {
    private Broadcasting() {}

    /** A function of each pair, for operands that stretch to {@code shape}. */
    public static NdArray combine(NdArray left, NdArray right, Shape shape, DoubleBinaryOperator function) {
        if (shape.isScalar()) {
            return NdArray.scalar(function.applyAsDouble(left.get(0), right.get(0)));
        }
        if (function == Arithmetic.MULTIPLY && right.rank() == 0 && right.get(0) == 1) {
            return left;
        }
        double[] result = shape.newElements();
        if (isWholeOrSingle(left, shape) && isWholeOrSingle(right, shape)) {
            run(
                    function,
                    left.elements(),
                    0,
                    left.size() == 1 ? 0 : 1,
                    right.elements(),
                    0,
                    right.size() == 1 ? 0 : 1,
                    result,
                    0,
                    result.length);
            return new NdArray(shape, result);
        }
        int last = shape.rank() - 1;
        int[] leftStrides = Positions.stretchedStrides(left.shape(), shape);
        int[] rightStrides = Positions.stretchedStrides(right.shape(), shape);
        Shape rows = shape.axes(0, last);
        int[] leftRows = Positions.of(rows, leftStrides);
        int[] rightRows = Positions.of(rows, rightStrides);
        int width = shape.length(last);
        for (int row = 0; row < leftRows.length; row++) {
            run(
                    function,
                    left.elements(),
                    leftRows[row],
                    leftStrides[last],
                    right.elements(),
                    rightRows[row],
                    rightStrides[last],
                    result,
                    row * width,
                    width);
        }
        return new NdArray(shape, result);
    }

    public static NdArray stretch(NdArray tensor, Shape shape) {
        return tensor.size() == shape.size()
                ? tensor.reshaped(shape)
                : tensor.gathered(Positions.stretched(tensor.shape(), shape), shape);
    }

    private static boolean isWholeOrSingle(NdArray operand, Shape shape) {
        return operand.size() == 1 || operand.size() == shape.size();
    }

    private static void run(
            DoubleBinaryOperator function,
            double[] left,
            int leftStart,
            int leftStep,
            double[] right,
            int rightStart,
            int rightStep,
            double[] result,
            int start,
            int count) {
        // The same loop twice: only the first has a call that the compiler can inline.
        if (function instanceof Arithmetic arithmetic) {
            for (int i = 0; i < count; i++) {
                result[start + i] =
                        arithmetic.applyAsDouble(left[leftStart + i * leftStep], right[rightStart + i * rightStep]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                result[start + i] =
                        function.applyAsDouble(left[leftStart + i * leftStep], right[rightStart + i * rightStep]);
            }
        }
    }
}
