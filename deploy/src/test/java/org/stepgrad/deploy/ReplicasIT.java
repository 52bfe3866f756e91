package org.stepgrad.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stepgrad.harness.Launcher;
import org.stepgrad.harness.Postgres;
import org.stepgrad.harness.Server;

/** Two gateways on one PostgreSQL, whose programs this test needs. */
class ReplicasIT {
    private static final int LEARNERS = 500;

    @Test
    void aKilledGatewayLosesAndDoublesNothingAndADumpRestoresItAll(@TempDir Path folder) {
        Postgres postgres = Postgres.shared();
        String url = postgres.newDatabase();
        Launcher launcher =
                Launcher.packaged().with("STEPGRAD_DATABASE_URL", url).with("STEPGRAD_ACCESS", "private");
        Classroom classroom;
        // All three race to migrate the empty database.
        try (Server doomed = launcher.start("serve");
                Server survivor = launcher.start("serve")) {
            String key = launcher.run(folder, "keys", "create", "--role", "teacher")
                    .out()
                    .strip();
            doomed.awaitReady();
            classroom = new Classroom(survivor.awaitReady(), key);

            CompletableFuture<Void> submitted = classroom.submit(LEARNERS, List.of(doomed, survivor));
            classroom.awaitAcknowledged(LEARNERS / 5);
            doomed.kill();
            submitted.join();

            assertThat(classroom.interrupted())
                    .as("submissions that the kill cut off")
                    .isPositive();
            classroom.assertStoredBy(survivor, LEARNERS);
        }

        String restored = postgres.newDatabase();
        postgres.run("pg_dump", "--format=custom", "--file=stepgrad.dump", url);
        postgres.run("pg_restore", "--no-owner", "--single-transaction", "--dbname=" + restored, "stepgrad.dump");
        try (Server server = launcher.with("STEPGRAD_DATABASE_URL", restored).start("serve")) {
            classroom.assertStoredBy(server.awaitReady(), LEARNERS);
        }
    }
}
