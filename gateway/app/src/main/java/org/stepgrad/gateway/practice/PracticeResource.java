package org.stepgrad.gateway.practice;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.engine.exercise.GradeRequest;
import org.stepgrad.engine.exercise.VariantRequest;
import org.stepgrad.engine.replay.ReplayRequest;
import org.stepgrad.gateway.api.Replies;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;

/** Replays a backward order, and draws and marks exercises. */
@Path("/api/v1")
@Tag(name = "Practice")
@Consumes(MediaType.APPLICATION_JSON)
@APIResponse(responseCode = "default", ref = "Problem")
public final class PracticeResource {
    static final String EXERCISE = """
            "exercise": {"expression": "u = a*b\\nL = u*u + a", "inputs": {"a": {"min": -4, "max": 4, "step": 1}, "b": 3}}""";

    private final EngineAccess engine;
    private final Replies replies;
    private final Lanes lanes;

    PracticeResource(EngineAccess engine, Replies replies, Lanes lanes) {
        this.lanes = lanes;
        this.engine = engine;
        this.replies = replies;
    }

    @POST
    @Path("replay")
    @Operation(operationId = "replay", summary = "Run the backward pass in a chosen order, right or wrong")
    @RequestBody(content = @Content(schema = @Schema(implementation = ReplayRequest.class), example = """
            {"expression": "p = a*b\\nq = p + a\\nL = p*q", "inputs": {"a": 2, "b": 3}, "order": ["L", "p", "q"]}"""))
    @APIResponse(
            responseCode = "200",
            description = "tooEarly, pushes, gradients, correctGradients, remaining and the graph's nodes.",
            content = @Content(mediaType = MediaType.APPLICATION_JSON))
    public Uni<Response> replay(HttpServerRequest http, Body body) {
        if (!body.isSmall()) {
            return answer(Lane.LARGE, ExerciseCalls.REPLAY, http, body);
        }
        return lanes.run(Lane.SHORT, () -> engine.call(ExerciseCalls.REPLAY_IF_SMALL, body.read(ReplayRequest.class)))
                .chain(attempt -> attempt.replay() == null
                        ? answer(Lane.LARGE, ExerciseCalls.REPLAY, http, body)
                        : replies.json(Lane.SHORT, http, attempt::replay));
    }

    @POST
    @Path("exercises/variant")
    @Operation(operationId = "exerciseVariant", summary = "Draw a variant of an exercise")
    @RequestBody(
            content =
                    @Content(
                            schema = @Schema(implementation = VariantRequest.class),
                            example = "{" + EXERCISE + ", \"variantSeed\": 1}"))
    @APIResponse(
            responseCode = "200",
            description = "The inputs, steps, tolerance, questions and generatorVersion, with no answers.",
            content = @Content(mediaType = MediaType.APPLICATION_JSON))
    public Uni<Response> variant(HttpServerRequest http, Body body) {
        return answer(Lane.SHORT, ExerciseCalls.VARIANT, http, body);
    }

    @POST
    @Path("exercises/grade")
    @Operation(operationId = "exerciseGrade", summary = "Mark the answers to a variant, and name their mistakes")
    @RequestBody(
            content =
                    @Content(
                            schema = @Schema(implementation = GradeRequest.class),
                            example =
                                    "{" + EXERCISE
                                            + ", \"inputs\": {\"a\": 2}, \"answers\": {\"value:u\": 6, \"adjoint:a\": \"36\"}}"))
    @APIResponse(
            responseCode = "200",
            description = "The score from 0 to 1, and each question's verdict, mistake and feedback.",
            content = @Content(mediaType = MediaType.APPLICATION_JSON))
    public Uni<Response> grade(HttpServerRequest http, Body body) {
        return answer(Lane.SHORT, ExerciseCalls.GRADE, http, body);
    }

    @GET
    @Path("exercises/bank")
    @Produces(MediaType.APPLICATION_JSON)
    @Operation(operationId = "exerciseBank", summary = "List the starter exercises")
    @APIResponse(
            responseCode = "200",
            description = "An array of {id, topic, title, exercise}, the easiest first.",
            content = @Content(mediaType = MediaType.APPLICATION_JSON))
    public byte[] bank() throws IOException {
        try (InputStream bank = Objects.requireNonNull(PracticeResource.class.getResourceAsStream("bank.json"))) {
            return bank.readAllBytes();
        }
    }

    private <Q, R> Uni<Response> answer(Lane lane, EngineCall<Q, R> call, HttpServerRequest http, Body body) {
        return replies.json(
                body.isSmall() ? lane : Lane.LARGE, http, () -> engine.call(call, body.read(call.request())));
    }
}
