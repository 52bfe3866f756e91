package org.stepgrad.gateway.signin;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Turns a provider's claims into a caller, by the settings under {@code stepgrad.oidc}. */
final class ClaimMapping {
    private final String subjectClaim;
    private final String rolesClaim;
    private final Optional<String> tenantClaim;
    private final Optional<String> coursesClaim;
    private final String tenant;
    private final Set<String> administrators;
    private final Set<String> teachers;
    private final Optional<Set<String>> learners;

    ClaimMapping(Function<String, Optional<String>> settings) {
        Function<String, Optional<String>> setting =
                name -> settings.apply("stepgrad.oidc." + name).map(String::strip);
        subjectClaim = setting.apply("subject-claim").orElse("sub");
        rolesClaim = setting.apply("roles-claim").orElse("roles");
        tenantClaim = setting.apply("tenant-claim");
        coursesClaim = setting.apply("courses-claim");
        tenant = setting.apply("tenant").orElse(Caller.DEFAULT_TENANT);
        // A university's provider has many an "administrator" who is not ours.
        administrators = listed(setting.apply("administrator-roles").orElse("stepgrad-administrator"));
        teachers = listed(setting.apply("teacher-roles").orElse("stepgrad-teacher"));
        learners = setting.apply("learner-roles").map(ClaimMapping::listed);
    }

    private static Set<String> listed(String names) {
        return Set.copyOf(List.of(names.split("\\s*,\\s*")));
    }

    Caller caller(Map<String, Object> claims) {
        Role role = role(values(claims, rolesClaim));
        Set<String> courses = role == Role.ADMINISTRATOR
                ? null
                : coursesClaim.map(claim -> Set.copyOf(values(claims, claim))).orElse(null);
        String name = Stream.of("name", "preferred_username")
                .flatMap(claim -> values(claims, claim).stream())
                .findFirst()
                .orElse(null);
        return new Caller(
                tenantClaim.map(claim -> only(claims, claim)).orElse(tenant),
                only(claims, subjectClaim),
                name,
                role,
                courses,
                null,
                null);
    }

    private Role role(List<String> held) {
        if (!Collections.disjoint(held, administrators)) {
            return Role.ADMINISTRATOR;
        }
        if (!Collections.disjoint(held, teachers)) {
            return Role.TEACHER;
        }
        if (learners.filter(needed -> Collections.disjoint(held, needed)).isPresent()) {
            throw new Refusal(Problem.UNAUTHORIZED, "Your account has none of the roles that may use this Stepgrad.");
        }
        return Role.LEARNER;
    }

    private static String only(Map<String, Object> claims, String claim) {
        List<String> values = values(claims, claim);
        if (values.size() != 1) {
            throw new Refusal(
                    Problem.UNAUTHORIZED,
                    "The sign-in provider must send one value in the claim " + Refusal.quoted(claim) + ", and sent "
                            + values.size() + ".");
        }
        return values.get(0);
    }

    /** A claim is named whole, as a URL is, or by a path with dots, such as {@code realm_access.roles}. */
    private static List<String> values(Map<?, ?> claims, String name) {
        Object value = claims.get(name);
        int dot = name.indexOf('.');
        if (value == null && dot > 0 && claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner) {
            return values(inner, name.substring(dot + 1));
        }
        Stream<?> items = value instanceof Collection<?> several ? several.stream() : Stream.ofNullable(value);
        return items.filter(item -> item instanceof String || item instanceof Number)
                .map(Object::toString)
                .filter(text -> !text.isBlank())
                .map(text -> Fields.name(name, text))
                .toList();
    }
}
