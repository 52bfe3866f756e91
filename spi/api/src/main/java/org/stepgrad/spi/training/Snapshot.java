package org.stepgrad.spi.training;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Formula;

/**
 * One frame: the graph behind a loss at one step. Its ids mean nothing in another frame, whose graph may differ.
 *
 * @param step in the engine's loop, how many updates the parameters have had
 * @param output the id of the loss
 * @param operations in execution order
 * @param network present if the operations form a chain of dense layers
 * @param boundary present for a model of two features, if values are recorded
 */
public record Snapshot(
        long step,
        double loss,
        String output,
        List<Operation> operations,
        List<Observation> quantities,
        @Nullable Network network,
        @Nullable Boundary boundary) {
    /** How one quantity was computed from others. */
    public record Operation(String title, String result, List<String> operands, Formula formula) {}

    /** Keeps unmodifiable copies. */
    public Snapshot {
        operations = List.copyOf(operations);
        quantities = List.copyOf(quantities);
    }

    /** The quantities by id, in their order. */
    public Map<String, Observation> byId() {
        Map<String, Observation> byId = new LinkedHashMap<>();
        quantities.forEach(quantity -> byId.put(quantity.id(), quantity));
        return byId;
    }

    /** The quantities that training changes. */
    public List<Observation> parameters() {
        return quantities.stream()
                .filter(quantity -> quantity.role() == Observation.Role.PARAMETER)
                .toList();
    }
}
