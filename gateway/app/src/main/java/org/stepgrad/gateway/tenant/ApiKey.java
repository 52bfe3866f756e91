package org.stepgrad.gateway.tenant;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;

/**
 * What is known of a key, which is all but its secret.
 *
 * @param course the only course that it reaches
 * @param learner whom a key with the learner role stands for
 */
public record ApiKey(
        String id,
        String tenant,
        String label,
        Role role,
        @Nullable String course,
        @Nullable String learner,
        @JsonSerialize(using = ToStringSerializer.class) Instant createdAt,

        @JsonSerialize(using = ToStringSerializer.class) @Nullable
        Instant expiresAt,

        @JsonSerialize(using = ToStringSerializer.class) @Nullable
        Instant revokedAt) {

    /** A key to make. Its tenant is its maker's unless an operator names another. */
    public record KeyRequest(
            Role role,
            @Nullable String label,
            @Nullable String tenant,
            @Nullable String course,
            @Nullable String learner,
            @Nullable String expiresAt) {}

    /** A new key, the one time that its secret is shown. */
    public record IssuedKey(@JsonUnwrapped ApiKey key, String secret) {}

    Caller caller() {
        return new Caller(
                tenant,
                requireNonNullElse(learner, "key:" + id),
                learner == null ? label : null,
                role,
                course == null ? null : Set.of(course),
                null,
                id);
    }
}
