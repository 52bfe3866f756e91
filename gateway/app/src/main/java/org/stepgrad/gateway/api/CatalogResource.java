package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.engine.call.ExplainCalls;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.backend.RenderAccess;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Schemas;
import org.stepgrad.spi.Refusal;

/** What this installation offers: renderers, operations and document schemas. Described in openapi.yaml. */
@Path("/api/v1")
public final class CatalogResource {
    private final EngineAccess engine;
    private final RenderAccess renderers;
    private final Replies replies;

    CatalogResource(EngineAccess engine, RenderAccess renderers, Replies replies) {
        this.engine = engine;
        this.renderers = renderers;
        this.replies = replies;
    }

    @GET
    @Path("renderers")
    public Uni<Response> renderers(HttpServerRequest http) {
        return replies.json(Lane.RENDER, http, renderers::list);
    }

    @GET
    @Path("operations")
    public Uni<Response> operations(HttpServerRequest http) {
        return replies.json(
                Lane.SHORT,
                http,
                () -> engine.call(ExplainCalls.OPERATIONS, new ExplainCalls.Nothing())
                        .operations());
    }

    @GET
    @Path("schemas/{kind}")
    public Response schema(@RestPath String kind) {
        String schema = Schemas.of(kind)
                .orElseThrow(() -> new Refusal(
                        Problem.NOT_FOUND,
                        "There is no document kind " + Refusal.quoted(kind) + ". The kinds are: "
                                + String.join(", ", Schemas.kinds()) + "."));
        return Response.ok(schema.getBytes(UTF_8), "application/schema+json").build();
    }
}
