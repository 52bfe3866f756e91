package org.stepgrad.gateway.lti;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.assignment.Assignment;
import org.stepgrad.gateway.assignment.LearnerRecords;
import org.stepgrad.gateway.assignment.ScoreListener;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The scores that are on their way to an LMS. Each is written with its attempt, and sent by one gateway at a time. */
@Singleton
final class Outbox implements ScoreListener, LearnerRecords {
    private static final String DUE = """
            FROM lti_grades g JOIN lti_links l ON l.assignment = g.assignment
            WHERE g.state = 'PENDING' AND g.due_at <= :now AND g.claimed_until <= :now
              AND l.active = 1 AND l.line_item IS NOT NULL""";

    /** A score that this gateway has claimed, with where it goes. */
    record Parcel(Grade grade, String lineItem, String userId) {}

    private record Address(String assignment, String learner, String lineItem, String course) {}

    private final Database database;

    Outbox(Database database) {
        this.database = database;
    }

    /** A score is kept even while its link has no column, since a teacher may add one later. */
    @Override
    public void scored(Handle transaction, Assignment assignment, String learner, double score) {
        if (!learner.startsWith("lti:")
                || transaction
                        .select("SELECT course FROM lti_links WHERE assignment = ?", assignment.id())
                        .mapTo(String.class)
                        .findOne()
                        .flatMap(course -> Launch.userId(course, learner))
                        .isEmpty()) {
            return;
        }
        Instant now = Instant.now();
        save(
                transaction,
                locked(transaction, assignment.id(), learner)
                        .map(grade -> grade.scored(score, now))
                        .orElseGet(() -> Grade.first(assignment.id(), learner, score, now)));
    }

    /** Sends every score again, to a new column. A try at the old one that is under way no longer counts. */
    static void refill(Handle transaction, String assignment) {
        Instant now = Instant.now();
        transaction.execute(
                "UPDATE lti_grades SET state = 'PENDING', problem = NULL, delivered_score = NULL, queued_at = ?, due_at = stamp, claimed_until = 0 WHERE assignment = ?",
                now,
                assignment);
    }

    /** The registrations that have a score to send now. */
    List<String> waiting() {
        return database.read(handle -> handle.createQuery("SELECT DISTINCT l.registration " + DUE)
                .bind("now", Instant.now())
                .mapTo(String.class)
                .list());
    }

    /** The score that has waited longest, if no other gateway takes it first. */
    Optional<Parcel> claim(String registration, Duration lease) {
        while (true) {
            Instant now = Instant.now();
            Optional<Address> next =
                    database.read(handle -> handle.createQuery("SELECT g.assignment, g.learner, l.line_item, l.course "
                                    + DUE + " AND l.registration = :registration ORDER BY g.due_at LIMIT 1")
                            .bind("now", now)
                            .bind("registration", registration)
                            .map((row, context) ->
                                    new Address(row.getString(1), row.getString(2), row.getString(3), row.getString(4)))
                            .findOne());
            Optional<Parcel> claimed = next.flatMap(address -> claim(address, now, lease));
            if (next.isEmpty() || claimed.isPresent()) {
                return claimed;
            }
        }
    }

    private Optional<Parcel> claim(Address address, Instant now, Duration lease) {
        return database.write(handle -> {
            int rows = handle.execute(
                    """
                    UPDATE lti_grades SET claimed_until = ?, spent_stamp = stamp
                    WHERE assignment = ? AND learner = ? AND state = 'PENDING' AND due_at <= ? AND claimed_until <= ?
                      AND EXISTS (SELECT 1 FROM lti_links l WHERE l.assignment = lti_grades.assignment AND l.active = 1 AND l.line_item = ?)""", now.plus(lease), address.assignment, address.learner, now, now, address.lineItem);
            // Read again, since an attempt may have changed the score in between.
            return rows == 0
                    ? Optional.empty()
                    : find(handle, address.assignment, address.learner)
                            .map(grade -> new Parcel(
                                    grade,
                                    address.lineItem,
                                    Launch.userId(address.course, address.learner)
                                            .orElseThrow()));
        });
    }

    /** Records how a try ended, unless its claim has passed to another. */
    void settle(Grade sent, Grade.Outcome outcome) {
        database.write(handle -> locked(handle, sent.assignment(), sent.learner())
                .filter(grade -> grade.claimedUntil().equals(sent.claimedUntil()))
                .map(grade -> save(handle, grade.settled(sent, outcome, Instant.now()))));
    }

    /** Sends one learner's score now or, without a learner, each one that waits or was refused. */
    void retry(String assignment, @Nullable String learner) {
        database.write(handle -> {
            Instant now = Instant.now();
            if (learner == null) {
                return handle.execute(
                        "UPDATE lti_grades SET state = 'PENDING', problem = NULL, queued_at = ?, due_at = stamp WHERE assignment = ? AND state IN ('PENDING', 'REFUSED')",
                        now,
                        assignment);
            }
            return save(
                    handle,
                    locked(handle, assignment, learner)
                            .orElseThrow(() -> new Refusal(
                                    Problem.NOT_FOUND,
                                    "The learner " + Refusal.quoted(learner) + " has no score to deliver."))
                            .retried(now));
        });
    }

    private static Optional<Grade> locked(Handle transaction, String assignment, String learner) {
        transaction.execute(
                "UPDATE lti_grades SET score = score WHERE assignment = ? AND learner = ?", assignment, learner);
        return find(transaction, assignment, learner);
    }

    private static Optional<Grade> find(Handle handle, String assignment, String learner) {
        return handle.select("SELECT * FROM lti_grades WHERE assignment = ? AND learner = ?", assignment, learner)
                .mapTo(Grade.class)
                .findOne();
    }

    private static int save(Handle transaction, Grade grade) {
        return transaction.createUpdate("""
                        INSERT INTO lti_grades (assignment, learner, score, state, problem, stamp, spent_stamp, queued_at, due_at, claimed_until, delivered_score)
                        VALUES (:assignment, :learner, :score, :state, :problem, :stamp, :spentStamp, :queuedAt, :dueAt, :claimedUntil, :deliveredScore)
                        ON CONFLICT (assignment, learner) DO UPDATE SET score = :score, state = :state, problem = :problem, stamp = :stamp,
                            spent_stamp = :spentStamp, queued_at = :queuedAt, due_at = :dueAt, claimed_until = :claimedUntil, delivered_score = :deliveredScore""").bindMethods(grade).execute();
    }

    @Override
    public String name() {
        return "ltiGrades";
    }

    @Override
    public Object export(Handle handle, String tenant, String learner) {
        return handle.select(
                        "SELECT * " + Deliveries.ROWS
                                + " WHERE learner = ? AND assignment IN (SELECT id FROM assignments WHERE tenant = ?) ORDER BY assignment",
                        learner,
                        tenant)
                .mapTo(Deliveries.Delivery.class)
                .list();
    }

    @Override
    public void erase(Handle transaction, String tenant, String learner) {
        // The rows go with the learner's enrolments.
    }
}
