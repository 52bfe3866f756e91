package org.stepgrad.engine.exercise;

/** How an answer, or one cell of it, stands. */
public enum Verdict {
    CORRECT,
    /** Right, given the learner's own earlier answers. */
    FOLLOW_THROUGH,
    WRONG,
    UNANSWERED;

    public boolean earnsMark() {
        return this == CORRECT || this == FOLLOW_THROUGH;
    }
}
