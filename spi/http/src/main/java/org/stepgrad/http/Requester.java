package org.stepgrad.http;

import io.smallrye.common.vertx.ContextLocals;
import io.smallrye.common.vertx.VertxContext;

/** Whose request this thread works for. Lanes and the spool share themselves out among requesters. */
public final class Requester {
    private static final String KEY = Requester.class.getName();
    private static final Object UNNAMED = new Object();

    private Requester() {}

    /** Names the current request's requester. Equal objects stand for the same one. */
    public static void set(Object requester) {
        ContextLocals.put(KEY, requester);
    }

    static Object current() {
        return VertxContext.isOnDuplicatedContext() ? ContextLocals.get(KEY, UNNAMED) : UNNAMED;
    }
}
