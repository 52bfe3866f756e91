package org.stepgrad.gateway.tenant;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The stored tenants. */
@Singleton
public final class Tenants {
    private static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9._-]{0,62}");

    private final Database database;

    public Tenants(Database database) {
        this.database = database;
    }

    public Tenant create(String id, @Nullable String name) {
        if (!ID.matcher(id).matches()) {
            throw Fields.invalid(
                    "id",
                    "takes up to 63 lower-case letters, digits, dots, hyphens and underscores, not "
                            + Refusal.quoted(id));
        }
        String shown = Fields.name("name", requireNonNullElse(name, id));
        int added = database.write(handle -> handle.execute(
                "INSERT INTO tenants (id, name, created_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                id,
                shown,
                Instant.now()));
        if (added == 0) {
            throw new Refusal(Problem.CONFLICT, "The tenant " + Refusal.quoted(id) + " exists already.");
        }
        return get(id);
    }

    public List<Tenant> list() {
        return database.read(handle -> handle.createQuery("SELECT * FROM tenants ORDER BY id")
                .mapTo(Tenant.class)
                .list());
    }

    public Optional<Tenant> find(String id) {
        return database.read(handle -> handle.select("SELECT * FROM tenants WHERE id = ?", id)
                .mapTo(Tenant.class)
                .findOne());
    }

    public Tenant get(String id) {
        return find(id).orElseThrow(() -> unknown(id));
    }

    /** Deletes a tenant with its keys, sessions, assignments and attempts. */
    public void delete(String id) {
        if (id.equals(Caller.DEFAULT_TENANT)) {
            throw new Refusal(Problem.CONFLICT, "The default tenant cannot be deleted.");
        }
        if (database.write(handle -> handle.execute("DELETE FROM tenants WHERE id = ?", id)) == 0) {
            throw unknown(id);
        }
        database.scrub();
    }

    static Refusal unknown(String id) {
        return new Refusal(Problem.NOT_FOUND, "There is no tenant " + Refusal.quoted(id) + ".");
    }
}
