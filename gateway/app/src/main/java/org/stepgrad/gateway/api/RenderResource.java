package org.stepgrad.gateway.api;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.gateway.backend.EncodedDocument;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.TakesDocuments;

/** Prints a stored document, with no engine involved. Described in openapi.yaml. */
@Path("/api/v1/render/{renderer}")
@TakesDocuments
public final class RenderResource {
    private final Replies replies;

    RenderResource(Replies replies) {
        this.replies = replies;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Response> render(@RestPath String renderer, HttpServerRequest http, Body document) {
        return replies.rendering(Lane.ofDocument(document), http, renderer, null, () -> new EncodedDocument(document));
    }
}
