package org.stepgrad.gateway.assignment;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.Exercise;

/**
 * An exercise that a teacher has set, with its rules.
 *
 * @param maxAttempts for each learner; no limit if absent
 */
public record Assignment(
        String id,
        String tenant,
        @Nullable String course,
        String title,
        Exercise exercise,
        @Nullable Integer maxAttempts,

        @JsonSerialize(using = ToStringSerializer.class) @Nullable
        Instant dueAt,

        Scoring scoring,
        Reveal reveal,
        @JsonSerialize(using = ToStringSerializer.class) Instant createdAt) {
    /** Which attempt's score counts. */
    public enum Scoring {
        BEST,
        LAST
    }

    /** When a learner sees the right answers. Verdicts and feedback are always shown. */
    public enum Reveal {
        /** Once the learner can make no further attempt. */
        AT_END,
        ALWAYS,
        NEVER
    }
}
