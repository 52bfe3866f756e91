package org.stepgrad.gateway.tenant;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Authenticator;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Credentials;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The stored API keys. An administrator manages their tenant's, and an operator every tenant's. */
@Singleton
public final class ApiKeys implements Authenticator {
    private static final String PREFIX = "sgk_";

    private final Database database;
    private final Tenants tenants;

    public ApiKeys(Database database, Tenants tenants) {
        this.database = database;
        this.tenants = tenants;
    }

    public ApiKey.IssuedKey create(Caller maker, ApiKey.KeyRequest request) {
        Role role = request.role();
        if (role == Role.ANYONE) {
            throw Fields.invalid("role", "takes guest, learner, teacher, administrator or operator");
        }
        if (!maker.role().includes(role)) {
            throw new Refusal(Problem.FORBIDDEN, "A key cannot have a higher role than its maker.");
        }
        if ((role == Role.LEARNER) != (request.learner() != null)) {
            throw Fields.invalid("learner", "must be given for a key with the learner role, and for no other");
        }
        if (request.course() != null && role != Role.LEARNER && role != Role.TEACHER) {
            throw Fields.invalid("course", "can only limit a key with the learner or teacher role");
        }
        Instant now = Fields.now();
        Instant end = Fields.time("expiresAt", request.expiresAt());
        if (end != null && !end.isAfter(now)) {
            throw Fields.invalid("expiresAt", "is in the past");
        }
        ApiKey key = new ApiKey(
                Tokens.id(),
                managed(maker, request.tenant()),
                Fields.name("label", requireNonNullElse(request.label(), role.word() + " key")),
                role,
                Fields.optionalName("course", request.course()),
                Fields.optionalName("learner", request.learner()),
                now,
                end,
                null);
        // With the id inside it, a key that turns up somewhere can be revoked without a search.
        String secret = Tokens.secret(PREFIX + key.id() + "_");
        database.write(handle -> handle.createUpdate("""
                        INSERT INTO api_keys (id, tenant, digest, label, role, course, learner, created_at, expires_at)
                        VALUES (:id, :tenant, :digest, :label, :role, :course, :learner, :createdAt, :expiresAt)""")
                .bindMethods(key)
                .bind("digest", Tokens.digest(secret))
                .execute());
        return new ApiKey.IssuedKey(key, secret);
    }

    public List<ApiKey> list(Caller manager, @Nullable String tenant) {
        String id = managed(manager, tenant);
        return database.read(
                handle -> handle.select("SELECT * FROM api_keys WHERE tenant = ? ORDER BY created_at, id", id)
                        .mapTo(ApiKey.class)
                        .list());
    }

    /** Ends a key and the sessions opened with it. Gateways may accept it for {@link Credentials#MEMORY} more. */
    public void revoke(Caller manager, String id) {
        ApiKey key = database.read(handle -> handle.select("SELECT * FROM api_keys WHERE id = ?", id)
                        .mapTo(ApiKey.class)
                        .findOne())
                .filter(found -> manages(manager, found.tenant()))
                .orElseThrow(() -> new Refusal(
                        Problem.NOT_FOUND, "There is no key with this id. The id is the 20 digits after sgk_."));
        if (!manager.role().includes(key.role())) {
            throw new Refusal(Problem.FORBIDDEN, "Only an operator can revoke an operator's key.");
        }
        database.write(handle -> handle.execute(
                "UPDATE api_keys SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL", Instant.now(), id));
    }

    private String managed(Caller manager, @Nullable String tenant) {
        String id = requireNonNullElse(tenant, manager.tenant());
        if (!manages(manager, id)) {
            throw Tenants.unknown(id);
        }
        return tenants.get(id).id();
    }

    private static boolean manages(Caller manager, String tenant) {
        return manager.role() == Role.OPERATOR || manager.tenant().equals(tenant);
    }

    @Override
    public boolean recognizes(String token) {
        return token.startsWith(PREFIX);
    }

    @Override
    public Caller authenticate(String token) {
        ApiKey key = database.read(
                        handle -> handle.select("SELECT * FROM api_keys WHERE digest = ?", Tokens.digest(token))
                                .mapTo(ApiKey.class)
                                .findOne())
                .orElseThrow(() -> new Refusal(Problem.UNAUTHORIZED, "This server has no such API key."));
        if (key.revokedAt() != null) {
            throw new Refusal(Problem.UNAUTHORIZED, "This API key has been revoked.");
        }
        if (key.expiresAt() != null && !key.expiresAt().isAfter(Instant.now())) {
            throw new Refusal(Problem.UNAUTHORIZED, "This API key expired at " + key.expiresAt() + ".");
        }
        return key.caller();
    }
}
