package org.stepgrad.gateway.assignment;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;

/** Assignments by REST. */
@Path("/api/v1/assignments")
@Tag(name = "Assignments")
@Access(Role.TEACHER)
@Produces(MediaType.APPLICATION_JSON)
public final class AssignmentResource {
    private final Assignments assignments;
    private final Lanes lanes;

    AssignmentResource(Assignments assignments, Lanes lanes) {
        this.assignments = assignments;
        this.lanes = lanes;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(value = Assignment.class, responseCode = "201")
    @Operation(summary = "Set an assignment")
    public Uni<Assignment> create(RoutingContext http, @RequestBodySchema(AssignmentRequest.class) Body body) {
        return lanes.run(
                WorkResource.LANE,
                () -> assignments.create(Caller.of(http), Fields.body(body, AssignmentRequest.class)));
    }

    @GET
    @Access(Role.LEARNER)
    @Operation(summary = "List the assignments within the caller's reach, newest first")
    public Uni<Page<Assignment>> list(
            RoutingContext http,
            @RestQuery @Nullable String course,
            @RestQuery @Nullable String offset,
            @RestQuery @Nullable String limit) {
        return lanes.run(
                Database.LANE,
                () -> assignments.list(
                        Caller.of(http), Fields.optionalName("course", course), Page.Window.of(offset, limit)));
    }

    @GET
    @Path("{id}")
    @Access(Role.LEARNER)
    @Operation(summary = "Read an assignment")
    public Uni<Assignment> get(RoutingContext http, @RestPath String id) {
        return lanes.run(Database.LANE, () -> assignments.get(Caller.of(http), id));
    }

    @PATCH
    @Path("{id}")
    @Consumes({MediaType.APPLICATION_JSON, "application/merge-patch+json"})
    @Operation(summary = "Change the title or the rules; a null clears a field")
    public Uni<Assignment> change(
            RoutingContext http, @RestPath String id, @RequestBodySchema(AssignmentRequest.class) Body body) {
        return lanes.run(
                Database.LANE, () -> assignments.change(Caller.of(http), id, Fields.body(body, JsonNode.class)));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Delete an assignment and its attempts")
    public Uni<Void> delete(RoutingContext http, @RestPath String id) {
        return lanes.run(Database.LANE, Executors.callable(() -> assignments.delete(Caller.of(http), id)))
                .replaceWithVoid();
    }
}
