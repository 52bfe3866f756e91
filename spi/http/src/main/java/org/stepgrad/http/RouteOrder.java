package org.stepgrad.http;

/** The order of the filters that run before any endpoint. Quarkus's own start at -1000, and its authentication at -200. */
public final class RouteOrder {
    public static final int REQUEST_ID = -3000;
    public static final int ADDRESS = -2500;
    public static final int ACCESS = -2000;

    /** After all filters, and before Quarkus REST. */
    public static final int SHORTCUT = 1000;

    private RouteOrder() {}
}
