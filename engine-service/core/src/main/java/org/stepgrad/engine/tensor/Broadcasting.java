package org.stepgrad.engine.tensor;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/** Pairs the elements of two tensors under NumPy's broadcasting rules. */
public final class Broadcasting {
    private Broadcasting() {}

    /** A function of each pair, for operands that stretch to {@code shape}. */
    public static NdArray combine(NdArray left, NdArray right, Shape shape, DoubleBinaryOperator function) {
        if (shape.isScalar()) {
            return NdArray.scalar(function.applyAsDouble(left.get(0), right.get(0)));
        }
        if (function == Arithmetic.MULTIPLY && (isOne(left) || isOne(right))) {
            return isOne(right) ? left : right;
        }
        // A smaller operand is stretched into the result's own array, so that every loop runs over whole arrays.
        double[] result = Workspace.array(Math.toIntExact(shape.size()));
        boolean leftIsWhole = left.size() == result.length;
        double[] lefts = leftIsWhole ? left.elements() : stretchInto(result, left, shape);
        double[] rights = right.size() == result.length
                ? right.elements()
                : stretchInto(leftIsWhole ? result : shape.newElements(), right, shape);
        if (function instanceof Arithmetic arithmetic) {
            arithmetic.applyToAll(lefts, rights, result);
        } else {
            for (int i = 0; i < result.length; i++) {
                result[i] = function.applyAsDouble(lefts[i], rights[i]);
            }
        }
        return new NdArray(shape, result);
    }

    public static NdArray stretch(NdArray tensor, Shape shape) {
        return tensor.size() == shape.size()
                ? tensor.reshaped(shape)
                : new NdArray(shape, stretchInto(shape.newElements(), tensor, shape));
    }

    private static boolean isOne(NdArray operand) {
        return operand.rank() == 0 && operand.get(0) == 1;
    }

    private static double[] stretchInto(double[] whole, NdArray tensor, Shape shape) {
        double[] elements = tensor.elements();
        if (elements.length == 1) {
            Arrays.fill(whole, elements[0]);
        } else if (repeats(tensor.shape(), shape)) {
            System.arraycopy(elements, 0, whole, 0, elements.length);
            for (int done = elements.length; done < whole.length; done *= 2) {
                System.arraycopy(whole, 0, whole, done, Math.min(done, whole.length - done));
            }
        } else {
            int[] positions = Positions.stretched(tensor.shape(), shape);
            Arrays.setAll(whole, i -> elements[positions[i]]);
        }
        return whole;
    }

    /** Whether only leading axes are stretched, as with a bias, so that the whole is the part over and over. */
    private static boolean repeats(Shape part, Shape whole) {
        long matched = 1;
        for (int back = 1; back <= part.rank() && part.length(-back) == whole.length(-back); back++) {
            matched *= part.length(-back);
        }
        return matched == part.size();
    }
}
