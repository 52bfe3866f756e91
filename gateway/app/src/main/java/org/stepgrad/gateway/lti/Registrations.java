package org.stepgrad.gateway.lti;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The stored registrations. An issuer and a client id name one of them, whatever its tenant. */
@Singleton
final class Registrations {
    private final Database database;
    private final PlatformHosts hosts;

    Registrations(Database database, PlatformHosts hosts) {
        this.database = database;
        this.hosts = hosts;
    }

    Registration add(String tenant, Platform given) {
        Registration added = new Registration(Tokens.id(), tenant, given.checked(hosts));
        int rows = database.write(handle -> handle.execute(
                "INSERT INTO lti_registrations (id, tenant, issuer, client_id, platform, created_at) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                added.id(),
                tenant,
                added.platform().issuer(),
                added.platform().clientId(),
                added.platform(),
                Instant.now()));
        if (rows == 0) {
            throw new Refusal(
                    Problem.CONFLICT,
                    "The client id " + Refusal.quoted(given.clientId()) + " of " + Refusal.quoted(given.issuer())
                            + " is registered already.");
        }
        return added;
    }

    /** Replaces all but the issuer and the client id, by which the registration's learners are known. */
    Registration replace(String tenant, String id, Platform given) {
        Platform before = owned(tenant, id).platform();
        Platform after = given.checked(hosts);
        if (!after.issuer().equals(before.issuer()) || !after.clientId().equals(before.clientId())) {
            throw new Refusal(Problem.CONFLICT, "A registration keeps its issuer and client id. Add a new one.");
        }
        database.write(handle -> handle.execute("UPDATE lti_registrations SET platform = ? WHERE id = ?", after, id));
        return new Registration(id, tenant, after);
    }

    /** Ends its launches, their sessions and the delivery of its grades. Assignments and attempts stay. */
    void remove(String tenant, String id) {
        String known = owned(tenant, id).id();
        database.write(handle -> handle.execute("DELETE FROM lti_registrations WHERE id = ?", known)
                + handle.execute(
                        "DELETE FROM sessions WHERE tenant = ? AND subject LIKE ?", tenant, Launch.scope(known) + "%"));
    }

    List<Registration> list(String tenant) {
        return where("tenant = ?", tenant);
    }

    Registration get(String id) {
        return where("id = ?", id).stream().findFirst().orElseThrow(() -> unknown(id));
    }

    Optional<Registration> find(String issuer, String clientId) {
        return where("issuer = ? AND client_id = ?", Platform.spelling(issuer), clientId).stream()
                .findFirst();
    }

    /** The one that a login means. Its client id is optional, as long as the rest leaves no choice. */
    Registration ofLogin(String issuer, @Nullable String clientId, @Nullable String deployment) {
        List<Registration> found = clientId != null
                ? find(issuer, clientId).stream().toList()
                : where("issuer = ?", Platform.spelling(issuer));
        if (found.isEmpty()) {
            throw new Refusal(
                    Problem.FORBIDDEN,
                    "No LMS is registered with the issuer " + Refusal.quoted(issuer)
                            + (clientId == null ? "" : " and the client id " + Refusal.quoted(clientId))
                            + ". Register it on Stepgrad's LMS page, at /lti.");
        }
        List<Registration> meant = found.size() == 1
                ? found
                : found.stream()
                        .filter(each -> each.platform().deploys(deployment))
                        .toList();
        if (meant.size() != 1) {
            throw new Refusal(
                    Refusal.AMBIGUOUS,
                    "The issuer " + Refusal.quoted(issuer)
                            + " has several registrations, and the login has no 'client_id' to choose by.");
        }
        return meant.get(0);
    }

    private Registration owned(String tenant, String id) {
        return where("id = ? AND tenant = ?", id, tenant).stream().findFirst().orElseThrow(() -> unknown(id));
    }

    private List<Registration> where(String condition, Object... arguments) {
        return database.read(handle -> handle.select(
                        "SELECT * FROM lti_registrations WHERE " + condition + " ORDER BY created_at, id", arguments)
                .mapTo(Registration.class)
                .list());
    }

    private static Refusal unknown(String id) {
        return new Refusal(Problem.NOT_FOUND, "There is no registration " + Refusal.quoted(id) + ".");
    }
}
