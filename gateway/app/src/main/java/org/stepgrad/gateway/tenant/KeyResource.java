package org.stepgrad.gateway.tenant;

import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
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
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Credentials;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;

/** API keys by REST. */
@Path("/api/v1/keys")
@Tag(name = "Administration")
@Access(Role.ADMINISTRATOR)
@Produces(MediaType.APPLICATION_JSON)
public final class KeyResource {
    private final ApiKeys keys;
    private final Lanes lanes;

    KeyResource(ApiKeys keys, Lanes lanes) {
        this.keys = keys;
        this.lanes = lanes;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(value = ApiKey.IssuedKey.class, responseCode = "201")
    @Operation(summary = "Make an API key, and show its secret once")
    public Uni<ApiKey.IssuedKey> create(RoutingContext http, @RequestBodySchema(ApiKey.KeyRequest.class) Body body) {
        return lanes.run(Database.LANE, () -> keys.create(Caller.of(http), Fields.body(body, ApiKey.KeyRequest.class)));
    }

    @GET
    @Operation(summary = "List a tenant's keys")
    public Uni<List<ApiKey>> list(RoutingContext http, @RestQuery @Nullable String tenant) {
        return lanes.run(Database.LANE, () -> keys.list(Caller.of(http), tenant));
    }

    @DELETE
    @Path("{key}")
    @Operation(summary = "Revoke a key; the reply comes once no gateway accepts it")
    public Uni<Void> revoke(RoutingContext http, @RestPath String key) {
        return lanes.run(Database.LANE, Executors.callable(() -> keys.revoke(Caller.of(http), key)))
                .onItem()
                .delayIt()
                .by(Credentials.MEMORY)
                .replaceWithVoid();
    }
}
