package org.stepgrad.engine.training;

/**
 * What one run may take, and what it may record. The defaults keep a run within about 130 MB, and its document small
 * enough to be posted back.
 *
 * @param steps updates of one run
 * @param work arithmetic operations of one run, its captures included
 * @param heldElements numbers in memory at once: data, values, gradients and the optimizer's state
 * @param frames captures that are kept; later ones are counted
 * @param frameBytes the JSON of all frames, less their raw arrays; a large graph reaches this before {@code frames}
 * @param rawTensorElements the largest tensor whose raw values are recorded
 * @param rawFrameElements raw numbers in one frame
 * @param rawElements raw numbers in one document
 */
public record TrainingLimits(
        long steps,
        long work,
        long heldElements,
        int frames,
        long frameBytes,
        int rawTensorElements,
        int rawFrameElements,
        int rawElements) {
    public static final TrainingLimits DEFAULT =
            new TrainingLimits(1_000_000, 200_000_000_000L, 16_000_000, 512, 16 << 20, 4096, 65_536, 600_000);
}
