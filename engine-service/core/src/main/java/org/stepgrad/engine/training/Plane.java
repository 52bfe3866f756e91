package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.training.Boundary;

/** Runs a model of two features over a grid, by compiling its program again for a longer batch. */
final class Plane {
    private static final int MOST_OUTPUTS = 10;
    private static final int MOST_POINTS = 2048;
    private static final long MOST_WORK = 20_000_000;
    private static final long MOST_ELEMENTS = 1_000_000;

    /** The two operands of a program's one loss. */
    private record Compared(Node prediction, Node target) {
        static @Nullable Compared in(Program program) {
            List<Node> losses = program.graph().operations().stream()
                    .filter(Program::isLoss)
                    .toList();
            if (losses.size() != 1) {
                return null;
            }
            List<Node> both = losses.get(0).operands();
            int trained = program.isTrained(both.get(0)) ? 0 : 1;
            return program.isTrained(both.get(1 - trained))
                    ? null
                    : new Compared(both.get(trained), both.get(1 - trained));
        }
    }

    private final Program program;
    private final Compared compared;
    private final Node features;
    private final Program longer;
    private final int rows;
    private final int outputs;
    private @Nullable Grid grid;

    private Plane(Program program, Compared compared, Node features, Program longer) {
        this.program = program;
        this.compared = compared;
        this.features = features;
        this.longer = longer;
        this.rows = features.shape().length(0);
        this.outputs = (int) compared.prediction.shape().size() / rows;
    }

    /** Null unless the loss compares a target with a prediction that is made from one input of two columns. */
    static @Nullable Plane of(Program program) {
        Compared compared = Compared.in(program);
        if (compared == null || compared.prediction.shape().isScalar()) {
            return null;
        }
        int rows = compared.prediction.shape().length(0);
        long outputs = compared.prediction.shape().size() / rows;
        long targets = compared.target.shape().size();
        List<Node> candidates = program.rootedAt(compared.prediction).reachable().stream()
                .filter(node -> node.role() == Quantity.Role.INPUT && !program.isParameter(node))
                .filter(node -> node.shape().equals(Shape.of(rows, 2)))
                .toList();
        if (candidates.size() != 1
                || rows > MOST_POINTS
                || outputs > MOST_OUTPUTS
                || (targets != rows && targets != rows * outputs)) {
            return null;
        }
        Program longer = lengthened(program, rows);
        return longer == null || longer.graph().output().shape().size() != (rows + Grid.POINTS) * outputs
                ? null
                : new Plane(program, compared, candidates.get(0), longer);
    }

    private static @Nullable Program lengthened(Program program, int rows) {
        Map<String, Given> replaced = new HashMap<>();
        for (String name : program.givenNames()) {
            Node input = program.input(name);
            if (!program.isParameter(input)
                    && !input.shape().isScalar()
                    && input.shape().length(0) == rows) {
                replaced.put(name, Program.placeholder(input.shape().with(0, rows + Grid.POINTS)));
            }
        }
        try {
            Program longer = program.with(replaced);
            Compared compared = Compared.in(longer);
            return compared == null
                            || longer.graph().forwardCost().work() > MOST_WORK
                            || longer.elements() > MOST_ELEMENTS
                    ? null
                    : longer.rootedAt(compared.prediction);
        } catch (Refusal needsItsOwnBatch) {
            return null;
        }
    }

    /** How many numbers a boundary adds to a frame. */
    int elements() {
        return Grid.POINTS * outputs + 3 * rows;
    }

    /**
     * The boundary at one step. Null if the model mixes its rows, as batch normalisation does: the batch goes first in the
     * longer one, and must come out as it did alone.
     *
     * @param whole gives all the rows of an input, of which a frame may hold a minibatch
     */
    @Nullable
    Boundary at(Function<Node, String> ids, Function<Node, NdArray> values, Function<Node, NdArray> whole) {
        NdArray points = values.apply(features);
        if (grid == null || !grid.covers(whole.apply(features))) {
            grid = new Grid(whole.apply(features));
        }
        Evaluation evaluation = new Evaluation(longer.graph());
        for (String name : program.givenNames()) {
            if (longer.input(name).shape().equals(program.input(name).shape())) {
                evaluation.set(longer.input(name), values.apply(program.input(name)));
            }
        }
        evaluation.set(longer.input(features.id()), grid.after(points));
        double[] predicted;
        try {
            predicted = evaluation.forward().elements();
        } catch (Refusal outsideItsDomain) {
            return null;
        }
        NdArray alone = values.apply(compared.prediction);
        boolean rowByRow = IntStream.range(0, alone.size())
                .allMatch(i -> Math.abs(predicted[i] - alone.get(i)) <= 1e-9 * Math.abs(alone.get(i)) + 1e-12);
        if (!rowByRow || !grid.hasArea()) {
            return null;
        }
        double[] wanted = Arrays.stream(whole.apply(compared.target).elements())
                .distinct()
                .limit(3)
                .toArray();
        return new Boundary(
                ids.apply(features),
                ids.apply(compared.target),
                grid.extent(),
                new NdArray(
                        Shape.of(Grid.SIDE, Grid.SIDE, outputs),
                        Arrays.copyOfRange(predicted, alone.size(), predicted.length)),
                outputs == 1 && wanted.length == 2 ? (wanted[0] + wanted[1]) / 2 : null,
                points,
                targets(values.apply(compared.target)));
    }

    /** One number for each row: a row of probabilities stands for its likeliest class. */
    private NdArray targets(NdArray target) {
        if (target.size() == rows) {
            return target.reshaped(Shape.of(rows));
        }
        return Lanes.along(Shape.of(rows, outputs), 1)
                .reduce(
                        target.reshaped(Shape.of(rows, outputs)),
                        (elements, from, to) -> IntStream.range(from, to)
                                        .reduce(from, (best, i) -> elements[i] > elements[best] ? i : best)
                                - from,
                        Shape.of(rows));
    }
}
