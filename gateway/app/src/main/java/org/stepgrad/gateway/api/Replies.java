package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stepgrad.drawing.ErrorPicture;
import org.stepgrad.gateway.backend.EncodedDocument;
import org.stepgrad.gateway.backend.RenderAccess;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.http.Query;
import org.stepgrad.json.Json;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Rendering;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;

/** Replies with a document or with its rendering. The document is made, printed and compressed in one job of a lane. */
@Singleton
public final class Replies {
    // A rendering may run its own inline scripts, in an origin of its own and with no network.
    private static final String SANDBOX =
            "sandbox allow-scripts allow-downloads allow-modals; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:; form-action 'none'; base-uri 'none'";

    private final RenderAccess renderers;
    private final Lanes lanes;

    Replies(RenderAccess renderers, Lanes lanes) {
        this.renderers = renderers;
        this.lanes = lanes;
    }

    /** The JSON of a document, or of any reply record. */
    public Uni<Response> json(Lane lane, HttpServerRequest http, Supplier<?> source) {
        return lanes.run(lane, () -> jsonNow(http, source.get()));
    }

    /**
     * A document's rendering, with the request's query as the renderer's options.
     *
     * @param kind of the document, if it is known, so that the wrong renderer is refused before the work is done
     */
    public Uni<Response> rendering(
            Lane lane,
            HttpServerRequest http,
            String renderer,
            @Nullable String kind,
            Supplier<? extends Document> source) {
        Map<String, String> options = Query.of(http);
        return lanes.run(laneFor(renderer, lane), () -> {
            RendererInfo info = renderers.info(renderer);
            if (kind != null) {
                info.requireKind(kind);
            }
            return renderingNow(http, renderer, options, source.get());
        });
    }

    /** A plugin keeps its caller waiting, so all but training is done in the plugin's own lane. */
    Lane laneFor(String renderer, Lane usual) {
        boolean plugin =
                renderers.known(renderer).filter(info -> !info.bundled()).isPresent();
        return plugin && !usual.equals(Lane.LONG) ? Lane.ofPlugin(renderer) : usual;
    }

    /** An {@code <img>} can show nothing but a picture, so a link to an SVG gets its problem as one. */
    Response refusalOfLink(String renderer, Refusal refusal) {
        Problem problem = Problem.of(refusal);
        if (!renderer.equals("svg")) {
            return problem.response().build();
        }
        return problem.response()
                .entity(ErrorPicture.svg("This cannot be drawn", problem.detail())
                        .getBytes(UTF_8))
                .type("image/svg+xml;charset=UTF-8")
                .header("Content-Security-Policy", SANDBOX)
                .build();
    }

    Response jsonNow(HttpServerRequest http, Object value) {
        byte[] json = value instanceof Document document ? EncodedDocument.jsonOf(document) : Json.write(value);
        return Compression.of(http, json)
                .header("Content-Type", MediaType.APPLICATION_JSON)
                .build();
    }

    Response renderingNow(HttpServerRequest http, String renderer, Map<String, String> options, Document document) {
        Rendering rendering = renderers.render(renderer, document, options);
        Response.ResponseBuilder reply = http.method().equals(HttpMethod.POST)
                ? Compression.of(http, rendering.bytes())
                : EntityTags.conditional(http, rendering, options);
        reply.header("Content-Type", rendering.renderer().contentType()).header("X-Content-Type-Options", "nosniff");
        return rendering.renderer().mediaType().equals(MediaType.TEXT_PLAIN)
                ? reply.build()
                : reply.header("Content-Security-Policy", SANDBOX).build();
    }
}
