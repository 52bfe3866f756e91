package org.stepgrad.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Tokens that stand for a caller for some hours. A page sends one as a cookie or, inside another site, as a bearer token. */
@Singleton
public final class Sessions implements Authenticator {
    private static final String PREFIX = "sgs_";

    /** A row of the table. */
    public record Row(
            String tenant,
            String subject,
            @Nullable String name,
            Role role,
            @Nullable String courses,
            @Nullable String assignment,
            @Nullable String apiKey) {
        static Row of(Caller caller) {
            String courses = caller.courses() == null ? null : new String(Json.write(caller.courses()), UTF_8);
            return new Row(
                    caller.tenant(),
                    caller.subject(),
                    caller.name(),
                    caller.role(),
                    courses,
                    caller.assignment(),
                    caller.apiKey());
        }

        Caller caller() {
            Set<String> reach = courses == null ? null : Set.of(Json.read(courses.getBytes(UTF_8), String[].class));
            return new Caller(tenant, subject, name, role, reach, assignment, apiKey);
        }
    }

    private final Database database;

    public Sessions(Database database) {
        this.database = database;
    }

    /** A new token, of which only a digest is kept. */
    public String open(Caller caller, Duration lifetime) {
        String token = Tokens.secret(PREFIX);
        Instant now = Instant.now();
        database.write(handle -> {
            handle.execute("DELETE FROM sessions WHERE expires_at < ?", now);
            return handle.createUpdate("""
                            INSERT INTO sessions (digest, tenant, subject, name, role, courses, assignment, api_key, expires_at)
                            VALUES (:digest, :tenant, :subject, :name, :role, :courses, :assignment, :apiKey, :end)""")
                    .bindMethods(Row.of(caller))
                    .bind("digest", Tokens.digest(token))
                    .bind("end", now.plus(lifetime))
                    .execute();
        });
        return token;
    }

    public void close(String token) {
        database.write(handle -> handle.execute("DELETE FROM sessions WHERE digest = ?", Tokens.digest(token)));
    }

    @Override
    public boolean recognizes(String token) {
        return token.startsWith(PREFIX);
    }

    @Override
    public Caller authenticate(String token) {
        return database.read(handle -> handle.createQuery("""
                                SELECT s.* FROM sessions s LEFT JOIN api_keys k ON k.id = s.api_key
                                WHERE s.digest = :digest AND s.expires_at > :now
                                  AND k.revoked_at IS NULL AND (k.expires_at IS NULL OR k.expires_at > :now)""")
                        .bind("digest", Tokens.digest(token))
                        .bind("now", Instant.now())
                        .mapTo(Row.class)
                        .findOne())
                .orElseThrow(() -> new Refusal(
                        Problem.UNAUTHORIZED,
                        "The session has ended. Sign in again, or open the activity again from your course."))
                .caller();
    }
}
