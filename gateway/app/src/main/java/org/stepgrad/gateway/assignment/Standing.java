package org.stepgrad.gateway.assignment;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/**
 * Where a learner stands in an assignment.
 *
 * @param score the one that counts, once there is an attempt
 * @param attemptsLeft absent if there is no limit
 * @param dueAt for this learner: the later of the assignment's and {@code extendedTo}
 * @param submittedAt when the last attempt was stored
 */
public record Standing(
        String learner,
        @Nullable String name,
        @Nullable Double score,
        int attempts,
        @Nullable Long attemptsLeft,

        @JsonSerialize(using = ToStringSerializer.class) @Nullable
        Instant dueAt,

        @JsonSerialize(using = ToStringSerializer.class) @Nullable
        Instant submittedAt,

        int extraAttempts,

        @JsonSerialize(using = ToStringSerializer.class) @Nullable
        Instant extendedTo) {

    /** Why no attempt that arrives at this time is taken, if none is. */
    Optional<Refusal> closure(Instant time) {
        if (dueAt != null && time.isAfter(dueAt)) {
            return Optional.of(new Refusal("past_due", "This assignment was due at " + dueAt + "."));
        }
        if (attemptsLeft != null && attemptsLeft == 0) {
            return Optional.of(new Refusal(
                    "no_attempts_left",
                    attempts == 1
                            ? "The one attempt has been used."
                            : "All " + attempts + " attempts have been used."));
        }
        return Optional.empty();
    }

    boolean seesSolutions(Assignment assignment) {
        return switch (assignment.reveal()) {
            case ALWAYS -> true;
            case AT_END -> closure(Instant.now()).isPresent();
            case NEVER -> false;
        };
    }
}
