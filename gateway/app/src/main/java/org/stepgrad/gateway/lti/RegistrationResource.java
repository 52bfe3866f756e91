package org.stepgrad.gateway.lti;

import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** A tenant's registrations by REST. */
@Path("/api/v1/lti")
@Tag(name = "LTI")
@Access(Role.ADMINISTRATOR)
@Produces(MediaType.APPLICATION_JSON)
public final class RegistrationResource {
    private final Registrations registrations;
    private final Invitations invitations;
    private final ToolKeys keys;
    private final Site site;
    private final Lanes lanes;

    RegistrationResource(Registrations registrations, Invitations invitations, ToolKeys keys, Site site, Lanes lanes) {
        this.registrations = registrations;
        this.invitations = invitations;
        this.keys = keys;
        this.site = site;
        this.lanes = lanes;
    }

    @POST
    @Path("invitations")
    @ResponseStatus(201)
    @Operation(operationId = "inviteLms", summary = "Make a one-time address with which an LMS registers itself")
    public Uni<Invitations.Invitation> invite(RoutingContext http) {
        return lanes.run(Database.LANE, () -> invitations.issue(tenant(http), site.url(http.request())));
    }

    @GET
    @Path("registrations")
    @Operation(operationId = "ltiRegistrations", summary = "List the tenant's registrations")
    public Uni<List<Registration>> list(RoutingContext http) {
        return lanes.run(Database.LANE, () -> registrations.list(tenant(http)));
    }

    @POST
    @Path("registrations")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @Operation(operationId = "addLtiRegistration", summary = "Register an LMS by hand")
    public Uni<Registration> add(RoutingContext http, @RequestBodySchema(Platform.class) Body body) {
        return lanes.run(Database.LANE, () -> registrations.add(tenant(http), Fields.body(body, Platform.class)));
    }

    @PUT
    @Path("registrations/{registration}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(
            operationId = "replaceLtiRegistration",
            summary = "Replace a registration's name, URLs, deployments and sites")
    public Uni<Registration> replace(
            RoutingContext http, @RestPath String registration, @RequestBodySchema(Platform.class) Body body) {
        return lanes.run(
                Database.LANE,
                () -> registrations.replace(tenant(http), registration, Fields.body(body, Platform.class)));
    }

    @DELETE
    @Path("registrations/{registration}")
    @Operation(
            operationId = "removeLtiRegistration",
            summary = "End a registration's launches and deliveries; its assignments stay")
    public Uni<Void> remove(RoutingContext http, @RestPath String registration) {
        return lanes.run(Database.LANE, Executors.callable(() -> registrations.remove(tenant(http), registration)))
                .replaceWithVoid();
    }

    @POST
    @Path("keys/rotation")
    @Access(Role.OPERATOR)
    @Operation(operationId = "rotateLtiKeys", summary = "Sign with the next key; the last one stays published")
    public Uni<Void> rotate() {
        return lanes.run(LaunchResource.LANE, Executors.callable(keys::rotate)).replaceWithVoid();
    }

    private static String tenant(RoutingContext http) {
        Caller caller = Caller.of(http);
        if (caller.courses() != null) {
            throw new Refusal(
                    Problem.FORBIDDEN,
                    "Registrations belong to the whole tenant, and you reach only some of its courses.");
        }
        return caller.tenant();
    }
}
