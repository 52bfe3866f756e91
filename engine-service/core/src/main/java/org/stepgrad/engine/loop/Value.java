package org.stepgrad.engine.loop;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.training.Program;
import org.stepgrad.engine.training.Recording;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.training.Observation;

/** A quantity that a program computed, with everything that it was computed from. Its numbers never change. */
public final class Value {
    private final Model model;
    private final Program program;
    private final Evaluation evaluation;
    private final Set<Node> overwritten = new HashSet<>();
    private @Nullable NdArray @Nullable [] adjoints;

    Value(Model model, Program program, Evaluation evaluation) {
        this.model = model;
        this.program = program;
        this.evaluation = evaluation;
    }

    /** The elements. */
    public Tensor tensor() {
        return evaluation.value(program.graph().output());
    }

    /** The only element. */
    public double item() {
        program.requireLoss();
        return tensor().get(0);
    }

    /** A quantity that the program names on its way to this one, such as a hidden layer or one term of a loss. */
    public Value get(String name) {
        Node node = program.graph().find(name);
        if (node == null || !node.isComputed()) {
            throw new Refusal(Refusal.UNKNOWN_NAME, "The program computes no " + Refusal.quoted(name) + ".");
        }
        if (node.equals(program.graph().output())) {
            return this;
        }
        Program part = program.rootedAt(node);
        Evaluation own = new Evaluation(part.graph());
        part.graph().inputs().forEach(input -> own.set(input, evaluation.value(input)));
        own.forward();
        return new Value(model, part, own);
    }

    /** Differentiates this one-element value. The gradient of each parameter that it reaches is replaced, not added to. */
    public void backward() {
        program.requireLoss();
        NdArray seed = NdArray.filled(program.graph().output().shape(), 1);
        @Nullable NdArray[] found = evaluation.backward(program.plan(), seed, Evaluation.UNOBSERVED);
        for (Node parameter : program.parameters()) {
            // The gradient at a value that the model has left behind is of no use to an optimizer.
            if (model.holds(parameter.id(), evaluation.value(parameter))) {
                Model.Gradient earlier = model.gradients()
                        .put(
                                parameter.id(),
                                new Model.Gradient(Objects.requireNonNull(found[parameter.index()]), this));
                if (earlier != null) {
                    earlier.source().overwritten.add(earlier.source().program.input(parameter.id()));
                }
            }
        }
        overwritten.clear();
        adjoints = found;
    }

    void captureInto(Recording recording, long step) {
        recording.capture(step, program, new Recording.Observed() {
            @Override
            public NdArray value(Node node) {
                return evaluation.value(node);
            }

            @Override
            public @Nullable NdArray adjoint(Node node) {
                return adjoints == null || overwritten.contains(node) ? null : adjoints[node.index()];
            }

            @Override
            public String whyNoAdjoint(Node node) {
                return adjoints == null
                        ? Observation.NO_BACKWARD_PASS
                        : overwritten.contains(node) ? Observation.OVERWRITTEN : Observation.NO_GRADIENT;
            }
        });
    }

    Model model() {
        return model;
    }
}
