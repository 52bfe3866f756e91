package org.stepgrad.http;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;
import org.jspecify.annotations.Nullable;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Holds request bodies to their limit, and receives the large ones into the {@link Spool}. */
@Singleton
final class LargeBodies {
    // A full queue of a lane holds up to 2,048 bodies of this length.
    private static final int IN_MEMORY = 64 << 10;

    private final Spool spool;

    LargeBodies(Spool spool) {
        this.spool = spool;
    }

    /** This follows the check of access, so that no stranger's body is kept. */
    @ServerRequestFilter(nonBlocking = true, priority = 1)
    void receive(ResteasyReactiveContainerRequestContext call, RoutingContext context) {
        HttpServerRequest request = context.request();
        String header = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        long declared = header == null ? 0 : Long.parseLong(header);
        if (header == null ? isStreamed(request) : declared > IN_MEMORY) {
            new Upload(call, context).start(declared);
        }
    }

    private static boolean isStreamed(HttpServerRequest request) {
        return request.version() == HttpVersion.HTTP_2
                ? !request.method().equals(HttpMethod.GET) && !request.isEnded()
                : request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
    }

    private final class Upload {
        private final ResteasyReactiveContainerRequestContext call;
        private final RoutingContext context;
        private final HttpServerRequest request;
        private final int longest;
        private Buffer unwritten = Buffer.buffer();
        private Spool.@Nullable File file;
        private long received;
        private boolean over;

        Upload(ResteasyReactiveContainerRequestContext call, RoutingContext context) {
            this.call = call;
            this.context = context;
            this.request = context.request();
            this.longest = call.getServerRequestContext()
                            .getResteasyReactiveResourceInfo()
                            .getResourceClass()
                            .isAnnotationPresent(TakesDocuments.class)
                    ? DocumentJson.LONGEST
                    : Json.LONGEST_REQUEST;
        }

        void start(long declared) {
            // A refused body is still read, and dropped: many clients see no reply until they have sent it all.
            request.resume();
            requireWithinLimit(declared);
            call.suspend();
            request.handler(chunk -> attempt(() -> add(chunk)));
            request.endHandler(ended -> attempt(this::finish));
            request.exceptionHandler(broken -> fail(new Refusal(Refusal.INVALID_ARGUMENT, "The body was cut off.")));
            if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
                request.response().writeContinue();
            }
        }

        private void requireWithinLimit(long length) {
            if (length > longest) {
                throw new Refusal(
                        Refusal.LIMIT_EXCEEDED, "The body is longer than the limit of " + longest + " bytes.");
            }
        }

        private void add(Buffer chunk) {
            received += chunk.length();
            requireWithinLimit(received);
            if (unwritten.appendBuffer(chunk).length() > IN_MEMORY) {
                write();
            }
        }

        /** This goes to the page cache, so it is quick enough for the event loop. */
        private Spool.File write() {
            if (file == null) {
                file = spool.open(context, request::isEnded);
            }
            file.append(unwritten.getBytes());
            unwritten = Buffer.buffer();
            return file;
        }

        private void finish() {
            call.setEntityStream(new Body.Received(file == null ? Body.of(unwritten.getBytes()) : bodyIn(write())));
            over = true;
            call.resume();
        }

        private static Body bodyIn(Spool.File whole) {
            int length = whole.length();
            return new Body(length, () -> whole.read(0, length));
        }

        private void attempt(Runnable step) {
            try {
                if (!over) {
                    step.run();
                }
            } catch (Refusal refusal) {
                fail(refusal);
            }
        }

        private void fail(Refusal refusal) {
            if (!over) {
                over = true;
                call.resume(refusal);
            }
        }
    }
}
