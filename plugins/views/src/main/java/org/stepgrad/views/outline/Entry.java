package org.stepgrad.views.outline;

import java.util.List;

/**
 * A heading and the lines under it. Entries come in reading order, and their levels nest them.
 *
 * @param heading empty for an adjoint that needed no accumulation
 * @param steps the indexes of the document's steps that this entry shows; no step is in two entries
 */
public record Entry(Kind kind, Caption heading, List<Integer> steps, List<Line> lines) {
    /** How deep a heading is. */
    public enum Level {
        /** A part of the trace, such as the forward pass. */
        SECTION,
        /** A step of a section. */
        STEP,
        /** A piece of the step before it. */
        DETAIL
    }

    /** What an entry is about. */
    public enum Kind {
        /** The bare heading of a section. */
        SECTION(Level.SECTION),
        /** The inputs, and the notes on the whole computation. */
        INPUTS(Level.STEP),
        /** One operation of the forward pass. */
        FORWARD(Level.STEP),
        /** The output boundary. */
        OUTPUT(Level.SECTION),
        /** The start of the backward pass. */
        SEED(Level.STEP),
        /** An operation's incoming adjoint. It has no step of its own, and its contributions follow it. */
        INCOMING(Level.STEP),
        /** One backward step. */
        CONTRIBUTION(Level.DETAIL),
        /** A sum of contributions, and the adjoint that it gives. */
        ACCUMULATION(Level.DETAIL),
        /** An adjoint that is its one contribution. */
        ADJOINT(Level.DETAIL),
        /** The inputs' adjoints once more. */
        GRADIENTS(Level.SECTION),
        /** One path of the chain rule, or the sum of all. */
        PATH(Level.STEP),
        /** A gradient beside central differences. */
        CHECK(Level.STEP),
        /** An input after gradient descent, or the output that follows from them. */
        UPDATE(Level.STEP),
        /** A step from a later version of the document. */
        UNKNOWN(Level.STEP);

        private final Level level;

        Kind(Level level) {
            this.level = level;
        }
    }

    static Entry section(String title) {
        return new Entry(Kind.SECTION, Caption.of(title), List.of(), List.of());
    }

    /** How deep the heading is. */
    public Level level() {
        return kind.level;
    }
}
