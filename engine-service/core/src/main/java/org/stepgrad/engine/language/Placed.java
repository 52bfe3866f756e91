package org.stepgrad.engine.language;

/** Something that stands between two offsets of a {@link Source}. */
public interface Placed {
    int start();

    int end();

    /** A bare stretch of text. */
    record Place(int start, int end) implements Placed {}

    /** From the start of this to the end of something later. */
    default Placed through(Placed last) {
        return new Place(start(), Math.max(end(), last.end()));
    }
}
