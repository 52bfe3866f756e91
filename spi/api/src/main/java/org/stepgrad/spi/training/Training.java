package org.stepgrad.spi.training;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Document;

/**
 * The steps that were captured while a model trained.
 *
 * @param title the user's name for the run
 * @param values whether raw arrays were asked for; without them the document holds shapes and statistics alone
 * @param run how the engine trained; absent if the user wrote the loop
 * @param datasets every dataset that the run loaded
 * @param names for an input that came from a dataset, what its columns or its classes are called
 * @param frames in order of step; there may be none
 * @param droppedCaptures how many later captures were past the limit on frames
 * @param divergence why the run stopped early, if it did
 * @param notes remarks for the reader, in plain sentences
 */
public record Training(
        String schemaVersion,
        @Nullable String title,
        boolean values,
        @Nullable Run run,
        List<Credit> datasets,
        Map<String, List<String>> names,
        List<Snapshot> frames,
        long droppedCaptures,
        @Nullable Divergence divergence,
        List<String> notes)
        implements Document {
    /** The value of {@link #kind()}. */
    public static final String KIND = "training";

    /** The version that this release writes. */
    public static final String VERSION = "1.0";

    /** The largest step, 2⁵³ − 1: past it, a browser cannot tell neighbouring whole numbers apart. */
    public static final long LAST_STEP = (1L << 53) - 1;

    /**
     * The settings and the outcome of the engine's own loop.
     *
     * @param optimizer its name, such as {@code sgd}
     * @param settings the optimizer's, by their names in a request
     * @param steps the updates that were asked for
     * @param batches absent if every update used all the rows
     * @param finalLoss the loss after the last update, captured or not; absent if the run diverged
     */
    public record Run(
            String optimizer,
            Map<String, Double> settings,
            long steps,
            long randomSeed,
            @Nullable Batches batches,
            @Nullable Double finalLoss) {}

    /** Minibatches of {@code size} out of {@code rows}. An epoch takes {@code perEpoch} updates, and its last batch may be smaller. */
    public record Batches(int size, int rows, int perEpoch, boolean shuffled) {}

    /**
     * The first step at which the loss, a parameter or a parameter's gradient was not finite. It has no frame.
     *
     * @param quantity where the first NaN or infinity of that step arose
     * @param text what happened, in plain sentences
     */
    public record Divergence(long step, String quantity, String text) {}

    /** Keeps unmodifiable copies, with the names in a fixed order. */
    public Training {
        datasets = List.copyOf(datasets);
        names = Collections.unmodifiableMap(new TreeMap<>(names));
        frames = List.copyOf(frames);
        notes = List.copyOf(notes);
    }

    @Override
    public String kind() {
        return KIND;
    }
}
