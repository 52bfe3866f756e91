package org.stepgrad.http;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Lets large request bodies into memory only a few at a time. The others wait unread in their connections. */
@Singleton
public final class LargeBodies {
    /** The longest body that is read without waiting. */
    private static final int SMALL = 64 << 10;

    // A parsed body takes up to ten times its length, and a few are not yet collected.
    private static final long BUDGET =
            Math.max(DocumentJson.LONGEST, Runtime.getRuntime().maxMemory() / 16);
    private static final int MOST_WAITING = 512;
    // A sender that stalls must not keep the others out for good.
    private static final Duration UPLOAD_TIME = Duration.ofSeconds(60);

    private final Queue<Upload> waiting = new ArrayDeque<>();
    private long admittedBytes;

    private static final class Upload {
        private final RoutingContext request;
        private final Context eventLoop = Vertx.currentContext();
        private final long bytes;
        private boolean admitted;

        Upload(RoutingContext request, long bytes) {
            this.request = request;
            this.bytes = bytes;
        }
    }

    void register(@Observes Router router) {
        router.route().order(RouteOrder.BODY_LIMIT).handler(this::admit);
    }

    private void admit(RoutingContext context) {
        long length = declaredLength(context.request());
        if (length <= SMALL) {
            context.next();
        } else if (length > DocumentJson.LONGEST) {
            turnAway(
                    context,
                    Problem.of(
                            Refusal.LIMIT_EXCEEDED,
                            "The body has " + length + " bytes. The limit is " + DocumentJson.LONGEST
                                    + " for a document and " + Json.LONGEST_REQUEST + " for any other request."));
        } else {
            Upload upload = new Upload(context, length);
            if (enqueue(upload)) {
                context.addEndHandler(ended -> release(upload));
            } else {
                turnAway(
                        context,
                        Problem.of(Problem.OVERLOADED, "Too many large requests are waiting. Try again shortly."));
            }
        }
    }

    private static long declaredLength(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            return Long.parseLong(length);
        }
        // A body of unknown length counts as an ordinary large one, so that a few clients that stream can be served at
        // once.
        boolean streamed = request.headers().contains(HttpHeaders.TRANSFER_ENCODING)
                || (request.version() == HttpVersion.HTTP_2 && request.method().equals(HttpMethod.POST));
        return streamed ? DocumentJson.LONGEST / 4 : 0;
    }

    /** The body is read and dropped: many clients cannot see a reply until they have sent it all. */
    private static void turnAway(RoutingContext context, Problem problem) {
        closeUnlessUploaded(context);
        context.request().resume();
        problem.send(context.response());
    }

    private static long closeUnlessUploaded(RoutingContext context) {
        HttpServerRequest request = context.request();
        return context.vertx().setTimer(UPLOAD_TIME.toMillis(), timer -> {
            if (!request.isEnded()) {
                request.connection().close();
            }
        });
    }

    private synchronized boolean enqueue(Upload upload) {
        if (waiting.size() == MOST_WAITING) {
            return false;
        }
        waiting.add(upload);
        admitWaiting();
        return true;
    }

    private synchronized void release(Upload upload) {
        if (upload.admitted) {
            admittedBytes -= upload.bytes;
        } else {
            waiting.remove(upload);
        }
        admitWaiting();
    }

    private void admitWaiting() {
        while (!waiting.isEmpty() && admittedBytes + waiting.element().bytes <= BUDGET) {
            Upload upload = waiting.remove();
            upload.admitted = true;
            admittedBytes += upload.bytes;
            upload.eventLoop.runOnContext(now -> {
                long timer = closeUnlessUploaded(upload.request);
                upload.request.addEndHandler(ended -> upload.request.vertx().cancelTimer(timer));
                upload.request.next();
            });
        }
    }
}
