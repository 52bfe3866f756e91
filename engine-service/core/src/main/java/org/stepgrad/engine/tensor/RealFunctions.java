package org.stepgrad.engine.tensor;

import org.apache.commons.numbers.gamma.Erfc;

/** Functions of one number that the JDK lacks, written so that they neither overflow nor cancel. */
public final class RealFunctions {
    private RealFunctions() {}

    /** As {@link Math#tanh} to a few units in the last place, and several times faster on Java 17. */
    public static double tanh(double x) {
        if (Math.abs(x) < 0.25) {
            // Lambert's continued fraction, cut off after 13, where 1 − exp would cancel.
            double square = x * x;
            return x
                    * (135135 + square * (17325 + square * (378 + square)))
                    / (135135 + square * (62370 + square * (3150 + square * 28)));
        }
        double power = Math.exp(-2 * Math.abs(x));
        return Math.copySign((1 - power) / (1 + power), x);
    }

    public static double sigmoid(double x) {
        return 1 / (1 + Math.exp(-x));
    }

    public static double softplus(double x) {
        return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
    }

    public static double log2(double x) {
        int exponent = Math.getExponent(x);
        return x == Math.scalb(1.0, exponent) && Double.isFinite(x) ? exponent : Math.log(x) / Math.log(2);
    }

    /** C's and NumPy's power, in which 1 to any power is 1. */
    public static double power(double base, double exponent) {
        return base == 1 ? 1 : Math.pow(base, exponent);
    }

    /** The standard normal distribution function Φ. */
    public static double normalDistribution(double x) {
        return Erfc.value(-x / Math.sqrt(2)) / 2;
    }

    /** The standard normal density φ. */
    public static double normalDensity(double x) {
        return Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }
}
