package org.stepgrad.engine.app;

import io.quarkus.runtime.Startup;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.config.Config;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.call.Attempt;
import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.engine.call.EngineCalls;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.http.TakesDocuments;
import org.stepgrad.json.Json;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** Answers every {@link EngineCall}. Only the gateway of the same release calls it, so it is no public interface. */
@Path("/internal")
@Startup
@TakesDocuments
public final class CallResource {
    private final Engine engine;
    private final Lanes lanes;

    CallResource(Config config, Lanes lanes) {
        this.engine = new Engine(
                Settings.read("stepgrad.limits", Limits.DEFAULT, name -> config.getOptionalValue(name, String.class)));
        this.lanes = lanes;
    }

    /** Tells the gateway that this service is up and accepts its token. */
    @GET
    @Path("calls")
    @NonBlocking
    public void ping() {}

    @POST
    @Path("calls/{name}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    public Uni<byte[]> call(@RestPath String name, Body body) {
        EngineCall<?, ?> call = EngineCalls.named(name)
                .orElseThrow(() -> new Refusal(
                        Problem.UNAVAILABLE,
                        "The engine service has no call " + Refusal.quoted(name)
                                + ". It must be of the same release as the gateway."));
        if (call.effort() == EngineCall.Effort.INSTANT && body.isSmall()) {
            return Uni.createFrom().item(answer(call, body));
        }
        Lane lane = switch (call.effort()) {
            case INSTANT, SHORT -> Lane.SHORT;
            case LARGE -> Lane.LARGE;
            case LONG -> Lane.LONG;
        };
        return lanes.run(lane, () -> answer(call, body));
    }

    private <Q, R> byte[] answer(EngineCall<Q, R> call, Body body) {
        R reply = call.function().apply(engine, Json.read(body.bytes(), call.request()));
        if (reply instanceof Attempt attempt) {
            // The bare document, so that the gateway can pass it on unread.
            return attempt.document() == null ? new byte[0] : Json.write(attempt.document());
        }
        return Json.write(reply);
    }
}
