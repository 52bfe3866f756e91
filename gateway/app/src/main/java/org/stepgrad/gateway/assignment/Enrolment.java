package org.stepgrad.gateway.assignment;

import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The counts of a learner's row in an assignment. */
public record Enrolment(
        String learner,
        @Nullable String name,
        long variantSeed,
        int attempts,
        @Nullable Double bestScore,
        @Nullable Double lastScore,
        @Nullable Instant submittedAt,
        int extraAttempts,
        @Nullable Instant extendedTo) {
    static final String COLUMNS =
            "learner, name, variant_seed, attempts, best_score, last_score, submitted_at, extra_attempts, extended_to";

    static Optional<Enrolment> find(Handle handle, Assignment assignment, String learner) {
        return handle.select(
                        "SELECT " + COLUMNS + " FROM enrolments WHERE assignment = ? AND learner = ?",
                        assignment.id(),
                        learner)
                .mapTo(Enrolment.class)
                .findOne();
    }

    Standing standing(Assignment assignment) {
        Integer most = assignment.maxAttempts();
        Instant due = assignment.dueAt();
        return new Standing(
                learner,
                name,
                assignment.scoring() == Assignment.Scoring.BEST ? bestScore : lastScore,
                attempts,
                most == null ? null : Math.max(0, (long) most + extraAttempts - attempts),
                due != null && extendedTo != null && extendedTo.isAfter(due) ? extendedTo : due,
                submittedAt,
                extraAttempts,
                extendedTo);
    }
}
