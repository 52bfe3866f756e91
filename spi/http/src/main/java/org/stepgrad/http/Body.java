package org.stepgrad.http;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveResourceInfo;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyReader;
import org.jboss.resteasy.reactive.server.spi.ServerRequestContext;
import org.stepgrad.json.Json;

/**
 * A request's body, as a resource method's parameter. A large one waits in the {@link Spool} and takes no memory until it
 * is read, so read it in a {@link Lane} unless it {@link #isSmall}.
 */
public final class Body {
    /** The most bytes that may be parsed on the event loop. Classroom-sized requests fit many times over. */
    public static final int SMALL = 16 << 10;

    public static final Body EMPTY = of(new byte[0]);

    private final int length;
    private final Supplier<byte[]> source;

    Body(int length, Supplier<byte[]> source) {
        this.length = length;
        this.source = source;
    }

    public static Body of(byte[] bytes) {
        return new Body(bytes.length, () -> bytes);
    }

    public int length() {
        return length;
    }

    public boolean isSmall() {
        return length <= SMALL;
    }

    public byte[] bytes() {
        return source.get();
    }

    /** The body as a request of this type. */
    public <T> T read(Class<T> type) {
        return Json.readRequest(bytes(), type);
    }

    /** Stands in for the request's stream once {@link LargeBodies} has received all of it. */
    @SuppressWarnings("InputStreamSlowMultibyteRead")
    static final class Received extends InputStream {
        private final Body body;

        Received(Body body) {
            this.body = body;
        }

        @Override
        public int read() {
            throw new IllegalStateException("A resource method must take its body as a Body");
        }
    }

    /** Supplies the parameter. */
    @Provider
    public static final class Reader implements ServerMessageBodyReader<Body> {
        @Override
        public boolean isReadable(Class<?> type, Type generic, ResteasyReactiveResourceInfo target, MediaType media) {
            return type == Body.class;
        }

        @Override
        public Body readFrom(Class<Body> type, Type generic, MediaType media, ServerRequestContext context)
                throws IOException {
            return from(context.getInputStream());
        }

        @Override
        public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
            return type == Body.class;
        }

        @Override
        public Body readFrom(
                Class<Body> type,
                Type genericType,
                Annotation[] annotations,
                MediaType mediaType,
                MultivaluedMap<String, String> headers,
                InputStream stream)
                throws IOException {
            return from(stream);
        }

        private static Body from(InputStream stream) throws IOException {
            return stream instanceof Received received ? received.body : of(stream.readAllBytes());
        }
    }
}
