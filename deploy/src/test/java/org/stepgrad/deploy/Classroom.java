package org.stepgrad.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stepgrad.harness.Server;
import org.stepgrad.json.Json;

/** Learners who submit at once, and send a submission again until some gateway answers it. */
final class Classroom {
    static final int LIMIT = 2;

    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final String[] credentials;
    private final String path;
    /** The attempt number that each "learner key" was acknowledged with. */
    private final Map<String, Integer> acknowledged = new ConcurrentHashMap<>();

    private final AtomicInteger interrupted = new AtomicInteger();

    /** Sets an assignment with an attempt limit. */
    Classroom(Server server, String key) {
        credentials = new String[] {"Authorization", "Bearer " + key};
        path = "/api/v1/assignments/"
                + json(server.post("/api/v1/assignments", """
                {"title": "Exam", "maxAttempts": %d,
                 "exercise": {"expression": "out = x*y", "inputs": {"x": {"min": 2, "max": 99, "step": 1}, "y": 3}}}""".formatted(LIMIT), credentials))
                        .get("id")
                        .asText();
    }

    static JsonNode json(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isLessThan(300);
        return Json.read(reply.body().getBytes(UTF_8), JsonNode.class);
    }

    /** Each learner sends one submission more than the limit, all at once, to the servers in turn. */
    CompletableFuture<Void> submit(int learners, List<Server> servers) {
        Instant deadline = Instant.now().plus(PATIENCE);
        return CompletableFuture.allOf(IntStream.range(0, learners * (LIMIT + 1))
                .mapToObj(index -> send("learner" + index / (LIMIT + 1), "key" + index, servers, index, deadline))
                .toArray(CompletableFuture[]::new));
    }

    private CompletableFuture<Void> send(String learner, String key, List<Server> servers, int turn, Instant deadline) {
        HttpRequest request = servers.get(turn % servers.size())
                .request(path + "/attempts", credentials)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.ofString("{\"learner\": \"" + learner
                        + "\", \"answers\": {\"adjoint:x\": 3, \"adjoint:y\": \"-2718281828\"}}"))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .exceptionally(failure -> null)
                .thenCompose(reply -> {
                    if (reply == null || reply.statusCode() == 503) {
                        interrupted.incrementAndGet();
                        assertThat(Instant.now()).as("time left for %s", key).isBefore(deadline);
                        return new CompletableFuture<Void>()
                                .completeOnTimeout(null, 500, TimeUnit.MILLISECONDS)
                                .thenCompose(later -> send(learner, key, servers, turn + 1, deadline));
                    }
                    if (reply.statusCode() == 409) {
                        assertThat(reply.body()).contains("no_attempts_left");
                    } else {
                        acknowledged.put(
                                learner + " " + key, json(reply).get("number").asInt());
                    }
                    return CompletableFuture.completedFuture(null);
                });
    }

    void awaitAcknowledged(int count) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(2)).until(() -> acknowledged.size() >= count);
    }

    int interrupted() {
        return interrupted.get();
    }

    /** The server holds exactly what was acknowledged, which is the limit's worth for each learner. */
    void assertStoredBy(Server server, int learners) {
        List<JsonNode> stored = new ArrayList<>();
        for (String offset = "0"; !offset.isEmpty(); ) {
            JsonNode page = json(server.get(path + "/attempts?limit=1000&offset=" + offset, credentials));
            page.get("items").forEach(stored::add);
            offset = page.path("next").asText();
        }
        assertThat(stored)
                .hasSize(learners * LIMIT)
                .allMatch(attempt -> attempt.get("number").asInt() <= LIMIT);
        assertThat(stored.stream()
                        .collect(Collectors.toMap(
                                attempt -> attempt.get("learner").asText() + " "
                                        + attempt.get("idempotencyKey").asText(),
                                attempt -> attempt.get("number").asInt())))
                .isEqualTo(acknowledged);
        assertThat(json(server.get(path + "/summary", credentials))
                        .get("attempts")
                        .asInt())
                .isEqualTo(learners * LIMIT);
    }
}
