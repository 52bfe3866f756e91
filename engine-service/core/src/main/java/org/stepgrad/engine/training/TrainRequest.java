package org.stepgrad.engine.training;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.dataset.CsvSource;

/**
 * What to train.
 *
 * @param expression a program whose result is the loss
 * @param inputs as in an explain request; a value may also be {@code {dataset, field, columns?, standardize?}}
 * @param parameters the same, or {@code {shape, init?, scale?}} for a value to be drawn
 * @param datasets the user's own tables, by name
 * @param steps how many updates to make
 * @param values asks for raw arrays beside the statistics
 * @param batchSize all the rows if absent
 * @param batched the inputs that are cut into batches; found from their shapes if absent
 * @param shuffle whether each epoch takes the rows in a new order; true if absent
 */
public record TrainRequest(
        @Nullable String title,
        String expression,
        @Nullable Object inputs,
        Object parameters,
        @Nullable Map<String, CsvSource> datasets,
        @Nullable OptimizerSettings optimizer,
        Long steps,
        @Nullable Capture capture,
        @Nullable Boolean values,
        @Nullable Long randomSeed,
        @Nullable Integer batchSize,
        @Nullable List<String> batched,
        @Nullable Boolean shuffle) {
    /** An optimizer by name. What is absent has PyTorch's default. */
    public record OptimizerSettings(
            @Nullable String name,
            @Nullable Double learningRate,
            @Nullable Double momentum,
            @Nullable Boolean nesterov,
            @Nullable List<Double> betas,
            @Nullable Double epsilon,
            @Nullable Double weightDecay) {}

    /** Captures the {@code first} steps, each multiple of {@code every}, and the last step. */
    public record Capture(@Nullable Long first, @Nullable Long every) {}

    /** The same request with other tables, and with raw values on or off. */
    public TrainRequest with(Map<String, CsvSource> tables, boolean raw) {
        return new TrainRequest(
                title,
                expression,
                inputs,
                parameters,
                tables,
                optimizer,
                steps,
                capture,
                raw,
                randomSeed,
                batchSize,
                batched,
                shuffle);
    }
}
