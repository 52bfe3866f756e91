package org.stepgrad.gateway.assignment;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.tenant.ApiKey;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Exports and erases all that a tenant holds about one learner. */
@Singleton
public final class LearnerData {
    // The export is made in memory. A term's work is a thousandth of this.
    private static final long MOST_CHARACTERS = 8 << 20;

    /**
     * A learner's data.
     *
     * @param other what other parts of the gateway hold, by name
     */
    public record Export(
            String tenant,
            String learner,
            List<ExportedWork> assignments,
            List<ApiKey> keys,
            Map<String, Object> other) {}

    /** A learner's work on one assignment. */
    public record ExportedWork(
            String assignment,
            String title,
            @Nullable String course,
            Standing standing,
            Variant variant,
            @Nullable JsonNode draft,
            List<Attempt> attempts) {}

    /** How much an erasure found, which tells a misspelt id from a real one. */
    public record Erasure(int assignments, long attempts) {}

    private static final String OWN_ROWS =
            " WHERE learner = ? AND assignment IN (SELECT id FROM assignments WHERE tenant = ?)";

    private final Database database;
    private final List<LearnerRecords> others;

    public LearnerData(Database database, @All List<LearnerRecords> others) {
        this.database = database;
        this.others = others;
    }

    /** An administrator exports anyone's data. Everyone else exports their own, as far as their session reaches. */
    public Export export(Caller caller, @Nullable String named) {
        boolean administrator = caller.role().includes(Role.ADMINISTRATOR);
        String learner = Enrolments.learner(caller, named);
        String tenant = caller.tenant();
        if (!administrator && !learner.equals(caller.subject())) {
            throw new Refusal(Problem.FORBIDDEN, "Only an administrator can export another person's data.");
        }
        return database.read(handle -> {
            if (handle.select("SELECT COALESCE(SUM(" + Attempt.SIZE + "), 0) FROM attempts" + OWN_ROWS, learner, tenant)
                            .mapTo(long.class)
                            .one()
                    > MOST_CHARACTERS) {
                throw new Refusal(
                        Refusal.LIMIT_EXCEEDED,
                        "This learner's attempts take more than " + MOST_CHARACTERS
                                + " characters. Read them in pages, from each assignment's /attempts.");
            }
            List<ExportedWork> work = Enrolments.opened(handle, caller, learner).stream()
                    .map(assignment -> work(handle, assignment, learner, administrator))
                    .toList();
            Map<String, Object> other = new TreeMap<>();
            others.forEach(records -> other.put(records.name(), records.export(handle, tenant, learner)));
            return new Export(
                    tenant,
                    learner,
                    work,
                    handle.select(
                                    "SELECT * FROM api_keys WHERE learner = ? AND tenant = ? ORDER BY created_at",
                                    learner,
                                    tenant)
                            .mapTo(ApiKey.class)
                            .list(),
                    other);
        });
    }

    private static ExportedWork work(Handle handle, Assignment assignment, String learner, boolean administrator) {
        Standing standing = Enrolments.standing(handle, assignment, learner);
        boolean solutions = administrator || standing.seesSolutions(assignment);
        return new ExportedWork(
                assignment.id(),
                assignment.title(),
                assignment.course(),
                standing,
                Enrolments.variant(handle, assignment, learner),
                Enrolments.draft(handle, assignment, learner),
                handle.select(
                                "SELECT * FROM attempts WHERE assignment = ? AND learner = ? ORDER BY number",
                                assignment.id(),
                                learner)
                        .mapTo(Attempt.class)
                        .map(attempt -> attempt.showingSolutions(solutions))
                        .list());
    }

    /** Deletes the learner's variants, drafts, attempts, sessions and keys. */
    public Erasure erase(Caller administrator, @Nullable String named) {
        if (named == null) {
            throw Fields.invalid("learner", "is missing. Say whose data to erase, as in ?learner=ID");
        }
        String learner = Fields.name("learner", named);
        String tenant = administrator.tenant();
        Erasure erasure = database.write(handle -> {
            others.forEach(records -> records.erase(handle, tenant, learner));
            handle.execute("DELETE FROM sessions WHERE subject = ? AND tenant = ?", learner, tenant);
            handle.execute("DELETE FROM api_keys WHERE learner = ? AND tenant = ?", learner, tenant);
            long attempts = handle.select("SELECT COUNT(*) FROM attempts" + OWN_ROWS, learner, tenant)
                    .mapTo(long.class)
                    .one();
            return new Erasure(handle.execute("DELETE FROM enrolments" + OWN_ROWS, learner, tenant), attempts);
        });
        database.scrub();
        return erasure;
    }
}
