package org.stepgrad.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveResourceInfo;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyWriter;
import org.jboss.resteasy.reactive.server.spi.ServerRequestContext;

/** Moves a large reply into the {@link Spool}, and sends it from there as fast as its client reads. */
@Singleton
final class LargeReplies {
    // A socket's own buffer takes most of a shorter reply.
    private static final int IN_MEMORY = 1 << 20;

    private final Spool spool;

    LargeReplies(Spool spool) {
        this.spool = spool;
    }

    @ServerResponseFilter
    void spool(ResteasyReactiveContainerRequestContext call, ContainerResponseContext reply, RoutingContext context) {
        if (reply.getEntity() instanceof byte[] bytes
                && isLarge(bytes)
                && !context.request().method().equals(HttpMethod.HEAD)) {
            call.suspend();
            spooled(bytes, context)
                    .onSuccess(download -> {
                        reply.setEntity(download);
                        call.resume();
                    })
                    .onFailure(call::resume);
        }
    }

    static boolean isLarge(byte[] body) {
        return body.length > IN_MEMORY;
    }

    Future<Download> spooled(byte[] body, RoutingContext context) {
        return Future.succeededFuture(body).compose(bytes -> {
            Spool.File file = spool.open(context, context.response()::ended);
            return context.vertx()
                    .executeBlocking(
                            () -> {
                                file.append(bytes);
                                return new Download(
                                        file,
                                        context.response(),
                                        context.request().connection());
                            },
                            false);
        });
    }

    /** The entity that takes the bytes' place. */
    public record Download(Spool.File file, HttpServerResponse response, HttpConnection connection) {
        Future<Void> send() {
            response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(file.length()));
            // Resetting the response would keep its end handlers from running, and so the file open.
            return Future.succeededFuture(0).compose(this::sendFrom).onFailure(broken -> connection.close());
        }

        private Future<Void> sendFrom(int offset) {
            int left = file.length() - offset;
            return left <= Spool.PIECE
                    ? response.end(Buffer.buffer(file.read(offset, left)))
                    : response.write(Buffer.buffer(file.read(offset, Spool.PIECE)))
                            .compose(written -> sendFrom(offset + Spool.PIECE));
        }
    }

    /** Writes that entity. */
    @Provider
    public static final class Writer implements ServerMessageBodyWriter<Download> {
        @Override
        public void writeResponse(Download download, Type type, ServerRequestContext context) {
            ResteasyReactiveRequestContext call = (ResteasyReactiveRequestContext) context;
            call.suspend();
            download.send().onComplete(sent -> call.resume());
        }

        @Override
        public boolean isWriteable(Class<?> type, Type generic, ResteasyReactiveResourceInfo target, MediaType media) {
            return true;
        }

        @Override
        public boolean isWriteable(Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
            return true;
        }

        @Override
        public void writeTo(
                Download download,
                Class<?> type,
                Type generic,
                Annotation[] annotations,
                MediaType media,
                MultivaluedMap<String, Object> headers,
                OutputStream out)
                throws IOException {
            out.write(download.file.read(0, download.file.length()));
        }
    }
}
