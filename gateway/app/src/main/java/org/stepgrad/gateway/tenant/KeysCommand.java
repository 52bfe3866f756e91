package org.stepgrad.gateway.tenant;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Credentials;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.storage.StorageCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The {@code stepgrad keys} commands. Whoever can open the database acts as an operator. */
@Command(name = "keys", description = "Makes, lists and revokes API keys.")
public final class KeysCommand extends StorageCommand {
    @Option(
            names = "--tenant",
            paramLabel = "ID",
            scope = ScopeType.INHERIT,
            description = "The keys' tenant (default: default).")
    @Nullable
    String tenant;

    @Command(name = "create", description = "Makes a key and prints it, this once.")
    void create(
            @Option(
                            names = "--role",
                            required = true,
                            paramLabel = "ROLE",
                            description = "guest, learner, teacher, administrator or operator.")
                    String role,
            @Option(names = "--label", paramLabel = "TEXT", description = "What it is for.") @Nullable String label,
            @Option(names = "--course", paramLabel = "ID", description = "The only course that it reaches.") @Nullable
                    String course,
            @Option(names = "--learner", paramLabel = "ID", description = "Whom a learner's key stands for.") @Nullable
                    String learner,
            @Option(names = "--expires-at", paramLabel = "TIME", description = "Such as 2030-06-30T23:59:00Z.")
                    @Nullable
                    String expiresAt) {
        ApiKey.KeyRequest request =
                new ApiKey.KeyRequest(Role.named(role).orElse(Role.ANYONE), label, tenant, course, learner, expiresAt);
        ApiKey.IssuedKey issued = withKeys(keys -> keys.create(Caller.LOCAL, request));
        err().println("Made key " + issued.key().id() + " of tenant "
                + issued.key().tenant() + " in " + database() + ". It is not shown again.");
        out().println(issued.secret());
    }

    @Command(name = "list", description = "Lists a tenant's keys.")
    void list() {
        table(
                List.of("ID", "ROLE", "COURSE", "LEARNER", "STATE", "LABEL"),
                withKeys(keys -> keys.list(Caller.LOCAL, tenant)).stream()
                        .map(key -> List.of(
                                key.id(),
                                key.role().word(),
                                requireNonNullElse(key.course(), "-"),
                                requireNonNullElse(key.learner(), "-"),
                                state(key),
                                key.label())));
    }

    @Command(name = "revoke", description = "Revokes a key, and ends once no gateway accepts it.")
    void revoke(@Parameters(paramLabel = "ID") String id) throws InterruptedException {
        withKeys(keys -> {
            keys.revoke(Caller.LOCAL, id);
            return id;
        });
        Thread.sleep(Credentials.MEMORY.toMillis());
    }

    private static String state(ApiKey key) {
        if (key.revokedAt() != null) {
            return "revoked";
        }
        if (key.expiresAt() == null) {
            return "valid";
        }
        return key.expiresAt().isAfter(Instant.now()) ? "valid until " + key.expiresAt() : "expired";
    }

    private <T> T withKeys(Function<ApiKeys, T> work) {
        return withDatabase(database -> work.apply(new ApiKeys(database, new Tenants(database))));
    }
}
