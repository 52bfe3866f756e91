package org.stepgrad.gateway.storage;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.pool.HikariPool;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/**
 * Transactions on the gateway's database, which is opened and migrated on first use. Every method waits, so it belongs
 * in {@link #LANE}. Statements must run on both SQLite and PostgreSQL; {@link Columns} says how values are stored.
 */
@Singleton
public final class Database implements AutoCloseable {
    /** For requests that read or write stored data. Its queue holds a large class that submits at once. */
    public static final Lane LANE = new Lane("storage", 8, 2048);

    private static final Logger LOG = Logger.getLogger(Database.class);
    // PostgreSQL's classes for a lost connection, a deadlock, a lack of resources and a shutdown.
    private static final Pattern PASSING_STATE = Pattern.compile("(08|40|53|57)...");
    // SQLite's codes for busy, an I/O error and a full disk.
    private static final Set<Integer> PASSING_CODES = Set.of(5, 10, 13);

    /** The setting {@code stepgrad.database.connections}. */
    public record Size(int connections) {}

    private record Open(Backing.Pools pools, Jdbi reader, Jdbi writer) {}

    private final Supplier<Backing> choice;
    private volatile @Nullable Open open;

    @Inject
    Database(Config config) {
        this(name -> config.getOptionalValue(name, String.class));
    }

    public Database(Function<String, Optional<String>> settings) {
        choice = () -> settings.apply("stepgrad.database.url")
                .<Backing>map(url -> new PostgresBacking(
                        url,
                        settings.apply("stepgrad.database.user"),
                        settings.apply("stepgrad.database.password"),
                        // Flyway needs two at once.
                        Math.max(
                                2,
                                Settings.read("stepgrad.database", new Size(10), settings)
                                        .connections())))
                .orElseGet(() -> new SqliteBacking(
                        Path.of(settings.apply("stepgrad.data").orElseThrow()).toAbsolutePath()));
    }

    /** Queries that change nothing. Within a transaction they use its connection, and see its changes. */
    public <T> T read(Function<Handle, T> queries) {
        return guarded(() -> {
            Open jdbis = opened();
            return (jdbis.writer.getHandleScope().get() == null ? jdbis.reader : jdbis.writer)
                    .withHandle(queries::apply);
        });
    }

    /**
     * One transaction, durable when this returns and undone if the work throws. Called within another, it joins that one.
     * On PostgreSQL it is read-committed: to decide on a row, update it first, which locks it on both databases. On SQLite
     * it keeps every other writer waiting, so the work must not call another service.
     */
    public <T> T write(Function<Handle, T> work) {
        return guarded(() -> opened().writer.inTransaction(work::apply));
    }

    /** Whether anything can have been stored. Background work asks first, so that a stateless server leaves no files. */
    public boolean exists() {
        return open != null || choice.get().exists();
    }

    /** Whether replicas can share it. */
    public boolean isShared() {
        return choice.get() instanceof PostgresBacking;
    }

    /** After an erasure, removes what is left of the rows from SQLite's write-ahead log. */
    public void scrub() {
        guarded(() -> opened().writer.withHandle(handle -> {
            choice.get().scrub(handle);
            return true;
        }));
    }

    /** Writes a consistent copy of the SQLite database into a new folder. */
    void copyTo(Path folder) {
        if (!(choice.get() instanceof SqliteBacking sqlite)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT, "STEPGRAD_DATABASE_URL is set. Back PostgreSQL up with pg_dump.");
        }
        sqlite.copyTo(folder);
    }

    /**
     * Opens and migrates the database now.
     *
     * @throws Refusal with the cause, for the operator's eyes
     */
    public void prepare() {
        try {
            opened();
        } catch (Unopened e) {
            throw new Refusal(Problem.UNAVAILABLE, String.valueOf(e.getMessage()));
        }
    }

    private static final class Unopened extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unopened(Backing backing, RuntimeException failure) {
            super("The database (" + backing + ") cannot be opened: "
                    + (failure instanceof UncheckedIOException io ? io.getCause() : withoutTable(failure)));
        }
    }

    /** Flyway repeats its message below, as a table. */
    private static String withoutTable(Throwable failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("(?s)\\R-{20,}\\RSQL State.*", "");
    }

    private Open opened() {
        Open known = open;
        return known != null ? known : openOnce();
    }

    private synchronized Open openOnce() {
        if (open == null) {
            Backing backing = choice.get();
            try {
                open = migrated(backing, backing.pools());
            } catch (FlywayException | HikariPool.PoolInitializationException | UncheckedIOException e) {
                throw new Unopened(backing, e);
            }
        }
        return open;
    }

    private static Open migrated(Backing backing, Backing.Pools pools) {
        try {
            backing.exclusively(() -> Flyway.configure(Database.class.getClassLoader())
                    .dataSource(pools.readers())
                    .failOnMissingLocations(true)
                    .load()
                    .migrate());
        } catch (RuntimeException e) {
            pools.close();
            throw e;
        }
        Jdbi writer = Columns.configure(Jdbi.create(pools.writers()));
        // Threads that each waited for a second connection of one pool could wait for each other.
        return new Open(
                pools,
                pools.readers().equals(pools.writers()) ? writer : Columns.configure(Jdbi.create(pools.readers())),
                writer);
    }

    private static <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (Unopened e) {
            throw unavailable(e);
        } catch (JdbiException e) {
            boolean passing = e instanceof ConnectionException
                    || (e.getCause() instanceof SQLException cause
                            && (PASSING_STATE
                                            .matcher(String.valueOf(cause.getSQLState()))
                                            .matches()
                                    || PASSING_CODES.contains(cause.getErrorCode())));
            throw passing ? unavailable(requireNonNullElse(e.getCause(), e)) : e;
        }
    }

    private static Refusal unavailable(Throwable cause) {
        LOG.warnf("The database is not available: %s", cause.getMessage());
        return new Refusal(Problem.UNAVAILABLE, "The database is not available. Try again shortly.");
    }

    /** Where it is, with no password. */
    @Override
    public String toString() {
        return choice.get().toString();
    }

    @PreDestroy
    @Override
    public synchronized void close() {
        if (open != null) {
            open.pools.close();
            open = null;
        }
    }
}
