package org.stepgrad.gateway.assignment;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.engine.exercise.VariantRequest;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The stored assignments. One that is beyond its caller's reach is reported as one that does not exist. */
@Singleton
public final class Assignments {
    private final Database database;
    private final EngineAccess engine;
    private final List<ScoreListener> listeners;

    public Assignments(Database database, EngineAccess engine, @All List<ScoreListener> listeners) {
        this.database = database;
        this.engine = engine;
        this.listeners = listeners;
    }

    /** The assignment that a request would set, not stored. This calls the engine, so keep it out of transactions. */
    public Assignment draft(Caller teacher, AssignmentRequest request) {
        if (teacher.assignment() != null) {
            throw new Refusal(Problem.FORBIDDEN, "This session is for one assignment, and cannot set another.");
        }
        Assignment assignment = request.checked(teacher, Tokens.id(), Fields.now());
        // An exercise that makes no variant is refused now, and not when the first learner opens it.
        engine.call(ExerciseCalls.VARIANT, VariantRequest.drawn(assignment.exercise(), 0));
        return assignment;
    }

    public Assignment create(Caller teacher, AssignmentRequest request) {
        return store(draft(teacher, request));
    }

    /** Stores a draft. Within a transaction, it joins that one. */
    public Assignment store(Assignment assignment) {
        database.write(
                handle -> handle.createUpdate("""
                        INSERT INTO assignments (id, tenant, course, title, exercise, max_attempts, due_at, scoring, reveal, created_at)
                        VALUES (:id, :tenant, :course, :title, :exercise, :maxAttempts, :dueAt, :scoring, :reveal, :createdAt)""").bindMethods(assignment).execute());
        return assignment;
    }

    public Assignment get(Caller caller, String id) {
        return database.read(handle -> get(handle, caller, id));
    }

    static Assignment get(Handle handle, Caller caller, String id) {
        return handle.select("SELECT * FROM assignments WHERE id = ?", id)
                .mapTo(Assignment.class)
                .findOne()
                .filter(found -> caller.reaches(found.tenant(), found.course(), found.id()))
                .orElseThrow(() -> new Refusal(
                        Problem.NOT_FOUND, "There is no assignment " + Refusal.quoted(id) + " that you can open."));
    }

    /** Those within the caller's reach, newest first. */
    public Page<Assignment> list(Caller caller, @Nullable String course, Page.Window window) {
        Set<String> courses = course == null
                ? caller.courses()
                : caller.courses() == null || caller.courses().contains(course) ? Set.of(course) : Set.of();
        if (courses != null && courses.isEmpty()) {
            return new Page<>(0, null, List.of());
        }
        String rows = "FROM assignments WHERE tenant = :tenant" + (courses == null ? "" : " AND course IN (<courses>)")
                + (caller.assignment() == null ? "" : " AND id = :id");
        Consumer<Query> arguments = query -> {
            query.bind("tenant", caller.tenant()).bind("id", caller.assignment());
            if (courses != null) {
                query.bindList("courses", courses);
            }
        };
        return database.read(handle ->
                window.read(handle, Assignment.class, "LENGTH(exercise)", rows, "created_at DESC, id", arguments));
    }

    /** Changes the fields that a merge patch names. The exercise stays, since learners' variants are drawn from it. */
    public Assignment change(Caller teacher, String id, JsonNode patch) {
        return database.write(handle -> {
            get(handle, teacher, id);
            handle.execute("UPDATE assignments SET title = title WHERE id = ?", id);
            Assignment before = get(handle, teacher, id);
            Assignment after = AssignmentRequest.of(before).patched(patch).checked(teacher, id, before.createdAt());
            if (!after.exercise().equals(before.exercise())) {
                throw new Refusal(
                        Problem.CONFLICT,
                        "An assignment's exercise cannot change, because learners keep their variants. Set a new assignment.");
            }
            handle.createUpdate("""
                            UPDATE assignments SET course = :course, title = :title, max_attempts = :maxAttempts, due_at = :dueAt,
                                scoring = :scoring, reveal = :reveal WHERE id = :id""").bindMethods(after).execute();
            if (after.scoring() != before.scoring()) {
                rescore(handle, after);
            }
            return after;
        });
    }

    private void rescore(Handle handle, Assignment assignment) {
        // This waits for the attempts under way, which were scored by the old rule.
        handle.execute("UPDATE enrolments SET attempts = attempts WHERE assignment = ?", assignment.id());
        handle.select(
                        "SELECT " + Enrolment.COLUMNS
                                + " FROM enrolments WHERE assignment = ? AND best_score <> last_score",
                        assignment.id())
                .mapTo(Enrolment.class)
                .list()
                .forEach(enrolment -> announce(handle, assignment, enrolment));
    }

    void announce(Handle transaction, Assignment assignment, Enrolment enrolment) {
        double score = requireNonNull(enrolment.standing(assignment).score());
        listeners.forEach(listener -> listener.scored(transaction, assignment, enrolment.learner(), score));
    }

    /** Deletes an assignment with its variants and attempts. */
    public void delete(Caller teacher, String id) {
        database.write(handle -> handle.execute(
                "DELETE FROM assignments WHERE id = ?", get(handle, teacher, id).id()));
    }
}
