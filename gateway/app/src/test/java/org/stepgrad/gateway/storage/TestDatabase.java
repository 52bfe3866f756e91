package org.stepgrad.gateway.storage;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.stepgrad.harness.Postgres;

/** The two kinds of database. The PostgreSQL one needs its programs, and is skipped without them. */
public enum TestDatabase {
    SQLITE,
    POSTGRESQL;

    /** The settings of a new, empty one. */
    public Map<String, String> settings(Path folder) {
        return this == SQLITE
                ? Map.of("stepgrad.data", folder.toString())
                : Map.of("stepgrad.database.url", Postgres.shared().newDatabase());
    }

    public static Database open(Map<String, String> settings) {
        return new Database(name -> Optional.ofNullable(settings.get(name)));
    }
}
