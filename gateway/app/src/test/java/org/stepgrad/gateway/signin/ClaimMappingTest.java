package org.stepgrad.gateway.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;

class ClaimMappingTest {
    private static Caller caller(Map<String, String> settings, Map<String, Object> claims) {
        return new ClaimMapping(name -> Optional.ofNullable(settings.get(name.replace("stepgrad.oidc.", ""))))
                .caller(claims);
    }

    @Test
    void rolesAreFoundInANestedClaimAndInOneNamedByAUrl() {
        assertThat(caller(
                                Map.of("roles-claim", "realm_access.roles", "teacher-roles", "staff, faculty"),
                                Map.of("sub", "u", "realm_access", Map.of("roles", List.of("faculty"))))
                        .role())
                .isEqualTo(Role.TEACHER);
        assertThat(caller(
                                Map.of("roles-claim", "https://example.edu/roles"),
                                Map.of("sub", "u", "https://example.edu/roles", "stepgrad-administrator"))
                        .role())
                .isEqualTo(Role.ADMINISTRATOR);
    }

    @Test
    void withLearnerRolesSetAnAccountWithoutOneIsRefused() {
        assertThatThrownBy(() ->
                        caller(Map.of("learner-roles", "student"), Map.of("sub", "u", "roles", List.of("alumni"))))
                .hasMessageContaining("none of the roles");
    }

    @Test
    void aTeacherWhoseCoursesClaimIsMissingReachesNoCourse() {
        Map<String, String> settings = Map.of("courses-claim", "groups", "subject-claim", "number");

        assertThat(caller(settings, Map.of("number", 4711L, "roles", "stepgrad-teacher")))
                .extracting(Caller::subject, Caller::courses)
                .containsExactly("4711", Set.of());
        assertThat(caller(settings, Map.of("number", "7", "groups", List.of("a", "b", "a")))
                        .courses())
                .containsOnly("a", "b");
    }

    @Test
    void anIssuerBeyondLoopbackMustUseHttps() {
        assertThatThrownBy(() -> OidcClient.configured(
                        name -> Optional.of("http://login.example.edu"), Optional.of("https://stepgrad.example.edu")))
                .hasMessageContaining("https");
    }
}
