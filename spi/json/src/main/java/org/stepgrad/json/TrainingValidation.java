package org.stepgrad.json;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.training.Boundary;
import org.stepgrad.spi.training.Network;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Statistics;
import org.stepgrad.spi.training.Training;

/** Checks what the schema cannot: that steps increase, references resolve and shapes agree. */
final class TrainingValidation {
    private static final int MOST_AXES = 32;

    private final Snapshot frame;
    private final boolean values;
    private final PrintBudget budget;
    private final Map<String, Observation> quantities;

    private TrainingValidation(Snapshot frame, boolean values, PrintBudget budget) {
        this.frame = frame;
        this.values = values;
        this.budget = budget;
        this.quantities = frame.byId();
    }

    static void check(Training document, PrintBudget budget) {
        long previous = -1;
        for (Snapshot frame : document.frames()) {
            if (frame.step() <= previous || frame.step() > Training.LAST_STEP) {
                throw new Refusal(
                        Refusal.INVALID_DOCUMENT,
                        "The frames' steps must increase from 0 up to " + Training.LAST_STEP + ", and step "
                                + frame.step() + " does not.");
            }
            previous = frame.step();
            new TrainingValidation(frame, document.values(), budget).check();
        }
        // Views print these keys, and only values are checked for control characters as they are read.
        if (document.run() != null
                && !document.run().settings().keySet().stream().allMatch(key -> key.matches("\\w+"))) {
            throw new Refusal(Refusal.INVALID_DOCUMENT, "The name of an optimizer's setting must be one word.");
        }
        Training.Batches batches =
                document.run() == null ? null : document.run().batches();
        if (document.droppedCaptures() < 0 || (batches != null && batches.perEpoch() < 1)) {
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "droppedCaptures cannot be negative, and an epoch has at least one batch.");
        }
    }

    private void check() {
        require(quantities.size() == frame.quantities().size(), "two quantities share an id");
        Set<String> known = new HashSet<>();
        for (Observation quantity : frame.quantities()) {
            checkQuantity(quantity);
            if (quantity.role() != Observation.Role.INTERMEDIATE) {
                known.add(quantity.id());
            }
        }
        for (Snapshot.Operation operation : frame.operations()) {
            String result = Refusal.quoted(quantity(operation.result()).id());
            Set<String> operands = new HashSet<>(operation.operands());
            require(known.containsAll(operands), result + " is computed from a quantity that has no value yet");
            require(known.add(operation.result()), result + " is computed though it has a value");
            budget.spend(
                    operation.formula(),
                    leaf -> require(
                            leaf instanceof Formula.Literal
                                    || (leaf instanceof Formula.Value value && operands.contains(value.quantity())),
                            "the formula of " + result + " uses something other than its operands"));
        }
        require(known.size() == quantities.size(), "an intermediate quantity has no operation");
        require(size(frame.output()) == 1, "the loss has more than one element");
        if (frame.network() != null) {
            checkNetwork(frame.network());
        }
        if (frame.boundary() != null) {
            checkBoundary(frame.boundary());
        }
    }

    private void checkQuantity(Observation quantity) {
        String id = Refusal.quoted(quantity.id());
        require(!quantity.id().isEmpty(), "a quantity has an empty id");
        require(
                quantity.shape().size() <= MOST_AXES
                        && quantity.shape().stream().allMatch(length -> length > 0),
                id + " has an empty axis, or more than " + MOST_AXES + " axes");
        checkArray(
                "the value of " + id, quantity, quantity.valueStatistics(), quantity.value(), quantity.valueOmitted());
        checkArray(
                "the adjoint of " + id,
                quantity,
                quantity.adjointStatistics(),
                quantity.adjoint(),
                quantity.adjointOmitted());
    }

    private void checkArray(
            String what,
            Observation quantity,
            @Nullable Statistics statistics,
            @Nullable Tensor array,
            @Nullable String omitted) {
        double size = quantity.shape().stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
        require(statistics == null || statistics.count() == size, "the count of " + what + " does not fit its shape");
        require((array == null) != (omitted == null), what + " must either be present or say why it is omitted");
        if (array != null) {
            require(values, what + " is present though values is false");
            require(statistics != null, what + " has no statistics");
            require(array.shapeText().equals(quantity.shapeText()), what + " does not have the stated shape");
        }
    }

    private void checkNetwork(Network network) {
        long rows = network.rows();
        long width = network.features();
        require(
                rows > 0 && !network.layers().isEmpty() && size(network.input()) == rows * width,
                "the network has no layer, or does not fit its input");
        for (Network.Layer layer : network.layers()) {
            require(
                    size(layer.weights()) == width * layer.units()
                            && size(layer.sum()) == rows * layer.units()
                            && size(layer.output()) == rows * layer.units()
                            && (layer.bias() == null || size(layer.bias()) == layer.units()),
                    "the layer " + Refusal.quoted(layer.output()) + " does not fit its quantities' shapes");
            width = layer.units();
        }
        if (network.target() != null) {
            quantity(network.target());
        }
    }

    private void checkBoundary(Boundary boundary) {
        Tensor outputs = boundary.outputs();
        Tensor points = boundary.points();
        List<Double> extent = boundary.extent();
        quantity(boundary.input());
        quantity(boundary.target());
        require(values, "there is a boundary though values is false");
        require(
                outputs.rank() == 3
                        && Math.min(outputs.length(0), outputs.length(1)) > 1
                        && points.rank() == 2
                        && points.length(1) == 2
                        && boundary.targets().size() == points.length(0),
                "the boundary's arrays do not fit each other");
        require(
                extent.size() == 4
                        && extent.stream().allMatch(Double::isFinite)
                        && extent.get(0) < extent.get(1)
                        && extent.get(2) < extent.get(3),
                "the boundary's extent is not two ranges");
    }

    private int size(String id) {
        return quantity(id).valueStatistics().count();
    }

    private Observation quantity(String id) {
        Observation quantity = quantities.get(id);
        if (quantity == null) {
            throw invalid("there is no quantity " + Refusal.quoted(id));
        }
        return quantity;
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw invalid(otherwise);
        }
    }

    private Refusal invalid(String fault) {
        return new Refusal(Refusal.INVALID_DOCUMENT, "In the frame of step " + frame.step() + ", " + fault + ".");
    }
}
