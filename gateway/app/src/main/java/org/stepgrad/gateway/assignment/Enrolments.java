package org.stepgrad.gateway.assignment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.engine.exercise.VariantRequest;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.storage.Columns;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Each learner's variant of an assignment, which is drawn once, and their unsubmitted answers and extension. */
@Singleton
public final class Enrolments {
    private static final SecureRandom SEEDS = new SecureRandom();

    /**
     * All that a learner's page shows.
     *
     * @param open whether an attempt would be taken now
     * @param draft the answers last saved or submitted
     */
    public record Work(
            Variant variant,
            Standing standing,
            boolean open,
            @Nullable JsonNode draft,
            @Nullable Attempt lastAttempt) {}

    /** Answers to keep for later. */
    public record Draft(@Nullable String learner, JsonNode answers) {}

    /** More attempts or more time for one learner, in place of any earlier extension. */
    public record Extension(
            String learner,
            @Nullable Integer extraAttempts,
            @Nullable String dueAt) {}

    private final Database database;
    private final EngineAccess engine;
    private final Assignments assignments;

    public Enrolments(Database database, EngineAccess engine, Assignments assignments) {
        this.database = database;
        this.engine = engine;
        this.assignments = assignments;
    }

    /** The learner whom a request is about. A teacher may name any; a learner only themselves. */
    public static String learner(Caller caller, @Nullable String named) {
        String learner = named == null ? caller.subject() : Fields.name("learner", named);
        if (!caller.role().includes(Role.TEACHER) && !learner.equals(caller.subject())) {
            throw new Refusal(Problem.FORBIDDEN, "A learner can only reach their own work. Leave 'learner' out.");
        }
        return learner;
    }

    /** The same, for a request that stores work. An LMS that forgets the field must not pool its learners under its key. */
    static String author(Caller caller, @Nullable String named) {
        if (named == null && caller.apiKey() != null && caller.role().includes(Role.TEACHER)) {
            throw Fields.invalid("learner", "is missing. A teacher's key must say whose work this is");
        }
        return learner(caller, named);
    }

    public Work work(Caller caller, String id, @Nullable String named) {
        Assignment assignment = assignments.get(caller, id);
        String learner = author(caller, named);
        Standing standing = enrol(caller, assignment, learner).standing(assignment);
        return database.read(handle -> new Work(
                variant(handle, assignment, learner),
                standing,
                standing.closure(Instant.now()).isEmpty(),
                draft(handle, assignment, learner),
                handle.select(
                                "SELECT * FROM attempts WHERE assignment = ? AND learner = ? AND number = ?",
                                id,
                                learner,
                                standing.attempts())
                        .mapTo(Attempt.class)
                        .findOne()
                        .map(attempt -> attempt.showingSolutions(standing.seesSolutions(assignment)))
                        .orElse(null)));
    }

    /** The caller's own standing in each assignment that they have opened, by its id. It draws no variant. */
    public Map<String, Standing> standings(Caller caller) {
        return database.read(handle -> opened(handle, caller, caller.subject()).stream()
                .collect(Collectors.toMap(
                        Assignment::id, assignment -> standing(handle, assignment, caller.subject()))));
    }

    /** The assignments within the caller's reach in which a learner has a variant, oldest first. */
    static List<Assignment> opened(Handle handle, Caller caller, String learner) {
        return handle.select("""
                        SELECT a.* FROM assignments a JOIN enrolments e ON e.assignment = a.id
                        WHERE e.learner = ? AND a.tenant = ? ORDER BY a.created_at, a.id""", learner, caller.tenant())
                .mapTo(Assignment.class)
                .filter(found -> caller.reaches(found.tenant(), found.course(), found.id()))
                .list();
    }

    static Standing standing(Handle handle, Assignment assignment, String learner) {
        return Enrolment.find(handle, assignment, learner)
                .orElseThrow(Enrolments::erased)
                .standing(assignment);
    }

