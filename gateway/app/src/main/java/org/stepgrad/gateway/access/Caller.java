package org.stepgrad.gateway.access;

import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who a request comes from, and how far they reach.
 *
 * @param subject unique within the tenant; a learner's id in assignments
 * @param name to show to teachers
 * @param courses the only courses that the caller reaches; null for the whole tenant
 * @param assignment the only assignment that the caller reaches
 * @param apiKey the id of the key that the caller holds or signed in with
 */
public record Caller(
        String tenant,
        String subject,
        @Nullable String name,
        Role role,
        @Nullable Set<String> courses,
        @Nullable String assignment,
        @Nullable String apiKey) {
    /** The tenant that every installation starts with. */
    public static final String DEFAULT_TENANT = "default";

    /** Belongs to no tenant, so no query can find stored data for it. */
    public static final Caller ANONYMOUS = of("", "", Role.ANYONE);

    /** Whoever sits at the machine, while access is local. */
    public static final Caller LOCAL = of(DEFAULT_TENANT, "local", Role.OPERATOR);

    /** A caller who reaches the whole tenant. */
    public static Caller of(String tenant, String subject, Role role) {
        return new Caller(tenant, subject, null, role, null, null, null);
    }

    /** The caller of a request. A resource method gets the context by declaring it as a parameter. */
    public static Caller of(RoutingContext request) {
        return Identity.of(request).caller();
    }

    public Caller named(@Nullable String name) {
        return new Caller(tenant, subject, name, role, courses, assignment, apiKey);
    }

    /** The same caller within one course and, if it is given, one assignment. */
    public Caller limitedTo(String course, @Nullable String assignment) {
        return new Caller(tenant, subject, name, role, Set.of(course), assignment, apiKey);
    }

    public boolean reaches(String tenant, @Nullable String course, String assignment) {
        return this.tenant.equals(tenant)
                && (courses == null || (course != null && courses.contains(course)))
                && (this.assignment == null || this.assignment.equals(assignment));
    }
}
