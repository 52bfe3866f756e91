package org.stepgrad.http;

import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.stepgrad.spi.Refusal;

/** Turns whatever a resource method throws into a problem reply. */
final class ProblemMappers {
    private static final Logger LOG = Logger.getLogger(ProblemMappers.class);

    @ServerExceptionMapper
    Response refused(Refusal refusal) {
        return Problem.of(refusal).response().build();
    }

    @ServerExceptionMapper
    Response notServed(WebApplicationException exception, HttpServerRequest request) {
        Response given = exception.getResponse();
        if (given.hasEntity() || given.getStatus() < 400) {
            return given;
        }
        if (exception.getCause() instanceof Refusal refusal) {
            return refused(refusal);
        }
        String call = request.method() + " " + Refusal.quoted(request.path());
        Problem problem = switch (given.getStatus()) {
            case 401 -> Problem.of(Problem.UNAUTHORIZED, call + " needs credentials.");
            case 403 -> Problem.of(Problem.FORBIDDEN, call + " is not allowed.");
            case 404 -> Problem.of(Problem.NOT_FOUND, "There is nothing at " + Refusal.quoted(request.path()) + ".");
            case 405 ->
                Problem.of(
                        "method_not_allowed",
                        Refusal.quoted(request.path()) + " does not take " + request.method() + ".");
            case 406 -> Problem.of("not_acceptable", call + " has no reply that the Accept header allows.");
            case 413 -> Problem.of(Refusal.LIMIT_EXCEEDED, "The request is too large.");
            case 415 ->
                Problem.of(
                        "unsupported_media_type",
                        call + " does not take this Content-Type. Send JSON with Content-Type: application/json.");
            default ->
                given.getStatus() < 500
                        ? Problem.of(
                                Refusal.INVALID_ARGUMENT, call + " has a header or a parameter that cannot be read.")
                        : internal(exception, request);
        };
        Response.ResponseBuilder reply = problem.response();
        given.getHeaders().forEach((name, values) -> values.forEach(value -> reply.header(name, value)));
        return reply.build();
    }

    @ServerExceptionMapper
    Response failed(Throwable failure, HttpServerRequest request) {
        return internal(failure, request).response().build();
    }

    /** The reply that the mappers give to any failure. */
    static Response replyTo(Throwable failure, HttpServerRequest request) {
        ProblemMappers mappers = new ProblemMappers();
        if (failure instanceof Refusal refusal) {
            return mappers.refused(refusal);
        }
        return failure instanceof WebApplicationException exception
                ? mappers.notServed(exception, request)
                : mappers.failed(failure, request);
    }

    private static Problem internal(Throwable failure, HttpServerRequest request) {
        if (!request.response().closed()) {
            LOG.errorf(
                    failure,
                    "Request %s failed: %s %s",
                    request.getHeader(RequestIds.HEADER),
                    request.method(),
                    request.path());
        }
        return failure instanceof OutOfMemoryError
                ? Problem.of(Problem.OVERLOADED, "The server is short of memory. Try again, or send less.")
                : Problem.of(
                        Problem.INTERNAL_ERROR,
                        "The server failed. Its log has the cause, under this reply's " + RequestIds.HEADER + ".");
    }
}
