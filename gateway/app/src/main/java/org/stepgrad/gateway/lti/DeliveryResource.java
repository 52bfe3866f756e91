package org.stepgrad.gateway.lti;

import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.assignment.Assignment;
import org.stepgrad.gateway.assignment.Assignments;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.http.Lanes;

/** The delivery of an assignment's grades to its LMS. */
@Path("/api/v1/lti/assignments/{id}/deliveries")
@Tag(name = "LTI")
@Access(Role.TEACHER)
@Produces(MediaType.APPLICATION_JSON)
public final class DeliveryResource {
    private final Assignments assignments;
    private final Outbox outbox;
    private final Database database;
    private final Lanes lanes;

    DeliveryResource(Assignments assignments, Outbox outbox, Database database, Lanes lanes) {
        this.assignments = assignments;
        this.outbox = outbox;
        this.database = database;
        this.lanes = lanes;
    }

    @GET
    @Operation(operationId = "ltiDeliveries", summary = "List the state of each grade's delivery")
    public Uni<Deliveries> list(
            RoutingContext http,
            @RestPath String id,
            @RestQuery @Nullable String offset,
            @RestQuery @Nullable String limit) {
        return lanes.run(Database.LANE, () -> {
            Assignment assignment = assignments.get(Caller.of(http), id);
            return database.read(handle -> Deliveries.of(handle, assignment.id(), Page.Window.of(offset, limit)));
        });
    }

    @POST
    @Operation(
            operationId = "retryLtiDeliveries",
            summary = "Send the waiting and refused grades now, or one learner's even over a later grade in the LMS")
    public Uni<Void> retry(RoutingContext http, @RestPath String id, @RestQuery @Nullable String learner) {
        return lanes.run(
                        Database.LANE,
                        Executors.callable(() -> outbox.retry(
                                assignments.get(Caller.of(http), id).id(), learner)))
                .replaceWithVoid();
    }
}
