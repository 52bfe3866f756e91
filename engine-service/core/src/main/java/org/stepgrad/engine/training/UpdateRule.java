package org.stepgrad.engine.training;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** How a gradient changes a parameter: PyTorch's {@code SGD} and {@code Adam}, with their defaults. */
public sealed interface UpdateRule {
    /** One parameter's memory of its earlier gradients. */
    @FunctionalInterface
    interface State {
        /** The parameter's next value, in a new array, because frames keep the old one. */
        NdArray next(NdArray value, NdArray gradient);
    }

    String name();

    /** The settings that matter, by their names in a request. */
    Map<String, Double> settings();

    State start(int elements);

    static UpdateRule of(TrainRequest.@Nullable OptimizerSettings given) {
        TrainRequest.OptimizerSettings settings =
                given != null ? given : new TrainRequest.OptimizerSettings(null, null, null, null, null, null, null);
        String name = Objects.requireNonNullElse(settings.name(), "sgd").strip().toLowerCase(Locale.ROOT);
        double rate = Objects.requireNonNullElse(settings.learningRate(), 1e-3);
        double decay = Objects.requireNonNullElse(settings.weightDecay(), 0.0);
        double momentum = Objects.requireNonNullElse(settings.momentum(), name.equals("momentum") ? 0.9 : 0);
        boolean nesterov = Boolean.TRUE.equals(settings.nesterov());
        if (name.equals("adam")) {
            List<Double> betas = Objects.requireNonNullElse(settings.betas(), List.of(0.9, 0.999));
            require(momentum == 0 && !nesterov, "momentum and nesterov belong to sgd; adam takes betas");
            require(betas.size() == 2, "betas are two numbers, such as [0.9, 0.999]");
            return new Adam(
                    rate, betas.get(0), betas.get(1), Objects.requireNonNullElse(settings.epsilon(), 1e-8), decay);
        }
        require(
                name.equals("sgd") || name.equals("momentum"),
                "name is sgd, momentum or adam, not " + Refusal.quoted(name));
        require(settings.betas() == null && settings.epsilon() == null, "betas and epsilon belong to adam");
        return new Sgd(rate, momentum, nesterov, decay);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The optimizer's " + rule + ".");
        }
    }

    private static void requireSize(String setting, double value) {
        require(value >= 0 && Double.isFinite(value), setting + " must be a number from 0 up");
    }

    private static Map<String, Double> listed(double learningRate, Map<String, Double> others) {
        Map<String, Double> settings = new LinkedHashMap<>(Map.of("learningRate", learningRate));
        new TreeMap<>(others).forEach((name, value) -> {
            if (value != 0) {
                settings.put(name, value);
            }
        });
        return settings;
    }

    /** Gradient descent, with momentum if that is above 0. */
    record Sgd(double learningRate, double momentum, boolean nesterov, double weightDecay) implements UpdateRule {
        public Sgd {
            requireSize("learningRate", learningRate);
            requireSize("momentum", momentum);
            requireSize("weightDecay", weightDecay);
            require(!nesterov || momentum > 0, "nesterov needs a momentum above 0");
        }

        @Override
        public String name() {
            return nesterov ? "nesterov" : "sgd";
        }

        @Override
        public Map<String, Double> settings() {
            return listed(learningRate, Map.of("momentum", momentum, "weightDecay", weightDecay));
        }

        @Override
        public State start(int elements) {
            double[] velocity = new double[elements];
            return (value, gradient) -> {
                double[] next = new double[elements];
                for (int i = 0; i < next.length; i++) {
                    double slope = gradient.get(i) + weightDecay * value.get(i);
                    velocity[i] = momentum * velocity[i] + slope;
                    next[i] = value.get(i) - learningRate * (nesterov ? slope + momentum * velocity[i] : velocity[i]);
                }
                return new NdArray(value.shape(), next);
            };
        }
    }

    /** Adam, with its weight decay added to the gradient. */
    record Adam(double learningRate, double beta1, double beta2, double epsilon, double weightDecay)
            implements UpdateRule {
        public Adam {
            requireSize("learningRate", learningRate);
            requireSize("epsilon", epsilon);
            requireSize("weightDecay", weightDecay);
            require(beta1 >= 0 && beta1 < 1 && beta2 >= 0 && beta2 < 1, "betas must be at least 0 and below 1");
        }

        @Override
        public String name() {
            return "adam";
        }

        @Override
        public Map<String, Double> settings() {
            return listed(
                    learningRate,
                    Map.of("beta1", beta1, "beta2", beta2, "epsilon", epsilon, "weightDecay", weightDecay));
        }

        @Override
        public State start(int elements) {
            double[] mean = new double[elements];
            double[] meanSquare = new double[elements];
            double[] powers = {1, 1};
            return (value, gradient) -> {
                powers[0] *= beta1;
                powers[1] *= beta2;
                double stepSize = learningRate / (1 - powers[0]);
                double correction = Math.sqrt(1 - powers[1]);
                double[] next = new double[elements];
                for (int i = 0; i < next.length; i++) {
                    double slope = gradient.get(i) + weightDecay * value.get(i);
                    mean[i] = beta1 * mean[i] + (1 - beta1) * slope;
                    meanSquare[i] = beta2 * meanSquare[i] + (1 - beta2) * slope * slope;
                    next[i] = value.get(i) - stepSize * mean[i] / (Math.sqrt(meanSquare[i]) / correction + epsilon);
                }
                return new NdArray(value.shape(), next);
            };
        }
    }
}
