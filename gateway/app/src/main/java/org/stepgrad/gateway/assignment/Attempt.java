package org.stepgrad.gateway.assignment;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.Grading;

/**
 * One stored submission. In JSON, the grading's fields stand beside the others.
 *
 * @param number counts a learner's attempts at an assignment from 1
 */
public record Attempt(
        String learner,
        int number,
        @JsonSerialize(using = ToStringSerializer.class) Instant submittedAt,
        @Nullable String idempotencyKey,
        JsonNode answers,
        @JsonUnwrapped Grading grading) {
    static final String SIZE = "LENGTH(answers) + LENGTH(grading)";

    Attempt showingSolutions(boolean shown) {
        return shown
                ? this
                : new Attempt(learner, number, submittedAt, idempotencyKey, answers, grading.withoutSolutions());
    }
}
