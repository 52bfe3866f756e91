package org.stepgrad.engine.loop;

import java.util.HashMap;
import java.util.Map;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.training.TrainRequest;
import org.stepgrad.engine.training.UpdateRule;
import org.stepgrad.spi.Refusal;

/** Updates a model's parameters from their gradients, by PyTorch's rules. It remembers what momentum and Adam need. */
public final class Optimizer {
    private record Slot(Model model, String parameter, Shape shape) {}

    private final UpdateRule rule;
    private final Map<Slot, UpdateRule.State> states = new HashMap<>();

    private Optimizer(UpdateRule rule) {
        this.rule = rule;
    }

    /** Plain gradient descent. */
    public static Optimizer sgd(double learningRate) {
        return sgd(learningRate, 0);
    }

    /** Gradient descent with momentum. */
    public static Optimizer sgd(double learningRate, double momentum) {
        return new Optimizer(new UpdateRule.Sgd(learningRate, momentum, false, 0));
    }

    /** Adam with PyTorch's defaults. */
    public static Optimizer adam(double learningRate) {
        return new Optimizer(
                UpdateRule.of(new TrainRequest.OptimizerSettings("adam", learningRate, null, null, null, null, null)));
    }

    /** Updates each parameter that has a gradient, and uses that gradient up. */
    public void step(Model model) {
        if (model.gradients().isEmpty()) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT, "No parameter has a gradient. Call backward() on a loss first.");
        }
        model.gradients()
                .forEach((name, gradient) -> model.update(
                        name,
                        value -> states.computeIfAbsent(
                                        new Slot(model, name, value.shape()), slot -> rule.start(value.size()))
                                .next(value, gradient.array())));
        model.gradients().clear();
    }
}
