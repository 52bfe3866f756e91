package org.stepgrad.gateway.storage;

import com.zaxxer.hikari.HikariDataSource;
import org.jdbi.v3.core.Handle;

/** Where the data lives, and all that differs between the two kinds of database. */
interface Backing {
    /** Connections for reading and for writing, which may be one pool. */
    record Pools(HikariDataSource readers, HikariDataSource writers) {
        void close() {
            readers.close();
            writers.close();
        }
    }

    /** Pools that have not connected yet. */
    Pools pools();

    /** Whether there can be stored data. Asking creates nothing. */
    boolean exists();

    /** Runs the migrations while no other process does. */
    void exclusively(Runnable migrations);

    /** Removes deleted rows from the files, as far as this database lets a client do so. */
    void scrub(Handle handle);
}
