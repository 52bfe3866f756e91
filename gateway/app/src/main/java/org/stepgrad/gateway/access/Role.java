package org.stepgrad.gateway.access;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a caller may do. Each role includes those before it. */
public enum Role {
    /** Has no credentials. */
    ANYONE,
    /** Makes the stateless calls. */
    GUEST,
    /** Works on assignments, and reads their own attempts. */
    LEARNER,
    /** Sets assignments, reads results, and submits in a learner's name. */
    TEACHER,
    /** Manages one tenant's keys, and exports and erases its learners' data. */
    ADMINISTRATOR,
    /** Manages the installation: tenants, their keys, and metrics. */
    OPERATOR;

    /** The role of this name that credentials can carry. */
    public static Optional<Role> named(String word) {
        return Arrays.stream(values())
                .filter(role -> role != ANYONE && role.name().equalsIgnoreCase(word.strip()))
                .findFirst();
    }

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    /** The name in lower case, as in JSON and on the command line. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
