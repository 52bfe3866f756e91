package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/**
 * What the tool keeps of a verified launch. An LMS's ids are unique only within a deployment, so the subject and the
 * course are {@code lti:REGISTRATION:DEPLOYMENT:} followed by them, each URL-encoded.
 *
 * @param name a learner's, to show to their teachers
 * @param link absent in deep linking
 * @param deepLinking the request's settings
 */
public record Launch(
        String registration,
        String tenant,
        String issuer,
        String deployment,
        String subject,
        @Nullable String name,
        Rights rights,
        String course,
        @Nullable Link link,
        @Nullable JsonNode deepLinking) {
    static final String VERSION = "1.3.0";
    static final String DEEP_LINKING = "LtiDeepLinkingRequest";
    private static final String RESOURCE_LINK = "LtiResourceLinkRequest";
    private static final int LONGEST_ID = 255;
    private static final int LONGEST_TEXT = 190;

    // Roles in the course, with their sub-roles. Teaching elsewhere in the institution gives no rights here.
    private static final Pattern COURSE_ROLE = Pattern.compile(
            "(?:http://purl\\.imsglobal\\.org/vocab/lis/v2/membership[#/]|urn:lti:role:ims/lis/)?(\\w+)(?:[#/]\\w+)?");

    /** What a person may do in the course. Each includes those before it. */
    public enum Rights {
        LEARN,
        /** Adds activities, and sees no results. */
        DESIGN,
        TEACH
    }

    /**
     * An activity in the LMS.
     *
     * @param item what deep linking put there
     * @param lineItem the URL of its grade column
     */
    public record Link(
            String id,
            @Nullable String title,
            @Nullable String item,
            @Nullable String lineItem) {}

    static Launch of(Registration registration, JsonNode claims) {
        String version = claims.path(Names.VERSION).asText("");
        if (!version.equals(VERSION)) {
            throw refused("The launch's LTI version must be " + VERSION + ", not " + Refusal.quoted(version) + ".");
        }
        String type = id(claims.path(Names.MESSAGE_TYPE), "message type");
        if (!type.equals(RESOURCE_LINK) && !type.equals(DEEP_LINKING)) {
            throw refused("Stepgrad takes resource link and deep linking launches, and this is an "
                    + Refusal.quoted(type) + ".");
        }
        String deployment = id(claims.path(Names.DEPLOYMENT), "deployment id");
        if (!registration.platform().deploys(deployment)) {
            throw refused(
                    "The deployment id '" + deployment
                            + "' is not one of this registration's. If the LMS's administrator installed the tool here, add the id to the registration on Stepgrad's LMS page, at /lti.");
        }
        String scope = scope(registration.id()) + Forms.escaped(deployment) + ":";
        String user = Forms.escaped(id(claims.path("sub"), "user id, 'sub'"));
        Rights rights = rights(claims.path(Names.ROLES));
        Link link = type.equals(RESOURCE_LINK) ? link(claims) : null;
        JsonNode context = claims.path(Names.CONTEXT).path("id");
        String course = !context.asText("").isEmpty()
                ? "course:" + Forms.escaped(id(context, "context id"))
                : link != null ? "link:" + Forms.escaped(link.id) : "user:" + user;
        return new Launch(
                registration.id(),
                registration.tenant(),
                claims.path("iss").asText(),
                deployment,
                Fields.name("sub", scope + user),
                rights == Rights.TEACH ? null : name(claims),
                rights,
                Fields.name("context", scope + course),
                link,
                link == null ? deepLinking(claims, rights) : null);
    }

    /** How the subjects and courses of a registration begin. */
    static String scope(String registration) {
        return "lti:" + registration + ":";
    }

    /** The LMS's own id for a learner, if they came to the course from its deployment. */
    static Optional<String> userId(String course, String learner) {
        int end = learner.lastIndexOf(':') + 1;
        String scope = learner.substring(0, end);
        String user = learner.substring(end);
        return scope.matches("lti:[^:]+:[^:]+:")
                        && course.startsWith(scope)
                        && user.matches("(?:[\\w.*-]|%[0-9A-F]{2})++")
                ? Optional.of(URLDecoder.decode(user, UTF_8))
                : Optional.empty();
    }

    private static Rights rights(JsonNode roles) {
        if (!roles.isArray()) {
            throw refused("The launch has no roles claim.");
        }
        return roles.valueStream()
                .map(role -> COURSE_ROLE.matcher(role.asText()))
                .filter(Matcher::matches)
                .map(role -> switch (role.group(1)) {
                    case "Instructor", "TeachingAssistant", "Administrator" -> Rights.TEACH;
                    case "ContentDeveloper" -> Rights.DESIGN;
                    default -> Rights.LEARN;
                })
                .max(Comparator.naturalOrder())
                .orElse(Rights.LEARN);
    }

    private static Link link(JsonNode claims) {
        JsonNode link = claims.path(Names.RESOURCE_LINK);
        String lineItem = claims.path(Names.GRADE_SERVICE).path("lineitem").asText("");
        return new Link(
                id(link.path("id"), "resource link"),
                text(link.path("title").asText("")),
                text(claims.path(Names.CUSTOM).path(Names.ITEM_PARAMETER).asText("")),
                lineItem.isEmpty() ? null : lineItem);
    }

    private static JsonNode deepLinking(JsonNode claims, Rights rights) {
        JsonNode settings = claims.path(Names.DEEP_LINKING);
        if (rights == Rights.LEARN) {
            throw refused(
                    "Only a teacher or a designer of the course can add an activity, and the launch has neither role.");
        }
        if (!settings.path("deep_link_return_url").isTextual()) {
            throw refused("The deep linking request has no return URL.");
        }
        if (settings.path("accept_types")
                .valueStream()
                .noneMatch(type -> type.asText().equals("ltiResourceLink"))) {
            throw refused(
                    "This place in the LMS does not take LTI links. Add Stepgrad as an activity or an assignment.");
        }
        return settings;
    }

    private static @Nullable String name(JsonNode claims) {
        String whole = text(claims.path("name").asText(""));
        return whole != null
                ? whole
                : text(claims.path("given_name").asText("") + " "
                        + claims.path("family_name").asText(""));
    }

    /** A label is never a reason to refuse a launch, so it is made to fit. */
    private static @Nullable String text(String given) {
        String text =
                given.replaceAll("[\\p{Cc}\\p{Cs}\\p{Z}\\uFEFF\\u200B]+", " ").strip();
        return text.isEmpty()
                ? null
                : text.substring(
                        0, text.offsetByCodePoints(0, Math.min(LONGEST_TEXT, text.codePointCount(0, text.length()))));
    }

    /** Moodle sends some ids as numbers. */
    private static String id(JsonNode claim, String what) {
        String id = claim.isTextual() || claim.isIntegralNumber() ? claim.asText() : "";
        if (id.isBlank() || id.length() > LONGEST_ID) {
            throw refused(
                    "The launch has no " + what + (id.isBlank() ? "." : " of at most " + LONGEST_ID + " characters."));
        }
        return id;
    }

    private static Refusal refused(String cause) {
        return new Refusal(Problem.FORBIDDEN, cause);
    }

    /** Without one, a link or a person stands in for the course. */
    boolean hasContext() {
        return course.split(":", -1)[3].equals("course");
    }

    Caller caller(Role role, @Nullable String assignment) {
        return Caller.of(tenant, subject, role).named(name).limitedTo(course, assignment);
    }
}
