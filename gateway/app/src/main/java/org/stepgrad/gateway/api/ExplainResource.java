package org.stepgrad.gateway.api;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.call.ExplainCalls;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.backend.RenderAccess;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Query;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;

/** Explains an expression. A small request to a quick renderer never leaves the event loop. Described in openapi.yaml. */
@Path("/api/v1/explain")
public final class ExplainResource {
    private final EngineAccess engine;
    private final RenderAccess renderers;
    private final Replies replies;
    private final Lanes lanes;

    ExplainResource(EngineAccess engine, RenderAccess renderers, Replies replies, Lanes lanes) {
        this.engine = engine;
        this.renderers = renderers;
        this.replies = replies;
        this.lanes = lanes;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Response> explain(HttpServerRequest http, Body body) {
        return explain(
                body.isSmall(),
                () -> body.read(ExplainRequest.class),
                engine.inProcess(),
                UnaryOperator.identity(),
                document -> replies.jsonNow(http, document));
    }

    @POST
    @Path("{renderer}")
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Response> explainAs(@RestPath String renderer, HttpServerRequest http, Body body) {
        return explainAs(renderer, http, Query.of(http), body.isSmall(), () -> body.read(ExplainRequest.class));
    }

    @GET
    @Path("{renderer}")
    public Uni<Response> explainByLink(@RestPath String renderer, HttpServerRequest http) {
        return Uni.createFrom()
                .deferred(() -> {
                    Map<String, String> options = Query.of(http, "wrt");
                    ExplainRequest request = ExplainQuery.take(options, http.query());
                    return explainAs(renderer, http, options, http.uri().length() <= Body.SMALL, () -> request);
                })
                .onFailure(Refusal.class)
                .recoverWithItem(refusal -> replies.refusalOfLink(renderer, refusal));
    }

    private Uni<Response> explainAs(
            String renderer,
            HttpServerRequest http,
            Map<String, String> options,
            boolean smallBody,
            Supplier<ExplainRequest> request) {
        boolean quick = engine.inProcess()
                && renderers.inProcess()
                && renderers.info(renderer).quick();
        Supplier<ExplainRequest> checked = () -> {
            renderers.info(renderer).requireKind(Computation.KIND);
            return request.get();
        };
        return explain(
                smallBody,
                checked,
                quick,
                lane -> replies.laneFor(renderer, lane),
                document -> replies.renderingNow(http, renderer, options, document));
    }

    private Uni<Response> explain(
            boolean smallBody,
            Supplier<ExplainRequest> request,
            boolean quick,
            UnaryOperator<Lane> lane,
            Function<Document, Response> reply) {
        Supplier<Uni<Response>> asLarge = () -> lanes.run(
                lane.apply(Lane.LARGE), () -> reply.apply(engine.document(ExplainCalls.EXPLAIN, request.get())));
        if (!smallBody) {
            return asLarge.get();
        }
        Supplier<Optional<Response>> asSmall = () ->
                engine.attempt(ExplainCalls.EXPLAIN_IF_SMALL, request.get()).map(reply);
        Function<Optional<Response>, Uni<Response>> orAsLarge =
                done -> done.isPresent() ? Uni.createFrom().item(done.get()) : asLarge.get();
        return quick
                ? orAsLarge.apply(asSmall.get())
                : lanes.run(lane.apply(Lane.SHORT), asSmall::get).chain(orAsLarge::apply);
    }
}
