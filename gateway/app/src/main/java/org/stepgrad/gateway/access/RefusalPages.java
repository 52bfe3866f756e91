package org.stepgrad.gateway.access;

import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Problem;

/** Shows a problem where a person will read it, for requests that are turned away before they reach an endpoint. */
public interface RefusalPages {
    /** The page, with its HTML as the entity; null if the path is one that programs call. */
    @Nullable
    Response pageFor(String path, Problem problem);
}
