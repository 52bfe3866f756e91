package org.stepgrad.http;

import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Gives each request an id, which its reply, its log lines and its calls to other services all carry. */
@Singleton
public final class RequestIds {
    public static final String HEADER = "X-Request-Id";

    private static final Pattern SAFE = Pattern.compile("[\\w.:=-]{1,128}");
    private static final List<String> PASSED_ON = List.of(HEADER, "traceparent", "tracestate");

    void register(@Observes Router router) {
        router.route().order(RouteOrder.REQUEST_ID).handler(RequestIds::identify);
    }

    private static void identify(RoutingContext context) {
        MultiMap headers = context.request().headers();
        String id = headers.get(HEADER);
        if (id == null || !SAFE.matcher(id).matches()) {
            id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
            headers.set(HEADER, id);
        }
        context.response().putHeader(HEADER, id);
        // Vert.x gives each request a context of its own, which follows it onto worker threads.
        Vertx.currentContext().putLocal(RequestIds.class, headers);
        context.next();
    }

    /** The id and the W3C trace context of the request that this thread works for. */
    public static MultiMap toPassOn() {
        MultiMap outgoing = MultiMap.caseInsensitiveMultiMap();
        Context context = Vertx.currentContext();
        if (context != null && context.getLocal(RequestIds.class) instanceof MultiMap incoming) {
            PASSED_ON.stream().filter(incoming::contains).forEach(name -> outgoing.set(name, incoming.get(name)));
        }
        return outgoing;
    }
}
