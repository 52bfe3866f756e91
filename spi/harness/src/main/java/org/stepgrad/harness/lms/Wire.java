package org.stepgrad.harness.lms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The forms, JSON and HTTP that the platform and its visitors speak. */
public final class Wire {
    /** The prefix of LTI's names. */
    public static final String SPEC = "https://purl.imsglobal.org/spec/";

    /** The prefix of the core claims. */
    public static final String CLAIM = SPEC + "lti/claim/";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private Wire() {}

    /** A reply other than success. */
    static final class Rejection extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int status;

        Rejection(int status, String reason) {
            super(reason);
            this.status = status;
        }
    }

    record Request(String method, URI url, Map<String, String> fields, String body, Function<String, String> header) {
        String field(String name) {
            return fields.getOrDefault(name, "");
        }
    }

    record Reply(int status, String type, String body) {
        static Reply json(Object value) {
            return new Reply(200, "application/json", tree(value).toString());
        }

        static Reply html(String body) {
            return new Reply(200, "text/html; charset=utf-8", "<!DOCTYPE html><html lang=en><title>LMS</title>" + body);
        }
    }

    static void require(boolean rule, String broken) {
        if (!rule) {
            throw new Rejection(400, broken);
        }
    }

    public static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode tree(Object value) {
        return JSON.valueToTree(value);
    }

    public static Map<String, String> fields(@Nullable String form) {
        return Arrays.stream(requireNonNullElse(form, "").split("&"))
                .filter(pair -> pair.contains("="))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> URLDecoder.decode(pair[0], UTF_8), pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    public static String form(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }

    /** A request that follows no redirect, with headers as name, value, name, value. */
    public static HttpResponse<String> send(String method, String url, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        try {
            return HTTP.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
