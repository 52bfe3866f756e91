package org.stepgrad.gateway.tenant;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Credentials;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;

/** Tenants by REST. */
@Path("/api/v1/tenants")
@Tag(name = "Administration")
@Access(Role.OPERATOR)
@Produces(MediaType.APPLICATION_JSON)
public final class TenantResource {
    /** A tenant to make. */
    public record TenantRequest(String id, @Nullable String name) {}

    private final Tenants tenants;
    private final Lanes lanes;

    TenantResource(Tenants tenants, Lanes lanes) {
        this.tenants = tenants;
        this.lanes = lanes;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(value = Tenant.class, responseCode = "201")
    @Operation(summary = "Make a tenant")
    public Uni<Tenant> create(@RequestBodySchema(TenantRequest.class) Body body) {
        return lanes.run(Database.LANE, () -> {
            TenantRequest request = Fields.body(body, TenantRequest.class);
            return tenants.create(request.id(), request.name());
        });
    }

    @GET
    @Operation(summary = "List the tenants")
    public Uni<List<Tenant>> list() {
        return lanes.run(Database.LANE, tenants::list);
    }

    @DELETE
    @Path("{tenant}")
    @Operation(summary = "Delete a tenant and all its data")
    public Uni<Void> delete(@RestPath String tenant) {
        return lanes.run(Database.LANE, Executors.callable(() -> tenants.delete(tenant)))
                .onItem()
                .delayIt()
                .by(Credentials.MEMORY)
                .replaceWithVoid();
    }
}
