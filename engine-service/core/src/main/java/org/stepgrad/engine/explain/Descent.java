package org.stepgrad.engine.explain;

import java.util.List;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.document.Step;

/** One step of gradient descent: each differentiated input after it, and the output there. */
public final class Descent {
    private Descent() {}

    /** {@code W − η W̄}, with the input as the only operand and its gradient as the incoming adjoint. */
    public static Term rule(Node input, double learningRate) {
        return input.asOperand(0).minus(Term.number(learningRate).named("eta").times(new Term.Incoming(input.shape())));
    }

    static void record(Graph graph, List<Node> inputs, double learningRate, Recorder recorder) {
        Evaluation after = new Evaluation(graph);

        for (Node input : inputs) {
            Term update = rule(input, learningRate);
            Frame frame = new Frame(new NdArray[] {input.given()}, null, recorder.adjoint(input));
            Formulas formulas = new Formulas(List.of(input.id()), input.id(), frame, recorder::isTaken);
            after.set(input, update.evaluate(frame));
            recorder.add(
                    new Step.Update("Update", input.id(), formulas.of(update), formulas.parts(), after.value(input)));
        }
        recorder.add(new Step.UpdatedOutput("New output", graph.output().id(), after.forward()));
    }
}
