package org.stepgrad.gateway.lti;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Logins that wait for their launch. A state is the digest of a secret that only the browser that began it holds. */
@Singleton
public final class Logins {
    static final Duration LIFETIME = Duration.ofMinutes(10);

    /**
     * A row of the table.
     *
     * @param storageTarget the LMS's frame that keeps data for tools, if it has one
     */
    public record Login(
            String state,
            String nonce,
            String registration,
            @Nullable String storageTarget) {
        boolean isProvenBy(@Nullable String secret) {
            return secret != null && Tokens.digest(secret).equals(state);
        }
    }

    private final Database database;

    Logins(Database database) {
        this.database = database;
    }

    Login begin(Registration registration, String secret, @Nullable String storageTarget) {
        Login login = new Login(
                Tokens.digest(secret),
                Tokens.secret(""),
                registration.id(),
                Fields.optionalName("lti_storage_target", storageTarget));
        Instant now = Instant.now();
        database.write(handle -> handle.execute("DELETE FROM lti_logins WHERE expires_at < ?", now)
                + handle.createUpdate(
                                "INSERT INTO lti_logins (state, nonce, registration, storage_target, expires_at) VALUES (:state, :nonce, :registration, :storageTarget, :end)")
                        .bindMethods(login)
                        .bind("end", now.plus(LIFETIME))
                        .execute());
        return login;
    }

    Login find(String state) {
        return database.read(handle -> handle.select(
                                "SELECT * FROM lti_logins WHERE state = ? AND expires_at > ?", state, Instant.now())
                        .mapTo(Login.class)
                        .findOne())
                .orElseThrow(() -> new Refusal(
                        Problem.FORBIDDEN,
                        "The launch's state is unknown, or more than " + LIFETIME.toMinutes()
                                + " minutes old. Open the activity again from its course."));
    }

    void requireUnused(Login login) {
        if (database.read(handle -> handle.select("SELECT used FROM lti_logins WHERE state = ?", login.state)
                                .mapTo(int.class)
                                .findOne())
                        .orElse(1)
                != 0) {
            throw replayed();
        }
    }

    /** Succeeds once for each login, however many gateways try. */
    void consume(Login login) {
        if (database.write(handle ->
                        handle.execute("UPDATE lti_logins SET used = 1 WHERE state = ? AND used = 0", login.state))
                == 0) {
            throw replayed();
        }
    }

    private static Refusal replayed() {
        return new Refusal(
                Problem.FORBIDDEN,
                "This launch and its nonce have been used already. Open the activity again from its course.");
    }
}
