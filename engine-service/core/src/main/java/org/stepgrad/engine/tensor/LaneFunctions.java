package org.stepgrad.engine.tensor;

import java.util.Arrays;

/** What can be computed from one lane of elements. */
public final class LaneFunctions {
    private LaneFunctions() {}

    public static double sum(double[] elements, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += elements[i];
        }
        return sum;
    }

    public static double mean(double[] elements, int from, int to) {
        double mean = sum(elements, from, to) / (to - from);
        // The mean of equal values must be that value, or their deviations would be rounding noise and not 0.
        for (int i = from + 1; i < to; i++) {
            if (elements[i] != elements[from]) {
                return mean;
            }
        }
        return elements[from];
    }

    public static double maximum(double[] elements, int from, int to) {
        double maximum = elements[from];
        for (int i = from + 1; i < to; i++) {
            maximum = Math.max(maximum, elements[i]);
        }
        return maximum;
    }

    public static double minimum(double[] elements, int from, int to) {
        return Arrays.stream(elements, from, to).reduce(elements[from], Math::min);
    }

    public static double product(double[] elements, int from, int to) {
        return Arrays.stream(elements, from, to).reduce(1, (a, b) -> a * b);
    }

    public static double norm(double[] elements, int from, int to) {
        return Math.sqrt(squaredDistance(elements, from, to, 0));
    }

    public static double variance(double[] elements, int from, int to, int divisor) {
        return squaredDistance(elements, from, to, mean(elements, from, to)) / divisor;
    }

    private static double squaredDistance(double[] elements, int from, int to, double centre) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += (elements[i] - centre) * (elements[i] - centre);
        }
        return sum;
    }

    public static double logSumExp(double[] elements, int from, int to) {
        double maximum = maximum(elements, from, to);
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.exp(elements[i] - maximum);
        }
        return Double.isInfinite(maximum) ? maximum : maximum + Math.log(sum);
    }

    /** For each element the product of all the others, with no division, so that zeros do no harm. */
    public static void productOfOthers(double[] elements, int from, int to, double[] result) {
        double before = 1;
        for (int i = from; i < to; i++) {
            result[i] = before;
            before *= elements[i];
        }
        double after = 1;
        for (int i = to - 1; i >= from; i--) {
            result[i] *= after;
            after *= elements[i];
        }
    }
}
