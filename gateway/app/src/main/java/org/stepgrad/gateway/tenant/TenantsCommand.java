package org.stepgrad.gateway.tenant;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Credentials;
import org.stepgrad.gateway.storage.StorageCommand;
import org.stepgrad.spi.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code stepgrad tenants} commands. */
@Command(name = "tenants", description = "Makes, lists and deletes tenants.")
public final class TenantsCommand extends StorageCommand {
    @Command(name = "create", description = "Makes a tenant.")
    void create(
            @Parameters(paramLabel = "ID") String id,
            @Option(names = "--name", paramLabel = "TEXT", description = "Its name, for people.") @Nullable
                    String name) {
        out().println(withDatabase(database -> new Tenants(database).create(id, name))
                .id());
    }

    @Command(name = "list", description = "Lists the tenants.")
    void list() {
        table(
                List.of("ID", "NAME"),
                withDatabase(database -> new Tenants(database).list()).stream()
                        .map(tenant -> List.of(tenant.id(), tenant.name())));
    }

    @Command(name = "delete", description = "Deletes a tenant with its keys, assignments and attempts.")
    void delete(
            @Parameters(paramLabel = "ID") String id,
            @Option(names = "--yes", description = "Confirms that its data may go.") boolean confirmed)
            throws InterruptedException {
        if (!confirmed) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "This deletes every key, assignment and attempt of the tenant. Add --yes to go on.");
        }
        withDatabase(database -> {
            new Tenants(database).delete(id);
            return id;
        });
        Thread.sleep(Credentials.MEMORY.toMillis());
    }
}
