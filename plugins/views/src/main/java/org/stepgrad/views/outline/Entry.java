package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A heading and the lines under it. Entries come in reading order, and their levels nest them. */
public final class Entry {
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

    private final Kind kind;
    private final Caption heading;
    private final List<Line> lines = new ArrayList<>(4);
    private int firstStep;
    private int stepCount;

    Entry(Kind kind, Caption heading) {
        this.kind = kind;
        this.heading = heading;
    }

    /** Records which of the document's steps it shows. */
    Entry showing(int first, int count) {
        firstStep = first;
        stepCount = count;
        return this;
    }

    /** Adds an empty line, for the caller to fill. */
    Line line(Caption label) {
        Line line = new Line(label);
        lines.add(line);
        return line;
    }

    /** What it is about. */
    public Kind kind() {
        return kind;
    }

    /** How deep the heading is. */
    public Level level() {
        return kind.level;
    }

    /** Empty for an adjoint that needed no accumulation. */
    public Caption heading() {
        return heading;
    }

    /** The indexes of the document's steps that this entry shows; no step is in two entries. */
    public List<Integer> steps() {
        return IntStream.range(firstStep, firstStep + stepCount).boxed().toList();
    }

    /** In reading order. */
    public List<Line> lines() {
        return lines;
    }
}
