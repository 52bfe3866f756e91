package org.stepgrad.gateway.storage;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.stepgrad.spi.Refusal;

/** A replica is ready while it reaches the shared database. SQLite is not asked, since asking would open it. */
@Singleton
@Readiness
final class DatabaseHealth implements HealthCheck {
    private final Database database;

    DatabaseHealth(Database database) {
        this.database = database;
    }

    @Override
    public HealthCheckResponse call() {
        try {
            if (database.isShared()) {
                database.read(handle ->
                        handle.createQuery("SELECT 1").mapTo(int.class).one());
            }
            return HealthCheckResponse.up("database");
        } catch (Refusal e) {
            return HealthCheckResponse.down("database");
        }
    }
}
