package org.stepgrad.gateway.storage;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** One file in the data folder. A commit has reached the disk when it returns. */
record SqliteBacking(Path folder) implements Backing {
    private static final int READERS = 4;
    // Only another process, such as a command beside the server, can keep a writer waiting here.
    private static final int BUSY_MILLIS = 15_000;

    @Override
    public Pools pools() {
        try {
            create(file());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // SQLite has one writer at a time. With one connection the others queue in the pool, and do not poll the lock.
        return new Pools(
                pool(READERS, SQLiteConfig.TransactionMode.DEFERRED), pool(1, SQLiteConfig.TransactionMode.IMMEDIATE));
    }

    private Path file() {
        return folder.resolve("stepgrad.db");
    }

    /** An empty file that only its owner can read. SQLite gives its journal files the same permissions. */
    private void create(Path file) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        if (file.toFile().createNewFile()
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        }
    }

    /** The copy gets its name once it is whole. The original is not migrated, so a new release can back up an old one's data. */
    void copyTo(Path target) {
        if (!exists()) {
            throw new Refusal(
                    Problem.NOT_FOUND,
                    "There is no database in " + folder + ". Name the server's data folder with --data.");
        }
        SqliteBacking copy = new SqliteBacking(target.toAbsolutePath());
        if (copy.exists()) {
            throw new Refusal(Problem.CONFLICT, target + " holds a database already. Name a new folder.");
        }
        Path partial = copy.folder.resolve("partial.db");
        try (HikariDataSource source = pool(1, SQLiteConfig.TransactionMode.DEFERRED)) {
            Files.deleteIfExists(partial);
            copy.create(partial);
            Jdbi.create(source).useHandle(handle -> handle.execute("VACUUM INTO ?", partial.toString()));
            Files.move(partial, copy.file());
        } catch (IOException | JdbiException e) {
            throw new Refusal(Problem.UNAVAILABLE, "The copy failed: " + e);
        }
    }

    private HikariDataSource pool(int size, SQLiteConfig.TransactionMode mode) {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setTransactionMode(mode);
        config.setBusyTimeout(BUSY_MILLIS);
        config.enforceForeignKeys(true);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file().toUri());
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(source);
        pool.setMaximumPoolSize(size);
        return pool;
    }

    @Override
    public boolean exists() {
        return Files.exists(file());
    }

    @Override
    public void exclusively(Runnable migrations) {
        // Flyway takes no lock on SQLite.
        try (FileChannel lock = FileChannel.open(
                folder.resolve("migration.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            migrations.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void scrub(Handle handle) {
        handle.createQuery("PRAGMA wal_checkpoint(TRUNCATE)").mapToMap().list();
    }

    @Override
    public String toString() {
        return file().toString();
    }
}
