package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Page;

/**
 * Where an assignment's grades stand.
 *
 * @param column whether the LMS has given the activity a grade column; scores wait until it does
 * @param counts of the whole class, by state
 * @param grades those that need attention first
 */
public record Deliveries(boolean column, Map<String, Integer> counts, Page<Delivery> grades) {
    static final String ROWS =
            "FROM (SELECT g.*, e.name FROM lti_grades g JOIN enrolments e USING (assignment, learner)) AS deliveries";

    /**
     * One learner's grade.
     *
     * @param score from 0 to 1
     * @param problem why the last try failed
     * @param dueAt when a pending one is tried next
     * @param deliveredScore the last that the LMS confirmed
     */
    public record Delivery(
            String assignment,
            String learner,
            @Nullable String name,
            double score,
            Grade.State state,
            @Nullable String problem,
            @JsonSerialize(using = ToStringSerializer.class) Instant dueAt,
            @Nullable Double deliveredScore) {}

    static Deliveries of(Handle handle, String assignment, Page.Window window) {
        boolean column = handle.select(
                                "SELECT COUNT(*) FROM lti_links WHERE assignment = ? AND active = 1 AND line_item IS NOT NULL",
                                assignment)
                        .mapTo(int.class)
                        .one()
                > 0;
        Map<String, Integer> counts = new TreeMap<>();
        handle.select("SELECT LOWER(state), COUNT(*) FROM lti_grades WHERE assignment = ? GROUP BY state", assignment)
                .map((row, context) -> Map.entry(row.getString(1), row.getInt(2)))
                .forEach(count -> counts.put(count.getKey(), count.getValue()));
        return new Deliveries(
                column,
                counts,
                window.read(
                        handle,
                        Delivery.class,
                        "1",
                        ROWS + " WHERE assignment = :id",
                        "CASE state WHEN 'DELIVERED' THEN 2 WHEN 'PENDING' THEN 1 ELSE 0 END, COALESCE(name, learner), learner",
                        query -> query.bind("id", assignment)));
    }
}
