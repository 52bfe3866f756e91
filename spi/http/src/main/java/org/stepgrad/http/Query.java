package org.stepgrad.http;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.stepgrad.spi.Refusal;

/** A request's query parameters. */
@Singleton
public final class Query {
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    void register(@Observes Router router) {
        router.route().order(RouteOrder.ADDRESS).handler(context -> {
            if (isDecodable(context.request().uri())) {
                context.next();
            } else {
                context.request().resume();
                Problem.of(
                                Refusal.INVALID_ARGUMENT,
                                "The URL has a character that must be percent-encoded. Write % as %25, and θ as %CE%B8.")
                        .send(context.response());
            }
        });
    }

    /** A query may hold any printable ASCII, as browsers send it. A path must be strictly encoded. */
    private static boolean isDecodable(String address) {
        boolean inQuery = false;
        for (int i = 0; i < address.length(); i++) {
            char c = address.charAt(i);
            inQuery |= c == '?';
            if (c <= ' ' || c > '~' || (!inQuery && "\"<>\\^`{|}[]".indexOf(c) >= 0)) {
                return false;
            }
        }
        return address.indexOf('%') < 0 || !BROKEN_ESCAPE.matcher(address).find();
    }

    /**
     * Each parameter with its one value, in a map that the caller may change.
     *
     * @param lists the parameters that may repeat; their values are joined by commas
     */
    public static Map<String, String> of(HttpServerRequest request, String... lists) {
        Map<String, String> parameters = new HashMap<>();
        if (request.query() == null) {
            return parameters;
        }
        // A semicolon separates a program's statements, and not parameters.
        for (Map.Entry<String, String> parameter : request.params(true)) {
            parameters.merge(parameter.getKey(), parameter.getValue(), (first, second) -> {
                if (!List.of(lists).contains(parameter.getKey())) {
                    throw new Refusal(
                            Refusal.INVALID_ARGUMENT,
                            "The query gives " + Refusal.quoted(parameter.getKey()) + " twice.");
                }
                return first + "," + second;
            });
        }
        return parameters;
    }
}
