package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.stepgrad.gateway.assignment.AssignmentRequest;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/**
 * What a teacher adds to a course.
 *
 * @param content for an exercise, an assignment without its title and course; for the lesson and an explanation, a
 *     request to /explain; for a training report, a request to /train
 */
public record Item(String id, Kind kind, String title, JsonNode content) {
    /** What an item can be. Only an exercise is graded. */
    public enum Kind {
        EXERCISE,
        LESSON,
        EXPLANATION,
        TRAINING
    }

    <T> T contentAs(Class<T> type) {
        return read(content, type);
    }

    /**
     * The exercise as an assignment.
     *
     * @param dated whether it keeps its due date
     */
    AssignmentRequest assignment(String title, boolean dated) {
        if (!(content.deepCopy() instanceof ObjectNode fields)) {
            throw Fields.invalid("content", "takes an object");
        }
        fields.put("title", title).remove(dated ? List.of("course") : List.of("course", "dueAt"));
        return read(fields, AssignmentRequest.class);
    }

    private static <T> T read(JsonNode json, Class<T> type) {
        try {
            return Json.read(Json.write(json), type);
        } catch (Refusal refusal) {
            // Its line and column are in a text that the teacher never saw.
            throw new Refusal(refusal.code(), refusal.detail());
        }
    }
}
