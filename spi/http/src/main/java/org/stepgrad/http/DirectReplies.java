package org.stepgrad.http;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniSubscriber;
import io.smallrye.mutiny.subscription.UniSubscription;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.function.Supplier;
import org.stepgrad.json.Json;

/** Answers a Vert.x route as Quarkus REST answers a resource method: the same replies, problems and cancellation. */
@Singleton
public final class DirectReplies {
    private final LargeReplies large;

    DirectReplies(LargeReplies large) {
        this.large = large;
    }

    /** Sends what the method returns or throws. Its entity must be bytes or a record. */
    public void answer(RoutingContext context, Supplier<Uni<Response>> method) {
        Uni<Response> reply;
        try {
            reply = method.get();
        } catch (RuntimeException | VirtualMachineError failure) {
            reply = Uni.createFrom().failure(failure);
        }
        reply.subscribe().withSubscriber(new Sender(context));
    }

    private final class Sender implements UniSubscriber<Response> {
        private final RoutingContext context;

        Sender(RoutingContext context) {
            this.context = context;
        }

        @Override
        public void onSubscribe(UniSubscription work) {
            context.addEndHandler(ended -> work.cancel());
        }

        @Override
        public void onItem(Response reply) {
            // Queued behind the other requests that have been read, so that they are computed in one stretch.
            // Each write wakes another process, which costs more between two computations than after both.
            context.vertx().runOnContext(now -> send(reply));
        }

        @Override
        public void onFailure(Throwable failure) {
            onItem(ProblemMappers.replyTo(failure, context.request()));
        }

        private void send(Response reply) {
            HttpServerResponse response = context.response();
            if (response.closed()) {
                return;
            }
            byte[] body = reply.getEntity() instanceof byte[] bytes ? bytes : Json.write(reply.getEntity());
            response.setStatusCode(reply.getStatus());
            reply.getHeaders()
                    .forEach((name, values) ->
                            values.forEach(value -> response.headers().add(name, value.toString())));
            if (LargeReplies.isLarge(body)) {
                large.spooled(body, context)
                        .onSuccess(LargeReplies.Download::send)
                        .onFailure(failure -> {
                            response.headers().remove("Content-Encoding").remove("Content-Type");
                            onFailure(failure);
                        });
            } else {
                response.end(Buffer.buffer(body));
            }
        }
    }
}
