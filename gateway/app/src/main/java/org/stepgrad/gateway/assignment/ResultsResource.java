package org.stepgrad.gateway.assignment;

import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.http.Lanes;

/** A class's results by REST. */
@Path("/api/v1/assignments")
@Tag(name = "Assignments")
@Access(Role.TEACHER)
@Produces(MediaType.APPLICATION_JSON)
public final class ResultsResource {
    private static final String CSV = "text/csv;charset=UTF-8";

    private final Results results;
    private final Lanes lanes;

    ResultsResource(Results results, Lanes lanes) {
        this.results = results;
        this.lanes = lanes;
    }

    @GET
    @Path("{id}/results")
    @Operation(summary = "List each learner's score and attempts")
    public Uni<Page<Standing>> standings(
            RoutingContext http,
            @RestPath String id,
            @RestQuery @Nullable String offset,
            @RestQuery @Nullable String limit) {
        return lanes.run(Database.LANE, () -> results.standings(Caller.of(http), id, Page.Window.of(offset, limit)));
    }

    @GET
    @Path("{id}/results.csv")
    @Produces(CSV)
    @Operation(summary = "The same as one CSV file")
    public Uni<Response> csv(RoutingContext http, @RestPath String id) {
        return lanes.run(
                Database.LANE,
                () -> Response.ok(ResultsCsv.of(results.allStandings(Caller.of(http), id)), CSV)
                        .header("Content-Disposition", "attachment; filename=\"results.csv\"")
                        .build());
    }

    @GET
    @Path("{id}/summary")
    @Operation(summary = "The class's mean score, commonest mistakes and hardest questions")
    public Uni<Results.Summary> summary(RoutingContext http, @RestPath String id) {
        return lanes.run(Database.LANE, () -> results.summary(Caller.of(http), id));
    }
}
