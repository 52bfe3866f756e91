package org.stepgrad.gateway.assignment;

import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;

/** Export and erasure by REST. The learner is named in the query, which the access log leaves out. */
@Path("/api/v1/learner-data")
@Tag(name = "Administration")
@Produces(MediaType.APPLICATION_JSON)
public final class LearnerDataResource {
    private final LearnerData data;
    private final Lanes lanes;

    LearnerDataResource(LearnerData data, Lanes lanes) {
        this.data = data;
        this.lanes = lanes;
    }

    @GET
    @Access(Role.LEARNER)
    @Operation(summary = "Export a learner's data: one's own, or anyone's for an administrator")
    public Uni<LearnerData.Export> export(RoutingContext http, @RestQuery @Nullable String learner) {
        return lanes.run(Lane.LARGE, () -> data.export(Caller.of(http), learner));
    }

    @DELETE
    @Access(Role.ADMINISTRATOR)
    @Operation(summary = "Erase a learner's data")
    public Uni<LearnerData.Erasure> erase(RoutingContext http, @RestQuery @Nullable String learner) {
        return lanes.run(Database.LANE, () -> data.erase(Caller.of(http), learner));
    }
}
