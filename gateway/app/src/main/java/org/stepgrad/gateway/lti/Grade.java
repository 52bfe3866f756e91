package org.stepgrad.gateway.lti;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * One learner's score in the outbox. An LMS refuses a score whose timestamp is not later than its grade's, by the whole
 * second. So each score keeps one stamp through all its tries, and a late try can replace nothing newer.
 *
 * @param score from 0 to 1
 * @param problem why the last try failed
 * @param stamp this score's timestamp, a whole second
 * @param spentStamp the last second that the LMS may have on a score of ours
 * @param claimedUntil how long a gateway has it to itself
 * @param deliveredScore the last that the LMS confirmed
 */
public record Grade(
        String assignment,
        String learner,
        double score,
        State state,
        @Nullable String problem,
        Instant stamp,
        Instant spentStamp,
        Instant queuedAt,
        Instant dueAt,
        Instant claimedUntil,
        @Nullable Double deliveredScore) {
    private static final long SHORTEST_PAUSE_SECONDS = 2;
    private static final long LONGEST_PAUSE_SECONDS = 900;

    /** How far a delivery has come. */
    public enum State {
        PENDING,
        DELIVERED,
        /** The LMS will not take it, until someone removes the cause. */
        REFUSED,
        /** The LMS holds a later grade that is not ours. */
        CONFLICT
    }

    /**
     * How a try ended.
     *
     * @param restamp whether only our own earlier score is in the way
     * @param pause the least that the LMS asked for
     */
    record Outcome(State state, @Nullable String problem, boolean restamp, Duration pause) {
        static Outcome of(State state, @Nullable String problem) {
            return new Outcome(state, problem, false, Duration.ZERO);
        }
    }

    static Grade first(String assignment, String learner, double score, Instant now) {
        return new Grade(
                assignment,
                learner,
                score,
                State.PENDING,
                null,
                second(now),
                Instant.EPOCH,
                now,
                now,
                Instant.EPOCH,
                null);
    }

    /** After an attempt. An unchanged score is not sent again, or it would undo a teacher's edit. */
    Grade scored(double newScore, Instant now) {
        if (Double.compare(newScore, score) != 0) {
            return queued(newScore, nextStamp(spentStamp, now), now);
        }
        return state == State.REFUSED ? queued(score, stamp, now) : this;
    }

    /** At a teacher's wish. Only in a conflict does the score get a stamp that replaces the LMS's grade. */
    Grade retried(Instant now) {
        return queued(score, state == State.CONFLICT ? nextStamp(spentStamp, now) : stamp, now);
    }

    private Grade queued(double newScore, Instant newStamp, Instant now) {
        return new Grade(
                assignment,
                learner,
                newScore,
                State.PENDING,
                null,
                newStamp,
                spentStamp,
                now,
                later(newStamp, now),
                claimedUntil,
                deliveredScore);
    }

    /** After a try to send this row as it was then. */
    Grade settled(Grade sent, Outcome outcome, Instant now) {
        // An LMS may date a grade by its arrival.
        Instant spent = later(sent.stamp, second(now));
        Double delivered = outcome.state == State.DELIVERED ? Double.valueOf(sent.score) : deliveredScore;
        // A score that came during the try has had none of its own.
        boolean superseded = !stamp.equals(sent.stamp);
        Instant next = superseded ? nextStamp(spent, stamp) : outcome.restamp ? nextStamp(spent, now) : stamp;
        return new Grade(
                assignment,
                learner,
                score,
                superseded ? State.PENDING : outcome.state,
                superseded ? null : outcome.problem,
                next,
                spent,
                queuedAt,
                superseded ? next : now.plusSeconds(pauseSeconds(outcome, now)),
                Instant.EPOCH,
                delivered);
    }

    /** Half of the wait so far, unless the LMS asked for more. */
    private long pauseSeconds(Outcome outcome, Instant now) {
        long wanted = Math.max(
                outcome.pause.toSeconds(), Duration.between(queuedAt, now).toSeconds() / 2);
        return Math.max(SHORTEST_PAUSE_SECONDS, Math.min(wanted, LONGEST_PAUSE_SECONDS));
    }

    private static Instant nextStamp(Instant spent, Instant now) {
        return later(spent.plusSeconds(1), second(now));
    }

    private static Instant second(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
