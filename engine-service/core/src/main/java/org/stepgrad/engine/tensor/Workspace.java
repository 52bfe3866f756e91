package org.stepgrad.engine.tensor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Gives a computation that is repeated the same large arrays each time, which spares it the collector and cold memory. The
 * results of one repetition are overwritten by the next, so nothing that is to be kept may be computed in it.
 */
public final class Workspace {
    // Smaller arrays cost the collector little. The total is 8 MB.
    private static final int SHORTEST = 256;
    private static final int MOST_ELEMENTS = 1_000_000;
    private static final ThreadLocal<Workspace> IN_USE = new ThreadLocal<>();

    private final List<double[]> arrays = new ArrayList<>();
    private int next;
    private int elements;

    public <T> T reusedFor(Supplier<T> computation) {
        next = 0;
        IN_USE.set(this);
        try {
            return computation.get();
        } finally {
            IN_USE.remove();
        }
    }

    /** An array that may hold anything, for a result that is written whole. */
    static double[] array(int length) {
        Workspace workspace = length < SHORTEST ? null : IN_USE.get();
        return workspace == null ? new double[length] : workspace.take(length);
    }

    private double[] take(int length) {
        if (next < arrays.size() && arrays.get(next).length == length) {
            return arrays.get(next++);
        }
        double[] array = new double[length];
        if (next == arrays.size() && elements + length <= MOST_ELEMENTS) {
            arrays.add(array);
            elements += length;
            next++;
        }
        return array;
    }
}
