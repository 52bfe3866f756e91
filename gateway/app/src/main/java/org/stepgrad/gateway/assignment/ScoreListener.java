package org.stepgrad.gateway.assignment;

import org.jdbi.v3.core.Handle;

/** Hears of each score that counts. Every bean of this type is told. */
public interface ScoreListener {
    /**
     * Called after each attempt, and for each learner when the assignment's scoring changes. It runs in that
     * transaction, with the learner's enrolment locked: what it writes is stored with the attempt, or neither is.
     *
     * @param score the best or the last, from 0 to 1
     */
    void scored(Handle transaction, Assignment assignment, String learner, double score);
}
