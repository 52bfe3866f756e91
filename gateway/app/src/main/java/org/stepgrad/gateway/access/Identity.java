package org.stepgrad.gateway.access;

import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;

/**
 * A request's caller, and how that is known.
 *
 * @param ambient whether a browser would give another site's request the same caller, as with a cookie or on loopback
 * @param rejection why the request's bearer token was not accepted
 */
record Identity(Caller caller, boolean ambient, @Nullable String rejection) {
    static final Identity LOCAL = new Identity(Caller.LOCAL, true, null);
    static final Identity ANONYMOUS = new Identity(Caller.ANONYMOUS, true, null);

    private static final String KEY = "stepgrad.identity";

    static Identity of(RoutingContext request) {
        return request.get(KEY, ANONYMOUS);
    }

    void proceedWith(RoutingContext request) {
        request.put(KEY, this).next();
    }
}
