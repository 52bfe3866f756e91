package org.stepgrad.gateway.api;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Compresses large replies on the thread that made them. Small ones would gain less time than they cost. */
public final class Compression {
    private static final int SMALLEST = 16 << 10;
    private static final Pattern GZIP =
            Pattern.compile("(?i)(?:^|,)\\s*gzip\\s*(?:;\\s*q=(?:1|0\\.0*[1-9])[0-9.]*\\s*)?(?:,|$)");

    private Compression() {}

    public static Response.ResponseBuilder of(HttpServerRequest http, byte[] body) {
        if (body.length < SMALLEST) {
            return Response.ok(body);
        }
        boolean accepted = http.headers().getAll(HttpHeaders.ACCEPT_ENCODING).stream()
                .anyMatch(header -> GZIP.matcher(header).find());
        if (!accepted) {
            return Response.ok(body).header("Vary", "Accept-Encoding");
        }
        // Quarkus marks a reply that it will not compress as "identity", and later drops the header with all its
        // values.
        http.response().headers().remove(HttpHeaders.CONTENT_ENCODING);
        return Response.ok(gzip(body)).header("Content-Encoding", "gzip").header("Vary", "Accept-Encoding");
    }

    private static byte[] gzip(byte[] body) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(body.length / 4);
        try (OutputStream out = new FastGzip(packed)) {
            out.write(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, 8192);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
