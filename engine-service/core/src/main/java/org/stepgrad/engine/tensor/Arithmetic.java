package org.stepgrad.engine.tensor;

import java.util.function.DoubleBinaryOperator;

/** The pairwise functions that training spends its time in. Being one class, they are inlined into the loop. */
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
        if (this == ADD) {
            return left + right;
        } else if (this == MULTIPLY) {
            return left * right;
        } else if (this == SUBTRACT) {
            return left - right;
        } else if (this == GATE) {
            double product = left * right;
            return Double.isNaN(product) && right == 0 ? 0 : product;
        } else if (this == MAXIMUM) {
            return Math.max(left, right);
        }
        return this == DIVIDE ? left / right : left > right ? 1 : 0;
    }
}