    public void saveDraft(Caller caller, String id, Draft draft) {
        Assignment assignment = assignments.get(caller, id);
        String learner = author(caller, draft.learner());
        JsonNode answers = answers(draft.answers());
        enrol(caller, assignment, learner);
        database.write(handle -> handle.execute(
                "UPDATE enrolments SET draft = ? WHERE assignment = ? AND learner = ?", answers, id, learner));
    }

    public Standing extend(Caller teacher, String id, Extension extension) {
        Assignment assignment = assignments.get(teacher, id);
        String learner = learner(teacher, extension.learner());
        int extra = requireNonNullElse(extension.extraAttempts(), 0);
        if (extra < 0) {
            throw Fields.invalid("extraAttempts", "cannot be negative");
        }
        Instant due = Fields.time("dueAt", extension.dueAt());
        if (due != null && (assignment.dueAt() == null || due.isBefore(assignment.dueAt()))) {
            throw Fields.invalid(
                    "dueAt",
                    assignment.dueAt() == null
                            ? "extends nothing: the assignment has no due date"
                            : "is before the assignment's own, " + assignment.dueAt());
        }
        enrol(teacher, assignment, learner);
        return database.write(handle -> {
            handle.createUpdate(
                            "UPDATE enrolments SET extra_attempts = ?, extended_to = ? WHERE assignment = ? AND learner = ?")
                    .bind(0, extra)
                    .bindByType(1, due, Instant.class)
                    .bind(2, id)
                    .bind(3, learner)
                    .execute();
            return standing(handle, assignment, learner);
        });
    }

    /** The learner's row, made with a new variant if there is none. Of two gateways that draw at once, the first wins. */
    Enrolment enrol(Caller caller, Assignment assignment, String learner) {
        String name = learner.equals(caller.subject()) ? caller.name() : null;
        Optional<Enrolment> known = database.read(handle -> Enrolment.find(handle, assignment, learner));
        if (known.isPresent() && (name == null || name.equals(known.get().name()))) {
            return known.get();
        }
        // Within what JavaScript holds exactly.
        long seed = SEEDS.nextLong(1L << 48);
        Variant variant = engine.call(ExerciseCalls.VARIANT, VariantRequest.drawn(assignment.exercise(), seed));
        return database.write(handle -> {
            handle.createUpdate("""
                            INSERT INTO enrolments (assignment, learner, name, variant_seed, variant)
                            SELECT id, :learner, :name, :seed, :variant FROM assignments WHERE id = :id
                            ON CONFLICT (assignment, learner) DO UPDATE SET name = COALESCE(excluded.name, enrolments.name)""")
                    .bind("id", assignment.id())
                    .bind("learner", learner)
                    .bind("name", name)
                    .bind("seed", seed)
                    .bind("variant", variant)
                    .execute();
            return Enrolment.find(handle, assignment, learner).orElseThrow(Enrolments::erased);
        });
    }

    static Variant variant(Handle handle, Assignment assignment, String learner) {
        return handle.select(
                        "SELECT variant FROM enrolments WHERE assignment = ? AND learner = ?", assignment.id(), learner)
                .map(Columns.json(Variant.class))
                .findOne()
                .orElseThrow(Enrolments::erased);
    }

    static @Nullable JsonNode draft(Handle handle, Assignment assignment, String learner) {
        return handle.select(
                        "SELECT draft FROM enrolments WHERE assignment = ? AND learner = ?", assignment.id(), learner)
                .mapTo(JsonNode.class)
                .findOne()
                .orElse(null);
    }

    static JsonNode answers(JsonNode given) {
        if (!given.isObject()) {
            throw Fields.invalid("answers", "takes an object of answers by question id, such as {\"adjoint:x\": 24}");
        }
        return Fields.storable("answers", given, JsonNode.class);
    }

    static Refusal erased() {
        return new Refusal(Problem.CONFLICT, "The assignment, or this learner's work on it, was deleted just now.");
    }
}
