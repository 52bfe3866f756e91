package org.stepgrad.gateway.lti;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.lti.Grade.Outcome;
import org.stepgrad.gateway.lti.Grade.State;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Posts one score to an LMS, and judges the reply. */
@Singleton
final class Gradebooks {
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    // Moodle keeps five decimals of a grade, whose maximum may be as low as 1.
    private static final double SAME_GRADE = 2e-5;

    private final PlatformClient client;
    private final AccessTokens tokens;

    Gradebooks(PlatformClient client, AccessTokens tokens) {
        this.client = client;
        this.tokens = tokens;
    }

    Outcome send(Registration registration, Outbox.Parcel parcel) {
        try {
            PlatformClient.Reply reply = tokens.call(
                    registration,
                    Names.SCORE_SCOPE,
                    token -> client.post(
                            "The LMS's gradebook",
                            Forms.extended(parcel.lineItem(), "/scores", Map.of()),
                            token,
                            "application/vnd.ims.lis.v1.score+json",
                            score(parcel)));
            if (reply.succeeded()) {
                return Outcome.of(State.DELIVERED, null);
            }
            // The first is Moodle's way to say that it has a later grade, and the second Canvas's.
            if (reply.status == 409
                    || (reply.status == 400 && reply.text().contains("before last updated timestamp"))) {
                return compare(registration, parcel);
            }
            return isPassing(reply) ? later(reply) : Outcome.of(State.REFUSED, reply.summary() + advice(reply.status));
        } catch (Refusal refusal) {
            return Outcome.of(
                    refusal.code().equals(Problem.UNAVAILABLE) ? State.PENDING : State.REFUSED, refusal.detail());
        }
    }

    /** Any other progress, or a missing score, would erase the LMS's grade. */
    private static byte[] score(Outbox.Parcel parcel) {
        return Json.write(Map.of(
                "userId",
                parcel.userId(),
                "scoreGiven",
                Math.round(parcel.grade().score() * 1e7) / 1e5,
                "scoreMaximum",
                100,
                "activityProgress",
                "Completed",
                "gradingProgress",
                "FullyGraded",
                "timestamp",
                TIMESTAMP.format(parcel.grade().stamp()),
                // Otherwise each delivery uses one of the attempts that Canvas allows.
                Names.CANVAS + "submission",
                Map.of("new_submission", false)));
    }

    /** The later grade may be this very score, whose reply was lost, or our last one by the LMS's clock, or a teacher's. */
    private Outcome compare(Registration registration, Outbox.Parcel parcel) {
        Outcome unknown = Outcome.of(State.CONFLICT, "The LMS has a later grade, and does not let Stepgrad read it.");
        PlatformClient.Reply reply;
        try {
            reply = tokens.call(
                    registration,
                    Names.RESULT_SCOPE,
                    token -> client.get(
                            "The LMS's gradebook",
                            Forms.extended(parcel.lineItem(), "/results", Map.of("user_id", parcel.userId())),
                            token,
                            "application/vnd.ims.lis.v2.resultcontainer+json"));
        } catch (Refusal refusal) {
            return refusal.code().equals(Problem.UNAVAILABLE) ? Outcome.of(State.PENDING, refusal.detail()) : unknown;
        }
        if (!reply.succeeded()) {
            return isPassing(reply) ? later(reply) : unknown;
        }
        OptionalDouble held = reply.json()
                .valueStream()
                .filter(result ->
                        result.path("userId").asText().equals(parcel.userId()) && result.hasNonNull("resultScore"))
                .mapToDouble(result -> result.path("resultScore").asDouble()
                        / result.path("resultMaximum").asDouble(1))
                .findFirst();
        if (held.isPresent() && isSame(held.getAsDouble(), parcel.grade().score())) {
            return Outcome.of(State.DELIVERED, null);
        }
        if (held.isEmpty() || isSame(held.getAsDouble(), parcel.grade().deliveredScore())) {
            return new Outcome(
                    State.PENDING, "The LMS dates its last change later than this score.", true, Duration.ZERO);
        }
        return Outcome.of(
                State.CONFLICT,
                String.format(
                        Locale.ROOT,
                        "The LMS has a later grade of %.1f%%, which was left as it is.",
                        100 * held.getAsDouble()));
    }

    private static boolean isSame(double held, @Nullable Double ours) {
        return ours != null && Math.abs(held - ours) < SAME_GRADE;
    }

    /** A redirect is how a maintenance page answers. Canvas throttles with a 403. */
    private static boolean isPassing(PlatformClient.Reply reply) {
        return reply.status / 100 != 4
                || reply.status == 408
                || reply.status == 429
                || (reply.status == 403 && reply.text().contains("Rate Limit Exceeded"));
    }

    private static Outcome later(PlatformClient.Reply reply) {
        return new Outcome(State.PENDING, reply.summary(), false, reply.retryAfter);
    }

    private static String advice(int status) {
        return switch (status) {
            case 400, 422 ->
                " It takes grades only for students of the course, and Canvas only once the assignment is published.";
            case 401, 403 -> " The tool may have lost its permission to send grades.";
            case 404 -> " The grade column may have been deleted.";
            default -> "";
        };
    }
}
