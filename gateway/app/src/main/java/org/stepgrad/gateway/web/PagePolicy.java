package org.stepgrad.gateway.web;

import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Gives each HTML reply that sets no content security policy of its own the strict one. */
public final class PagePolicy {
    /** The header's name. */
    public static final String HEADER = "Content-Security-Policy";

    /** Our own files and nothing inline. A page that others may frame, or that posts elsewhere, adds to this. */
    public static final String SOURCES = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self';"
            + " img-src 'self' blob:; connect-src 'self'; frame-src 'self'; base-uri 'none'";

    private static final String STRICT = SOURCES + "; form-action 'self'; frame-ancestors 'self'";

    @ServerResponseFilter
    void apply(ContainerResponseContext response) {
        MediaType type = response.getMediaType();
        if (type != null
                && type.isCompatible(MediaType.TEXT_HTML_TYPE)
                && !response.getHeaders().containsKey(HEADER)) {
            response.getHeaders().putSingle(HEADER, STRICT);
            response.getHeaders().putSingle("X-Content-Type-Options", "nosniff");
            response.getHeaders().putSingle("Referrer-Policy", "same-origin");
        }
    }
}
