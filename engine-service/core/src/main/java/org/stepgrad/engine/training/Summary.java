package org.stepgrad.engine.training;

import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.training.Statistics;

/** The statistics of a tensor. */
final class Summary {
    // Between these, squares neither overflow in a sum nor vanish.
    private static final double TINY = 1e-140;
    private static final double HUGE = 1e140;

    private Summary() {}

    static Statistics of(NdArray tensor) {
        double[] elements = tensor.elements();
        double minimum = elements[0];
        double maximum = elements[0];
        double sum = 0;
        double squares = 0;
        int zeros = 0;
        for (double element : elements) {
            // A new extreme is rare, and this test is far quicker than Math.min and Math.max, which keep a NaN.
            if (!(element >= minimum && element <= maximum)) {
                minimum = Math.min(minimum, element);
                maximum = Math.max(maximum, element);
            }
            sum += element;
            squares += element * element;
            zeros += element == 0 ? 1 : 0;
        }
        int count = elements.length;
        double largest = Math.max(-minimum, maximum);
        if (largest > 0 && Double.isFinite(largest) && (largest < TINY || largest > HUGE)) {
            // A vanishing gradient must not read as 0, nor an exploding one as infinite.
            Statistics scaled = of(tensor.map(element -> element / largest));
            return new Statistics(count, minimum, maximum, scaled.mean() * largest, scaled.rms() * largest, zeros);
        }
        return minimum == maximum
                ? new Statistics(count, minimum, maximum, minimum, Math.abs(minimum), zeros)
                : new Statistics(count, minimum, maximum, sum / count, Math.sqrt(squares / count), zeros);
    }
}
