package org.stepgrad.gateway.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;
import org.stepgrad.spi.Refusal;

/** A PostgreSQL database that several gateways may share. */
final class PostgresBacking implements Backing {
    private static final Pattern URL =
            Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:([^:/?]*)(?::([^/?]*))?@)?([^@/?]+/[^@?]+(?:\\?.*)?)");
    private static final int CONNECTION_WAIT_MILLIS = 5_000;

    private final PGSimpleDataSource source = new PGSimpleDataSource();
    private final int connections;

    /** Takes a JDBC URL, or the form that psql and most hosting services use. */
    PostgresBacking(String url, Optional<String> user, Optional<String> password, int connections) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches() || Driver.parseURL("jdbc:postgresql://" + parts.group(3), null) == null) {
            throw unreadable();
        }
        // A lost server must not hold a thread for good. The URL can override this.
        source.setSocketTimeout(60);
        source.setUrl("jdbc:postgresql://" + parts.group(3));
        // The server's details quote rows, which hold learners' answers.
        source.setLogServerErrorDetail(false);
        user.or(() -> decoded(parts.group(1))).ifPresent(source::setUser);
        password.or(() -> decoded(parts.group(2))).ifPresent(source::setPassword);
        this.connections = connections;
    }

    private static Optional<String> decoded(@Nullable String part) {
        try {
            return Optional.ofNullable(part).map(text -> URLDecoder.decode(text.replace("+", "%2B"), UTF_8));
        } catch (IllegalArgumentException e) {
            throw unreadable();
        }
    }

    /** It does not quote the URL, which may hold a password. */
    private static Refusal unreadable() {
        return new Refusal(
                Refusal.INVALID_ARGUMENT,
                "STEPGRAD_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE. Percent-encode the password, or give it in STEPGRAD_DATABASE_PASSWORD.");
    }

    @Override
    public Pools pools() {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(source);
        pool.setMaximumPoolSize(connections);
        pool.setMinimumIdle(Math.min(2, connections));
        pool.setConnectionTimeout(CONNECTION_WAIT_MILLIS);
        // A gateway whose machine vanishes must not keep a learner's row locked.
        pool.setConnectionInitSql("SET idle_in_transaction_session_timeout = '60s'");
        return new Pools(pool, pool);
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public void exclusively(Runnable migrations) {
        // Flyway takes an advisory lock.
        migrations.run();
    }

    @Override
    public void scrub(Handle handle) {
        // Autovacuum reclaims the rows.
    }

    @Override
    public String toString() {
        return "PostgreSQL at " + String.join(",", source.getServerNames());
    }
}
