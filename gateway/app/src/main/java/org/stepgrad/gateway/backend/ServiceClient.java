package org.stepgrad.gateway.backend;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import jakarta.ws.rs.core.MediaType;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** HTTP to one service. Nothing here waits. */
final class ServiceClient {
    // More than all lanes have threads, so that no call waits for a connection behind a slow one.
    private static final int MOST_CONNECTIONS = 512;

    @SuppressWarnings("ArrayRecordComponent")
    record Reply(int status, String contentType, byte[] body) {}

    private final String url;
    private final Optional<String> authorization;
    private final HttpClient client;
    private final AtomicLong replies = new AtomicLong();

    ServiceClient(String url, Optional<String> authorization, int connectTimeoutMillis, Vertx vertx) {
        this.url = url.replaceFirst("/+$", "");
        this.authorization = authorization;
        this.client = vertx.createHttpClient(
                new HttpClientOptions().setConnectTimeout(connectTimeoutMillis).setMaxChunkSize(64 << 10),
                new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS));
    }

    /** How many replies have begun so far. While this grows, the service is alive. */
    long replies() {
        return replies.get();
    }

    /** The reply. Ending this future early closes the connection, which also stops the service's work. */
    CompletableFuture<Reply> send(HttpMethod method, String path, MultiMap headers, byte[] json) {
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setAbsoluteURI(url + path)
                .setHeaders(headers)
                .putHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON);
        authorization.ifPresent(header -> options.putHeader(HttpHeaders.AUTHORIZATION, header));
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        Future<HttpClientRequest> opened = client.request(options);
        opened.compose(request -> request.send(Buffer.buffer(json)).compose(this::read))
                .onComplete(reply::complete, reply::completeExceptionally);
        reply.exceptionally(ended -> {
            opened.onSuccess(HttpClientRequest::reset);
            return null;
        });
        return reply;
    }

    private Future<Reply> read(HttpClientResponse response) {
        replies.incrementAndGet();
        String type = String.valueOf(response.getHeader(HttpHeaders.CONTENT_TYPE));
        return body(response).map(body -> new Reply(response.statusCode(), type, body));
    }

    /** A growing buffer would take three times a long reply's length. */
    private static Future<byte[]> body(HttpClientResponse response) {
        String length = response.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length == null) {
            return response.body().map(Buffer::getBytes);
        }
        ByteBuffer body = ByteBuffer.allocate(Integer.parseInt(length));
        return response.handler(chunk -> body.put(chunk.getBytes())).end().map(ended -> body.array());
    }

    @Override
    public String toString() {
        return url;
    }
}
