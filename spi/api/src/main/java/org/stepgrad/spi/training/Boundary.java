package org.stepgrad.spi.training;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/**
 * What a model of two features predicts over the plane.
 *
 * @param input the id of the features
 * @param target the id of what the loss compares the prediction with
 * @param extent the grid's first and last value of the first feature, then those of the second
 * @param outputs the predictions, of shape (second feature, first feature, output); of several outputs the largest wins
 * @param threshold for one output and two classes, the value halfway between them
 * @param points the batch, of shape (rows, 2)
 * @param targets of shape (rows,): each point's class, or for one output the value wanted
 */
public record Boundary(
        String input,
        String target,
        List<Double> extent,
        Tensor outputs,
        @Nullable Double threshold,
        Tensor points,
        Tensor targets) {}
