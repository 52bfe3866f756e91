package org.stepgrad.gateway.assignment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.Exercise;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/**
 * An assignment as a teacher writes it.
 *
 * @param course if absent, the teacher's only course, or none for a teacher who reaches the whole tenant
 * @param dueAt a time with its offset
 */
public record AssignmentRequest(
        String title,
        Exercise exercise,
        @Nullable String course,
        @Nullable Integer maxAttempts,
        @Nullable String dueAt,
        Assignment.@Nullable Scoring scoring,
        Assignment.@Nullable Reveal reveal) {
    static AssignmentRequest of(Assignment stored) {
        return new AssignmentRequest(
                stored.title(),
                stored.exercise(),
                stored.course(),
                stored.maxAttempts(),
                Objects.toString(stored.dueAt(), null),
                stored.scoring(),
                stored.reveal());
    }

    /** This request with the fields of a JSON merge patch in place of its own. A null clears a field. */
    AssignmentRequest patched(JsonNode patch) {
        if (!(patch instanceof ObjectNode fields)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT, "Send an object of the fields to change, such as {\"maxAttempts\": 3}.");
        }
        ObjectNode merged = Json.read(Json.write(this), ObjectNode.class);
        try {
            return Json.read(Json.write(merged.setAll(fields)), AssignmentRequest.class);
        } catch (Refusal refusal) {
            // Its line and column are in the merged text, which the teacher never saw.
            throw new Refusal(refusal.code(), refusal.detail());
        }
    }

    Assignment checked(Caller teacher, String id, Instant createdAt) {
        if (maxAttempts != null && maxAttempts < 1) {
            throw Fields.invalid("maxAttempts", "must be at least 1. Leave it out for no limit");
        }
        return new Assignment(
                id,
                teacher.tenant(),
                courseFor(teacher),
                Fields.name("title", title),
                Fields.storable("exercise", exercise, Exercise.class),
                maxAttempts,
                Fields.time("dueAt", dueAt),
                requireNonNullElse(scoring, Assignment.Scoring.BEST),
                requireNonNullElse(reveal, Assignment.Reveal.AT_END),
                createdAt);
    }

    private @Nullable String courseFor(Caller teacher) {
        String named = Fields.optionalName("course", course);
        Set<String> own = teacher.courses();
        if (own == null || (named != null && own.contains(named))) {
            return named;
        }
        if (named == null && own.size() == 1) {
            return own.iterator().next();
        }
        throw new Refusal(
                named == null && !own.isEmpty() ? Refusal.INVALID_ARGUMENT : Problem.FORBIDDEN,
                own.isEmpty()
                        ? "You teach no course."
                        : "'course' must be one of your courses: " + String.join(", ", new TreeSet<>(own)) + ".");
    }
}
