package org.stepgrad.harness.lms;

import static org.stepgrad.harness.lms.Wire.require;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The platform's token service and its grade columns. A test can make it fail, lose a reply, or edit a grade. */
public final class Gradebook {
    /** The scope for posting scores. */
    public static final String SCORE = Wire.SPEC + "lti-ags/scope/score";

    /** The scope for reading results. */
    public static final String RESULT = Wire.SPEC + "lti-ags/scope/result.readonly";

    private record Cell(String column, String user) {}

    private record Mark(double fraction, long second) {}

    private final Map<Cell, Mark> marks = new HashMap<>();
    private final Map<String, String> tokens = new ConcurrentHashMap<>();
    private final List<JsonNode> received = new CopyOnWriteArrayList<>();
    private final Set<String> teachers = ConcurrentHashMap.newKeySet();

    /** A status with which each score is turned away, or 0. */
    public volatile int failure;

    /** Whether a score is recorded and then answered with 502, as by a proxy that gave up. */
    public volatile boolean losesReplies;

    /** Whether a late score gets Canvas's 400, and not Moodle's 409. */
    public volatile boolean speaksAsCanvas;

    /** Whether a grade is dated by its arrival, and not by its timestamp. */
    public volatile boolean datesByArrival;

    /** The scopes that the administrator allows. */
    public volatile Set<String> scopes = Set.of(SCORE, RESULT);

    /** Runs as each score arrives, before it is judged. */
    public volatile Runnable onScore = () -> {};

    Gradebook() {}

    /** A grade from 0 to 1, or null. */
    public synchronized @Nullable Double grade(String column, String user) {
        Mark mark = marks.get(new Cell(column, user));
        return mark == null ? null : mark.fraction;
    }

    /** Sets a grade as a teacher does. */
    public synchronized void edit(String column, String user, double fraction) {
        marks.put(new Cell(column, user), new Mark(fraction, Instant.now().getEpochSecond()));
    }

    /** Every score that came with a valid token, in order, whatever became of it. */
    public List<JsonNode> received() {
        return List.copyOf(received);
    }

    public int tokensIssued() {
        return tokens.size();
    }

    public void revokeTokens() {
        tokens.replaceAll((token, scope) -> "");
    }

    /** A score for this user is refused. */
    public void teaches(String user) {
        teachers.add(user);
    }

    Wire.Reply token(Wire.Request request, Tool tool, String tokenUrl) {
        require(request.header().apply("Content-Type").equals("application/x-www-form-urlencoded"), "Content-Type");
        require(request.field("grant_type").equals("client_credentials"), "grant_type");
        require(
                request.field("client_assertion_type").equals("urn:ietf:params:oauth:client-assertion-type:jwt-bearer"),
                "client_assertion_type");
        require(
                tool.verified(request.field("client_assertion"), tokenUrl, "jti")
                        .path("sub")
                        .asText()
                        .equals(tool.clientId()),
                "sub");
        if (!scopes.containsAll(List.of(request.field("scope").split(" ")))) {
            return new Wire.Reply(400, "text/html", "{\"error\": \"invalid_scope\"}");
        }
        String token = UUID.randomUUID().toString();
        tokens.put(token, request.field("scope"));
        // Moodle labels this JSON as HTML.
        return new Wire.Reply(
                200,
                "text/html",
                Wire.Reply.json(Map.of("access_token", token, "token_type", "Bearer", "expires_in", 3600))
                        .body());
    }

    Wire.Reply score(Wire.Request request, String column) {
        if (!allows(request, SCORE)) {
            return new Wire.Reply(401, "text/plain", "");
        }
        require(request.header().apply("Content-Type").equals("application/vnd.ims.lis.v1.score+json"), "Content-Type");
        JsonNode score = Wire.json(request.body());
        require(
                score.path("scoreGiven").isNumber()
                        && score.path("scoreMaximum").asDouble() > 0,
                "a score without points would erase the grade");
        require(
                score.path("activityProgress").asText().equals("Completed")
                        && score.path("gradingProgress").asText().equals("FullyGraded"),
                "this progress would erase the grade");
        require(
                !score.path("https://canvas.instructure.com/lti/submission")
                        .path("new_submission")
                        .asBoolean(true),
                "this would use up an attempt");
        require(
                score.path("userId").isTextual()
                        && score.path("timestamp").asText().matches(".*:\\d\\d\\.\\d+(Z|[+-].*)"),
                "userId or timestamp");
        Instant stamp = OffsetDateTime.parse(score.path("timestamp").asText()).toInstant();
        require(!stamp.isAfter(Instant.now()), "a timestamp in the future would block the teacher's own edits");
        received.add(score);
        onScore.run();
        if (failure != 0 || teachers.contains(score.path("userId").asText())) {
            return new Wire.Reply(
                    failure != 0 ? failure : 422, "text/plain", failure != 0 ? "" : "User is not a student");
        }
        return record(
                new Cell(column, score.path("userId").asText()),
                score.path("scoreGiven").asDouble() / score.path("scoreMaximum").asDouble(),
                stamp.getEpochSecond());
    }

    private synchronized Wire.Reply record(Cell cell, double fraction, long second) {
        Mark before = marks.get(cell);
        if (before != null && before.second >= second) {
            return speaksAsCanvas
                    ? new Wire.Reply(
                            400,
                            "application/json",
                            "{\"errors\": {\"message\": \"Provided timestamp is before last updated timestamp\"}}")
                    : new Wire.Reply(409, "text/plain", "");
        }
        marks.put(cell, new Mark(fraction, datesByArrival ? Instant.now().getEpochSecond() : second));
        return new Wire.Reply(losesReplies ? 502 : 200, "text/plain", "");
    }

    Wire.Reply results(Wire.Request request, String column) {
        if (!allows(request, RESULT)) {
            return new Wire.Reply(401, "text/plain", "");
        }
        require(request.header().apply("Accept").equals("application/vnd.ims.lis.v2.resultcontainer+json"), "Accept");
        Double grade = grade(column, request.field("user_id"));
        return Wire.Reply.json(
                grade == null
                        ? List.of()
                        : List.of(Map.of(
                                "userId", request.field("user_id"), "resultScore", 20 * grade, "resultMaximum", 20)));
    }

    private boolean allows(Wire.Request request, String scope) {
        require(request.field("type_id").equals("7"), "the line item's query is lost");
        return tokens.getOrDefault(request.header().apply("Authorization").replaceFirst("^Bearer ", ""), "")
                .contains(scope);
    }
}
