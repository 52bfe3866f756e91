package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.HttpServerRequest;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stepgrad.http.Body;
import org.stepgrad.spi.Refusal;

/** Queries and form bodies. */
final class Forms {
    private static final int LONGEST = 256 << 10;
    private static final int MOST_FIELDS = 100;

    private Forms() {}

    /** The fields of a request's query and of its body, without the empty ones. */
    static Map<String, String> read(HttpServerRequest request, Body body) {
        if (body.length() > LONGEST) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "The LMS's message has more than " + LONGEST + " bytes.");
        }
        String text = requireNonNullElse(request.query(), "") + "&" + new String(body.bytes(), UTF_8);
        Map<String, String> fields = new LinkedHashMap<>();
        try {
            new QueryStringDecoder(text, UTF_8, false, MOST_FIELDS, true)
                    .parameters()
                    .forEach((name, values) -> fields.put(name, values.get(values.size() - 1)));
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The LMS's message is not a URL-encoded form.");
        }
        fields.values().removeIf(String::isEmpty);
        return fields;
    }

    static String required(Map<String, String> fields, String name) {
        String value = fields.get(name);
        if (value == null) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The request has no '" + name
                            + "'. Open the activity from its course. In the LMS, the tool's LTI version must be 1.3, its login URL must end in /lti/login and its redirection URL in /lti/launch.");
        }
        return value;
    }

    static String write(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + escaped(field.getValue()))
                .collect(Collectors.joining("&"));
    }

    /** A URL with more path before its query, and more fields after it. */
    static String extended(String url, String path, Map<String, String> fields) {
        String[] parts = url.replaceFirst("#.*", "").split("\\?", 2);
        String query = Stream.of(parts.length > 1 ? parts[1] : "", write(fields))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("&"));
        return (path.isEmpty() ? parts[0] : parts[0].replaceFirst("/$", "") + path)
                + (query.isEmpty() ? "" : "?" + query);
    }

    static String escaped(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
