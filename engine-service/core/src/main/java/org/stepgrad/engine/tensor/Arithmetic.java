package org.stepgrad.engine.tensor;

import java.util.function.DoubleBinaryOperator;

/** The pairwise functions that training spends its time in. Each has a loop of its own, which the compiler can vectorise. */
public enum Arithmetic implements DoubleBinaryOperator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** A product in which a zero on the right wins over an infinity or NaN on the left. */
    GATE,
    MAXIMUM,
    GREATER;

    @Override
    public double applyAsDouble(double left, double right) {
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case GATE -> gate(left, right);
            case MAXIMUM -> Math.max(left, right);
            case GREATER -> greater(left, right);
        };
    }

    /** The function of each pair. The result may be one of the operands. */
    void applyToAll(double[] left, double[] right, double[] result) {
        switch (this) {
            case ADD -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] + right[i];
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] - right[i];
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] * right[i];
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] / right[i];
                }
            }
            case GATE -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = gate(left[i], right[i]);
                }
            }
            case MAXIMUM -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = Math.max(left[i], right[i]);
                }
            }
            case GREATER -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = greater(left[i], right[i]);
                }
            }
        }
    }

    private static double gate(double value, double factor) {
        double product = value * factor;
        return Double.isNaN(product) && factor == 0 ? 0 : product;
    }

    /** A ReLU's mask is a coin toss for the processor. A choice between ints needs no branch, unlike one between doubles. */
    private static int greater(double left, double right) {
        return left > right ? 1 : 0;
    }
}
