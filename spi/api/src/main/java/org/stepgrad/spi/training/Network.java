package org.stepgrad.spi.training;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chain of dense layers that the engine found among a frame's operations. Every string but a title is a quantity's id.
 *
 * @param input what the first layer reads
 * @param rows the examples in the batch
 * @param examplesInColumns whether the input and the layers hold an example in each column, as in {@code W @ X}, and not in each row
 * @param logits whether the last layer's outputs go into a loss that takes logits
 * @param target what that loss compares them with, if it is a single operation
 */
public record Network(
        String input,
        int features,
        int rows,
        boolean examplesInColumns,
        List<Layer> layers,
        boolean logits,
        @Nullable String target) {
    /**
     * One layer.
     *
     * @param unitsInRows whether each row of the weights belongs to one unit, and not each column
     * @param sum the weighted sum, with the bias
     * @param activation the title of the function applied to the sum
     * @param output the activation's result, or else the sum
     * @param deadUnits for a ReLU, how many units give 0 for every example in the batch
     */
    public record Layer(
            int units,
            String weights,
            boolean unitsInRows,
            @Nullable String bias,
            String sum,
            @Nullable String activation,
            String output,
            @Nullable Integer deadUnits) {}
}
