package org.stepgrad.gateway.api;

import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Guard;
import org.stepgrad.http.Body;
import org.stepgrad.http.DirectReplies;
import org.stepgrad.http.RouteOrder;

/**
 * Takes the commonest request, a small POST for a rendering, straight to {@link ExplainResource}. Quarkus REST's matching,
 * scopes and providers would add a sixth to its time. Any other form of the request goes the usual way.
 */
@Singleton
final class ExplainShortcut {
    private static final String PATH = "/api/v1/explain/:renderer";

    private final ExplainResource resource;
    private final Guard guard;
    private final DirectReplies replies;

    ExplainShortcut(ExplainResource resource, Guard guard, DirectReplies replies) {
        this.resource = resource;
        this.guard = guard;
        this.replies = replies;
    }

    void register(@Observes Router router) {
        router.post(PATH).order(RouteOrder.SHORTCUT).handler(context -> {
            HttpServerRequest request = context.request();
            if (isPlainAndSmall(request)) {
                // The work is queued, so that the event loop first reads every request that has arrived.
                request.body()
                        .onSuccess(body -> context.vertx()
                                .runOnContext(now -> replies.answer(context, () -> explain(context, body))));
                request.resume();
            } else {
                context.next();
            }
        });
    }

    private static boolean isPlainAndSmall(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        return length != null
                && Long.parseLong(length) <= Body.SMALL
                && isJson(request.getHeader(HttpHeaders.CONTENT_TYPE))
                && !request.headers().contains(HttpHeaders.EXPECT)
                && !request.isEnded();
    }

    private static boolean isJson(@Nullable String type) {
        return MediaType.APPLICATION_JSON.equals(type)
                || (type != null && type.startsWith(MediaType.APPLICATION_JSON + ";"));
    }

    private Uni<Response> explain(RoutingContext context, Buffer body) {
        Response refusal = guard.checkStateless(context);
        return refusal != null
                ? Uni.createFrom().item(refusal)
                : resource.explainAs(
                        Objects.requireNonNull(context.pathParam("renderer")),
                        context.request(),
                        Body.of(body.getBytes()));
    }
}
