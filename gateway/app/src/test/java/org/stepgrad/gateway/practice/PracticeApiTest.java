package org.stepgrad.gateway.practice;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.engine.call.EngineCalls;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.engine.exercise.Grading;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.json.Json;
import org.stepgrad.spi.document.Tensor;

@QuarkusTest
class PracticeApiTest {
    private static final String LESSON =
            "\"expression\": \"p = a*b\\nq = p + a\\nr = p*q\\nL = r**2\", \"inputs\": {\"a\": 2, \"b\": 3}";

    static Response post(String path, Object body) {
        return given().contentType("application/json")
                .body(body instanceof String text ? text : new String(Json.write(body), UTF_8))
                .post("/api/v1/" + path);
    }

    @Test
    void aReplayShowsTheWrongGradientsBesideTheRightOnes() {
        assertThat(post("replay", "{" + LESSON + ", \"order\": [\"L\", \"r\", \"p\", \"q\"]}")
                        .asString())
                .contains(
                        "\"tooEarly\":[\"p\"]",
                        "\"gradients\":{\"a\":2880,\"b\":1536}",
                        "\"correctGradients\":{\"a\":4608,\"b\":2688}");
    }

    @Test
    void aLargeReplayIsAnsweredToo() {
        JsonPath reply = post(
                        "replay",
                        "{\"expression\": \"L = sum(W @ x)\", \"inputs\": \"W = ones(200, 200), x = ones(200)\", \"wrt\": [\"x\"], \"order\": \"L n1\"}")
                .jsonPath();

        assertThat(reply.getList("gradients.x", Integer.class)).hasSize(200).containsOnly(200);
    }

    @Test
    void thePythonWorkerCanReachNoOtherSite() {
        assertThat(given().get("/assets/lesson/python-worker.js").header("Content-Security-Policy"))
                .startsWith("default-src 'none'")
                .endsWith("connect-src 'self'");
    }

    @Test
    void aVariantHoldsNoAnswers() {
        String variant = post("exercises/variant", """
                {"variantSeed": 1, "exercise": {"expression": "u = a*b\\nL = u*u + a", "inputs": {"a": 17, "b": 29}, "learningRate": 2,
                 "ask": ["value", "local", "contribution", "adjoint", "update"]}}""").asString();

        // u, L, the adjoints of u, a and b, and the two updates.
        assertThat(variant)
                .contains("adjoint:a", "update:b")
                .doesNotContain("493", "243066", "986", "28595", "16762", "57173", "33495");
    }

    @Test
    void aGradingNamesTheMistakeInTheContractsWords() {
        JsonPath reply = post(
                        "exercises/grade",
                        "{\"exercise\": {" + LESSON
                                + "}, \"variantSeed\": 3, \"answers\": {\"adjoint:p\": \"576\", \"adjoint:b\": 1152, \"value:p\": \"12/2\", \"value:q\": null}}")
                .jsonPath();

        assertThat(reply.getDouble("score")).isCloseTo(2.0 / 9, within(1e-6));
        assertThat(reply.getString("results.find { it.id == 'adjoint:p' }.mistake"))
                .isEqualTo("overwrote_instead_of_adding");
        assertThat(reply.getString("results.find { it.id == 'adjoint:b' }.verdict"))
                .isEqualTo("follow_through");
    }

    @Test
    void malformedRequestsAreProblemsThatNameTheCause() {
        Map.of(
                        "no field", post("replay", "{" + LESSON + ", \"oder\": []}"),
                        "twice", post("replay", "{" + LESSON + ", \"order\": [\"L\", \"L\"]}"),
                        "value:p",
                                post(
                                        "exercises/grade",
                                        "{\"exercise\": {" + LESSON + "}, \"answers\": {\"value:p\": \"six\"}}"),
                        "must be an object",
                                post("exercises/grade", "{\"exercise\": {" + LESSON + "}, \"answers\": [6]}"),
                        "from 1 to 200",
                                post("exercises/export/moodle", "{\"exercise\": {" + LESSON + "}, \"count\": 201}"),
                        "moodle, qti and worksheet", post("exercises/export/pdf", "{}"))
                .forEach((cause, reply) -> {
                    assertThat(reply.statusCode()).isBetween(400, 413);
                    assertThat(reply.jsonPath().getString("detail")).contains(cause);
                });
    }

    @Test
    void everyCallSurvivesTheTripBetweenProcesses() {
        String exercise = """
                "exercise": {"expression": "y = W @ x\\nL = y @ y", "inputs": {"W": {"min": -1, "max": 1, "step": 0.1, "shape": [2, 2]}, "x": "[1/3, -2]"},
                             "learningRate": 0.1, "ask": ["order", "value", "adjoint", "update"]}""";
        assertSameInJson(ExerciseCalls.REPLAY_IF_SMALL, "{" + LESSON + ", \"order\": \"L p\"}");
        assertSameInJson(ExerciseCalls.VARIANT, "{" + exercise + ", \"variantSeed\": 1}");
        assertSameInJson(
                ExerciseCalls.GRADE,
                "{" + exercise + ", \"variantSeed\": 1, \"answers\": {\"value:y\": [\"1\", null], \"value:L\": null}}");
        assertSameInJson(ExerciseCalls.KEY, "{" + exercise + ", \"count\": 2, \"firstSeed\": 1}");
    }

    private static <Q, R> void assertSameInJson(EngineCall<Q, R> call, String json) {
        Engine engine = new Engine(Limits.DEFAULT);
        Q request = Json.read(json.getBytes(UTF_8), call.request());
        byte[] sent = Json.write(call.function().apply(engine, Json.read(Json.write(request), call.request())));

        assertThat(EngineCalls.named(call.name())).contains(call);
        assertThat(Json.write(Json.read(sent, call.reply())))
                .isEqualTo(Json.write(call.function().apply(engine, request)));
    }

    @Test
    void everyExerciseOfTheBankHasVariantsThatCanBeSolved() {
        List<?> bank = Json.read(given().get("/api/v1/exercises/bank").asByteArray(), List.class);

        assertThat(bank).hasSize(15).allSatisfy(entry -> {
            Object exercise = ((Map<?, ?>) entry).get("exercise");
            Grading solution = Json.read(
                    post("exercises/grade", Map.of("exercise", exercise, "variantSeed", 4, "answers", Map.of()))
                            .asByteArray(),
                    Grading.class);
            Map<String, Tensor> answers = solution.results().stream()
                    .filter(result -> result.expected() != null)
                    .collect(Collectors.toMap(Grading.Result::id, Grading.Result::expected));
            Variant variant = Json.read(
                    post("exercises/variant", Map.of("exercise", exercise, "variantSeed", 4))
                            .asByteArray(),
                    Variant.class);
            Grading grading = Json.read(
                    post(
                                    "exercises/grade",
                                    Map.of("exercise", exercise, "inputs", variant.inputs(), "answers", answers))
                            .asByteArray(),
                    Grading.class);

            assertThat(grading.marks()).isEqualTo(answers.size()).isGreaterThan(2);
            assertThat(variant.steps())
                    .as("named steps")
                    .noneMatch(line -> line.quantity().matches("n\\d+|out"));
        });
    }
}
