package org.stepgrad.gateway.api;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.engine.call.TrainingCalls;
import org.stepgrad.engine.training.TrainRequest;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.backend.RenderAccess;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Query;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.training.Training;

/** Trains a model. A classroom-sized run never waits behind a long one. Described in openapi.yaml. */
@Path("/api/v1/train")
public final class TrainResource {
    private static final Lane BRIEF =
            new Lane("brief-training", Math.min(8, Runtime.getRuntime().availableProcessors()), 256);
    // A longer body can take too much memory to be read by several threads at once.
    private static final int BRIEF_BODY = 256 << 10;

    private final EngineAccess engine;
    private final RenderAccess renderers;
    private final Replies replies;
    private final Lanes lanes;

    TrainResource(EngineAccess engine, RenderAccess renderers, Replies replies, Lanes lanes) {
        this.engine = engine;
        this.renderers = renderers;
        this.replies = replies;
        this.lanes = lanes;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Response> train(HttpServerRequest http, Body body) {
        return run(BRIEF, body, () -> {}, document -> replies.jsonNow(http, document));
    }

    @POST
    @Path("{renderer}")
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Response> trainAs(@RestPath String renderer, HttpServerRequest http, Body body) {
        Map<String, String> options = Query.of(http);
        return run(
                replies.laneFor(renderer, BRIEF),
                body,
                () -> renderers.info(renderer).requireKind(Training.KIND),
                document -> replies.renderingNow(http, renderer, options, document));
    }

    @POST
    @Path("steps/{step}")
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Response> step(@RestPath long step, HttpServerRequest http, Body body) {
        Supplier<TrainingCalls.StepOfRun> wanted = () -> new TrainingCalls.StepOfRun(request(body), step);
        return brieflyOrElse(
                BRIEF,
                body,
                () -> Optional.ofNullable(
                        engine.call(TrainingCalls.STEP_IF_SMALL, wanted.get()).request()),
                () -> engine.call(TrainingCalls.STEP, wanted.get()),
                request -> replies.jsonNow(http, request));
    }

    private Uni<Response> run(Lane brief, Body body, Runnable check, Function<Document, Response> reply) {
        Supplier<TrainRequest> checked = () -> {
            check.run();
            return request(body);
        };
        return brieflyOrElse(
                brief,
                body,
                () -> engine.attempt(TrainingCalls.TRAIN_IF_SMALL, checked.get()),
                () -> engine.document(TrainingCalls.TRAIN, checked.get()),
                reply);
    }

    /** Tries the call that declines a large run, and then the one that takes any. */
    private <T> Uni<Response> brieflyOrElse(
            Lane brief, Body body, Supplier<Optional<T>> ifSmall, Supplier<T> anyway, Function<T, Response> reply) {
        Supplier<Uni<Response>> asLong = () -> lanes.run(Lane.LONG, () -> reply.apply(anyway.get()));
        if (body.length() > BRIEF_BODY) {
            return asLong.get();
        }
        return lanes.run(brief, () -> ifSmall.get().map(reply))
                .chain(done -> done.isPresent() ? Uni.createFrom().item(done.get()) : asLong.get());
    }

    private static TrainRequest request(Body body) {
        return body.read(TrainRequest.class);
    }
}
