package org.stepgrad.engine.tensor;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One item between the brackets of {@code x[…]}. */
public sealed interface Subscript {

    /** One position, which drops its axis. */
    record At(int index) implements Subscript {}

    /** A slice. */
    record Range(
            @Nullable Integer from,
            @Nullable Integer to,
            @Nullable Integer step) implements Subscript {
        public static final Subscript ALL = new Range(null, null, null);
    }

    /** A tensor of positions, whose values arrive at evaluation. */
    record Lookup(Shape shape) implements Subscript {}

    /** What takes no axis of its own. */
    enum Filler implements Subscript {
        /** {@code None}. */
        NEW_AXIS,
        /** {@code ...}. */
        ELLIPSIS
    }

    /** As Python writes it; a lookup has no text of its own. */
    default String text() {
        if (this instanceof Range range) {
            return Objects.toString(range.from(), "") + ":" + Objects.toString(range.to(), "")
                    + (range.step() == null ? "" : ":" + range.step());
        }
        return this instanceof At at ? Integer.toString(at.index()) : this == Filler.NEW_AXIS ? "None" : "...";
    }
}
