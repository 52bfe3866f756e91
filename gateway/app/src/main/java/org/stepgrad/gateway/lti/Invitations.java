package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** One-time permits for dynamic registration, without which anyone could have the gateway fetch a URL. */
@Singleton
public final class Invitations {
    private static final Duration LIFETIME = Duration.ofDays(7);

    /**
     * An invitation, which is shown once.
     *
     * @param url what the LMS's administrator pastes into the LMS
     */
    public record Invitation(
            String url,
            @JsonSerialize(using = ToStringSerializer.class) Instant expiresAt) {}

    private final Database database;

    Invitations(Database database) {
        this.database = database;
    }

    Invitation issue(String tenant, String site) {
        String secret = Tokens.secret("sgi_");
        Instant end = Instant.now().plus(LIFETIME).truncatedTo(ChronoUnit.SECONDS);
        database.write(handle -> handle.execute("DELETE FROM lti_invitations WHERE expires_at < ?", Instant.now())
                + handle.execute(
                        "INSERT INTO lti_invitations (digest, tenant, expires_at) VALUES (?, ?, ?)",
                        Tokens.digest(secret),
                        tenant,
                        end));
        return new Invitation(site + "/lti/register?invitation=" + secret, end);
    }

    /** Does the work for the invitation's tenant. If it fails, the invitation can be used again. */
    <T> T redeem(String secret, Function<String, T> work) {
        String digest = Tokens.digest(secret);
        String tenant = database.write(handle -> {
            int taken = handle.execute("UPDATE lti_invitations SET used = 1 WHERE digest = ? AND used = 0", digest);
            String owner = handle.select(
                            "SELECT tenant FROM lti_invitations WHERE digest = ? AND expires_at > ?",
                            digest,
                            Instant.now())
                    .mapTo(String.class)
                    .findOne()
                    .orElseThrow(() -> new Refusal(
                            Problem.FORBIDDEN,
                            "Registration needs a valid invitation, and one lasts " + LIFETIME.toDays()
                                    + " days. Stepgrad's administrator makes it on the LMS page, at /lti."));
            if (taken == 0) {
                throw new Refusal(
                        Problem.FORBIDDEN,
                        "This invitation has been used. If Stepgrad is not among the LMS's tools, ask for a new one.");
            }
            return owner;
        });
        try {
            return work.apply(tenant);
        } catch (RuntimeException e) {
            database.write(handle -> handle.execute("UPDATE lti_invitations SET used = 0 WHERE digest = ?", digest));
            throw e;
        }
    }
}
