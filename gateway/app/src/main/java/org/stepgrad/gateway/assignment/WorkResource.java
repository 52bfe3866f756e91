package org.stepgrad.gateway.assignment;

import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Quotas;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;

/** A learner's work on an assignment, by REST. */
@Path("/api/v1/assignments")
@Tag(name = "Assignments")
@Access(Role.LEARNER)
@Produces(MediaType.APPLICATION_JSON)
public final class WorkResource {
    /** For stored work that calls the engine, so that results can be read while the engine service hangs. */
    static final Lane LANE = new Lane("grading", 8, 2048);

    private final Enrolments enrolments;
    private final Attempts attempts;
    private final Quotas quotas;
    private final Lanes lanes;

    WorkResource(Enrolments enrolments, Attempts attempts, Quotas quotas, Lanes lanes) {
        this.enrolments = enrolments;
        this.attempts = attempts;
        this.quotas = quotas;
        this.lanes = lanes;
    }

    @GET
    @Path("{id}/work")
    @Operation(summary = "Get a learner's variant, draft and standing; the first call draws the variant")
    public Uni<Enrolments.Work> work(RoutingContext http, @RestPath String id, @RestQuery @Nullable String learner) {
        return lanes.run(LANE, () -> enrolments.work(Caller.of(http), id, learner));
    }

    @GET
    @Path("standings")
    @Operation(summary = "The caller's own standing in each assignment that they have opened, by its id")
    public Uni<Map<String, Standing>> standings(RoutingContext http) {
        return lanes.run(Database.LANE, () -> enrolments.standings(Caller.of(http)));
    }

    @PUT
    @Path("{id}/draft")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Keep answers without submitting them")
    public Uni<Void> draft(
            RoutingContext http, @RestPath String id, @RequestBodySchema(Enrolments.Draft.class) Body body) {
        return lanes.run(
                        LANE,
                        Executors.callable(() ->
                                enrolments.saveDraft(Caller.of(http), id, Fields.body(body, Enrolments.Draft.class))))
                .replaceWithVoid();
    }

    @POST
    @Path("{id}/attempts")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(value = Attempts.Receipt.class, responseCode = "201")
    @Operation(summary = "Submit answers; the grading is sent once it is stored")
    public Uni<Attempts.Receipt> submit(
            RoutingContext http,
            @RestPath String id,
            @RestHeader("Idempotency-Key") @Nullable String key,
            @RequestBodySchema(Attempts.Submission.class) Body body) {
        Instant arrival = Fields.now();
        Caller caller = Caller.of(http);
        return lanes.run(LANE, () -> {
            Attempts.Submission submission = Fields.body(body, Attempts.Submission.class);
            quotas.admitSubmission(caller.tenant(), Enrolments.learner(caller, submission.learner()));
            return attempts.submit(caller, id, submission, key, arrival);
        });
    }

    @GET
    @Path("{id}/attempts")
    @Operation(summary = "List attempts, oldest first: a learner's own, or the class's for a teacher")
    public Uni<Page<Attempt>> attempts(
            RoutingContext http,
            @RestPath String id,
            @RestQuery @Nullable String learner,
            @RestQuery @Nullable String offset,
            @RestQuery @Nullable String limit) {
        return lanes.run(
                Database.LANE, () -> attempts.list(Caller.of(http), id, learner, Page.Window.of(offset, limit)));
    }

    @PUT
    @Path("{id}/extension")
    @Access(Role.TEACHER)
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Give one learner more attempts or more time")
    public Uni<Standing> extend(
            RoutingContext http, @RestPath String id, @RequestBodySchema(Enrolments.Extension.class) Body body) {
        return lanes.run(
                LANE, () -> enrolments.extend(Caller.of(http), id, Fields.body(body, Enrolments.Extension.class)));
    }
}
