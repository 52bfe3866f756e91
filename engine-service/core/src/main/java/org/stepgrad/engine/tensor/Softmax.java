package org.stepgrad.engine.tensor;

/** The softmax of each lane of some scores, and its logarithm, from one set of exponentials. */
public final class Softmax {
    private final Lanes lanes;
    private final int length;
    private final double[] scores;
    private final double[] maxima;
    private final double[] sums;
    private final double[] probabilities;

    Softmax(NdArray tensor, Lanes lanes) {
        this.lanes = lanes;
        this.length = lanes.length();
        this.scores = lanes.inOrder(tensor);
        this.maxima = new double[scores.length / length];
        this.sums = new double[maxima.length];
        this.probabilities = new double[scores.length];
        // With a loop for each stage, the processor works on several lanes at once.
        for (int lane = 0; lane < maxima.length; lane++) {
            maxima[lane] = LaneFunctions.maximum(scores, lane * length, (lane + 1) * length);
        }
        for (int lane = 0; lane < maxima.length; lane++) {
            exponentiate(lane);
        }
        for (int lane = 0; lane < maxima.length; lane++) {
            normalise(lane);
        }
    }

    /** Subtracting the maximum leaves the result unchanged and keeps exp from overflowing. */
    private void exponentiate(int lane) {
        for (int i = lane * length; i < (lane + 1) * length; i++) {
            probabilities[i] = Math.exp(scores[i] - maxima[lane]);
        }
    }

    private void normalise(int lane) {
        double sum = LaneFunctions.sum(probabilities, lane * length, (lane + 1) * length);
        for (int i = lane * length; i < (lane + 1) * length; i++) {
            probabilities[i] /= sum;
        }
        sums[lane] = sum;
    }

    boolean runsAlong(Lanes other) {
        return lanes.equals(other);
    }

    public NdArray probabilities() {
        return lanes.restored(probabilities);
    }

    /** From the scores, so that it is finite where a probability has become 0. */
    public double logarithm(int lane, int index) {
        return scores[lane * length + index] - maxima[lane] - Math.log(sums[lane]);
    }

    public NdArray logarithms() {
        double[] logarithms = new double[scores.length];
        for (int lane = 0; lane < maxima.length; lane++) {
            double logSum = Math.log(sums[lane]);
            for (int i = lane * length; i < (lane + 1) * length; i++) {
                logarithms[i] = scores[i] - maxima[lane] - logSum;
            }
        }
        return lanes.restored(logarithms);
    }
}
