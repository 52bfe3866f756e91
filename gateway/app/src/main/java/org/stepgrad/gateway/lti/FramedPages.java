package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.Response;
import java.lang.annotation.Annotation;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.RefusalPages;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.gateway.web.PagePolicy;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** The pages that an LMS frames. None sends X-Frame-Options, and only the registration's sites may frame one that acts. */
@Singleton
final class FramedPages implements RefusalPages {
    private static final Logger LOG = Logger.getLogger(FramedPages.class);

    /** For a page that only reports, where no registration says who may show it. */
    static final List<String> ANY_SITE = List.of("*");

    private final Template script;
    private final Template refusal;

    FramedPages(@Location("lti/script") Template script, @Location("lti/refusal") Template refusal) {
        this.script = script;
        this.refusal = refusal;
    }

    /**
     * A page that one of the scripts under /assets/lti fills.
     *
     * @param data what the script gets
     * @param formTargets the other sites that its forms may reach
     */
    Response scripted(
            String name, String title, @Nullable Object data, List<String> ancestors, List<String> formTargets) {
        String html = script.data(
                        "script", name, "title", title, "page", data == null ? "" : new String(Json.write(data), UTF_8))
                .render();
        return framed(Response.ok(html), ancestors, formTargets);
    }

    /** The work's page or, if it is refused, one that gives the cause. */
    Response orRefusal(Registration registration, Supplier<Response> work) {
        try {
            return work.get();
        } catch (Refusal cause) {
            return refused(cause, registration, registration.platform().ancestors());
        }
    }

    Response refused(Refusal cause, @Nullable Registration registration, List<String> ancestors) {
        String id = Tokens.id();
        LOG.infof("LTI request %s was refused: %s", id, cause.detail().replaceAll("[\\p{Cc}\\u2028\\u2029]", " "));
        Map<String, String> facts = new LinkedHashMap<>();
        if (registration != null) {
            facts.put("Registration", registration.id());
            facts.put("Issuer", registration.platform().issuer());
            facts.put("Client id", registration.platform().clientId());
        }
        facts.put(
                "Stepgrad's clock",
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        facts.put("In Stepgrad's log as", id);
        return framed(
                Response.status(Problem.statusOf(cause.code()))
                        .entity(refusal.data("cause", cause.detail(), "facts", facts)
                                .render()),
                ancestors,
                List.of());
    }

    @Override
    public @Nullable Response pageFor(String path, Problem problem) {
        return path.startsWith("/lti/") && !path.equals("/lti/jwks")
                ? refused(problem.refusal(), null, ANY_SITE)
                : null;
    }

    /** Makes a page of a problem that came before any registration was known, such as a spent quota, or that nobody foresaw. */
    @Framed
    @ServerResponseFilter
    void show(ContainerResponseContext response) {
        if (response.getEntity() instanceof Problem problem) {
            Response page = refused(problem.refusal(), null, ANY_SITE);
            response.getHeaders().putAll(page.getHeaders());
            response.setEntity(page.getEntity(), new Annotation[0], page.getMediaType());
        }
    }

    private static Response framed(Response.ResponseBuilder page, List<String> ancestors, List<String> formTargets) {
        return page.type("text/html;charset=UTF-8")
                .header(
                        PagePolicy.HEADER,
                        PagePolicy.SOURCES + "; form-action " + ("'self' " + String.join(" ", formTargets)).strip()
                                + "; frame-ancestors " + String.join(" ", ancestors))
                .header("Cache-Control", "no-store")
                .header("X-Content-Type-Options", "nosniff")
                // Stricter policies send "Origin: null" with a form.
                .header("Referrer-Policy", "strict-origin")
                .build();
    }
}
