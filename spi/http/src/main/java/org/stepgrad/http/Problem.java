package org.stepgrad.http;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/**
 * An RFC 9457 problem reply. Its type is the default one, so its title is the status's name.
 *
 * @param code what programs switch on
 * @param line of the first mark
 * @param column of the first mark
 * @param marks labelled stretches of the request's text
 * @param fix text to put in place of the first mark
 * @param missing every name that still needs a value
 */
public record Problem(
        String title,
        int status,
        String code,
        String detail,
        @Nullable Integer line,
        @Nullable Integer column,
        @Nullable List<Refusal.Mark> marks,
        @Nullable String fix,
        @Nullable List<String> missing) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static final String UNAUTHORIZED = "unauthorized";
    public static final String FORBIDDEN = "forbidden";
    public static final String NOT_FOUND = "not_found";
    public static final String CONFLICT = "conflict";
    public static final String RATE_LIMITED = "rate_limited";
    public static final String OVERLOADED = "overloaded";
    public static final String UNAVAILABLE = "unavailable";
    public static final String INTERNAL_ERROR = "internal_error";

    /** The one place where a code gets its status. */
    public static int statusOf(String code) {
        return switch (code) {
            case UNAUTHORIZED -> 401;
            case FORBIDDEN -> 403;
            case NOT_FOUND, Refusal.UNKNOWN_RENDERER -> 404;
            case "method_not_allowed" -> 405;
            case "not_acceptable" -> 406;
            case CONFLICT, "no_attempts_left", "past_due" -> 409;
            case Refusal.LIMIT_EXCEEDED -> 413;
            case "unsupported_media_type" -> 415;
            case RATE_LIMITED -> 429;
            case INTERNAL_ERROR -> 500;
            case "renderer_failed" -> 502;
            case OVERLOADED, UNAVAILABLE, "renderer_suspended" -> 503;
            case "renderer_timeout" -> 504;
            default -> 400;
        };
    }

    public static Problem of(Refusal refusal) {
        int status = statusOf(refusal.code());
        List<Refusal.Mark> marks = refusal.marks();
        return new Problem(
                Response.Status.fromStatusCode(status).getReasonPhrase(),
                status,
                refusal.code(),
                refusal.detail(),
                marks.isEmpty() ? null : marks.get(0).line(),
                marks.isEmpty() ? null : marks.get(0).column(),
                marks.isEmpty() ? null : marks,
                refusal.fix(),
                refusal.missing().isEmpty() ? null : refusal.missing());
    }

    public static Problem of(String code, String detail) {
        return of(new Refusal(code, detail));
    }

    /** The refusal that this was made from, on the other side of a call. */
    public Refusal refusal() {
        return new Refusal(
                code,
                detail,
                Objects.requireNonNullElse(marks, List.of()),
                fix,
                Objects.requireNonNullElse(missing, List.of()));
    }

    /** The reply of a resource method. Its entity is this record, which a response filter may turn into another form. */
    public Response.ResponseBuilder response() {
        Response.ResponseBuilder response =
                Response.status(status).type(MEDIA_TYPE).entity(this);
        return asksForRetry() ? response.header("Retry-After", "1") : response;
    }

    /** Ends a request from a route filter. */
    public void send(HttpServerResponse response) {
        if (asksForRetry() && !response.headers().contains("Retry-After")) {
            response.putHeader("Retry-After", "1");
        }
        response.setStatusCode(status).putHeader("Content-Type", MEDIA_TYPE).end(Buffer.buffer(Json.write(this)));
    }

    private boolean asksForRetry() {
        return status == 429 || status == 503;
    }
}
