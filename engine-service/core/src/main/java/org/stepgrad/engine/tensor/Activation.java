package org.stepgrad.engine.tensor;

import java.util.function.DoubleUnaryOperator;

/** The functions of one number that training spends its time in. Each has a loop of its own, which saves a call an element. */
public enum Activation implements DoubleUnaryOperator {
    TANH,
    SIGMOID;

    @Override
    public double applyAsDouble(double x) {
        return this == TANH ? RealFunctions.tanh(x) : RealFunctions.sigmoid(x);
    }

    void applyToAll(double[] arguments, double[] result) {
        if (this == TANH) {
            for (int i = 0; i < result.length; i++) {
                result[i] = RealFunctions.tanh(arguments[i]);
            }
        } else {
            for (int i = 0; i < result.length; i++) {
                result[i] = RealFunctions.sigmoid(arguments[i]);
            }
        }
    }
}
