package org.stepgrad.spi.document;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stepgrad.spi.Refusal;

/** One evaluation of a program, as the steps that a learner would write down. */
public final class Computation implements Document {
    /** The value of {@link #kind()}. */
    public static final String KIND = "computation";

    /** The version that this release writes. */
    public static final String VERSION = "1.0";

    private final String schemaVersion;
    private final Mode mode;
    private final String output;
    private final List<Quantity> quantities;
    private final List<Step> steps;
    private final List<Note> notes;
    private final Map<String, Integer> positions;

    /** For the engine and document readers. */
    public Computation(
            String schemaVersion,
            Mode mode,
            String output,
            List<Quantity> quantities,
            List<Step> steps,
            List<Note> notes) {
        this.schemaVersion = schemaVersion;
        this.mode = mode;
        this.output = output;
        this.quantities = List.copyOf(quantities);
        this.steps = List.copyOf(steps);
        this.notes = List.copyOf(notes);
        this.positions = new HashMap<>(2 * quantities.size());
        for (int i = 0; i < quantities.size(); i++) {
            positions.put(quantities.get(i).id(), i);
        }
    }

    @Override
    public String schemaVersion() {
        return schemaVersion;
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** Whether the steps go on after the output. */
    public Mode mode() {
        return mode;
    }

    /** The id of the quantity that the program yields. */
    public String output() {
        return output;
    }

    /** Inputs, then constants, then intermediates in execution order. */
    public List<Quantity> quantities() {
        return quantities;
    }

    /** Every step, in the order that it happened. */
    public List<Step> steps() {
        return steps;
    }

    /** Remarks for the reader. */
    public List<Note> notes() {
        return notes;
    }

    /** The position of a quantity in {@link #quantities()}, or -1 if none has this id. */
    public int indexOf(String id) {
        return positions.getOrDefault(id, -1);
    }

    /** The quantity that a step or a formula refers to. */
    public Quantity quantity(String id) {
        int index = indexOf(id);
        if (index < 0) {
            throw new Refusal(Refusal.INVALID_DOCUMENT, "The document has no quantity " + Refusal.quoted(id) + ".");
        }
        return quantities.get(index);
    }
}
