package org.stepgrad.gateway.assignment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.engine.exercise.GradeRequest;
import org.stepgrad.engine.exercise.Grading;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.engine.exercise.Verdict;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Takes, grades and stores submissions. However many gateways take them, a learner's are counted one at a time. */
@Singleton
public final class Attempts {
    /**
     * A learner's answers.
     *
     * @param learner whom a teacher submits for
     */
    public record Submission(@Nullable String learner, JsonNode answers) {}

    /**
     * A stored attempt, and where it leaves its learner.
     *
     * @param repeated whether an earlier request with the same idempotency key stored it
     */
    public record Receipt(@JsonUnwrapped Attempt attempt, Standing standing, boolean repeated) {}

    private final Database database;
    private final EngineAccess engine;
    private final Assignments assignments;
    private final Enrolments enrolments;

    public Attempts(Database database, EngineAccess engine, Assignments assignments, Enrolments enrolments) {
        this.database = database;
        this.engine = engine;
        this.assignments = assignments;
        this.enrolments = enrolments;
    }

    /** A submission on its way to the database. */
    private record Pending(String learner, @Nullable String key, JsonNode answers, Instant arrival) {}

    /**
     * Grades and stores an attempt, or finds the one that was stored with this key.
     *
     * @param arrival when the request came, which is what the due date is held against: waiting in a queue makes nobody late
     */
    public Receipt submit(
            Caller caller, String id, Submission submission, @Nullable String idempotencyKey, Instant arrival) {
        Assignment assignment = assignments.get(caller, id);
        Pending pending = new Pending(
                Enrolments.author(caller, submission.learner()),
                Fields.optionalName("Idempotency-Key", idempotencyKey),
                Enrolments.answers(submission.answers()),
                arrival);
        Enrolment enrolment = enrolments.enrol(caller, assignment, pending.learner);
        Variant variant = database.read(handle -> Enrolments.variant(handle, assignment, pending.learner));
        // Grading comes before the transaction, so that it holds no lock, and answers that cannot be read use no
        // attempt.
        Grading grading = engine.call(
                ExerciseCalls.GRADE,
                GradeRequest.given(
                        assignment.exercise(),
                        Json.read(Json.write(variant.inputs()), Object.class),
                        Json.read(Json.write(pending.answers), Object.class)));
        return database.write(handle -> {
            if (handle.execute(
                            "UPDATE enrolments SET attempts = attempts WHERE assignment = ? AND learner = ? AND variant_seed = ?",
                            id,
                            pending.learner,
                            enrolment.variantSeed())
                    == 0) {
                throw Enrolments.erased();
            }
            return record(handle, Assignments.get(handle, caller, id), pending, grading);
        });
    }

    private Receipt record(Handle handle, Assignment assignment, Pending pending, Grading grading) {
        Enrolment before = Enrolment.find(handle, assignment, pending.learner).orElseThrow();
        Optional<Attempt> earlier = Optional.ofNullable(pending.key)
                .flatMap(key -> handle.select(
                                "SELECT * FROM attempts WHERE assignment = ? AND learner = ? AND idempotency_key = ?",
                                assignment.id(),
                                pending.learner,
                                key)
                        .mapTo(Attempt.class)
                        .findOne());
        if (earlier.isPresent()) {
            if (!earlier.get().answers().equals(pending.answers)) {
                throw new Refusal(
                        Problem.CONFLICT,
                        "This Idempotency-Key was used for attempt "
                                + earlier.get().number()
                                + ", which has other answers. Give each attempt a key of its own.");
            }
            return receipt(assignment, earlier.get(), before, true);
        }
        before.standing(assignment).closure(pending.arrival).ifPresent(closed -> {
            throw closed;
        });
        // A learner's attempts stay in order of time, even if the gateways' clocks differ.
        Instant time = before.submittedAt() != null && before.submittedAt().isAfter(pending.arrival)
                ? before.submittedAt()
                : pending.arrival;
        Attempt attempt =
                new Attempt(pending.learner, before.attempts() + 1, time, pending.key, pending.answers, grading);
        insert(handle, assignment, attempt, Math.max(grading.score(), requireNonNullElse(before.bestScore(), 0.0)));
        Enrolment after = Enrolment.find(handle, assignment, pending.learner).orElseThrow();
        assignments.announce(handle, assignment, after);
        return receipt(assignment, attempt, after, false);
    }

    private static void insert(Handle handle, Assignment assignment, Attempt attempt, double best) {
        for (String statement : List.of("""
                        INSERT INTO attempts (assignment, learner, number, idempotency_key, answers, grading, score, submitted_at)
                        VALUES (:id, :learner, :number, :idempotencyKey, :answers, :grading, :grading.score, :submittedAt)""", """
                        UPDATE enrolments SET attempts = :number, best_score = :best, last_score = :grading.score,
                            submitted_at = :submittedAt, draft = :answers
                        WHERE assignment = :id AND learner = :learner""")) {
            handle.createUpdate(statement)
                    .bindMethods(attempt)
                    .bind("id", assignment.id())
                    .bind("best", best)
                    .execute();
        }
        PreparedBatch mistakes = handle.prepareBatch(
                "INSERT INTO mistakes (assignment, learner, number, question, mistake) VALUES (:assignment, :learner, :number, :result.id, :result.mistake)");
        attempt.grading().results().stream()
                .filter(result -> result.verdict() == Verdict.WRONG)
                .forEach(result -> mistakes.bind("assignment", assignment.id())
                        .bindMethods(attempt)
                        .bindMethods("result", result)
                        .add());
        mistakes.execute();
    }

    private static Receipt receipt(Assignment assignment, Attempt attempt, Enrolment enrolment, boolean repeated) {
        Standing standing = enrolment.standing(assignment);
        return new Receipt(attempt.showingSolutions(standing.seesSolutions(assignment)), standing, repeated);
    }

    /** Oldest first. A teacher gets everyone's, or one learner's, with the solutions; a learner gets their own. */
    public Page<Attempt> list(Caller caller, String id, @Nullable String named, Page.Window window) {
        Assignment assignment = assignments.get(caller, id);
        boolean teacher = caller.role().includes(Role.TEACHER);
        String learner = teacher && named == null ? null : Enrolments.learner(caller, named);
        return database.read(handle -> {
            boolean solutions = teacher
                    || Enrolment.find(handle, assignment, caller.subject())
                            .filter(own -> own.standing(assignment).seesSolutions(assignment))
                            .isPresent();
            return window.read(
                            handle,
                            Attempt.class,
                            Attempt.SIZE,
                            "FROM attempts WHERE assignment = :id" + (learner == null ? "" : " AND learner = :learner"),
                            "submitted_at, learner, number",
                            query -> query.bind("id", id).bind("learner", learner))
                    .map(attempt -> attempt.showingSolutions(solutions));
        });
    }
}
