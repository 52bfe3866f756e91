package org.stepgrad.gateway.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stepgrad.gateway.tenant.Tenants;
import org.stepgrad.harness.Postgres;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

class DatabaseTest {
    @TempDir
    Path folder;

    private static int tenants(Database database) {
        return database.read(handle ->
                handle.select("SELECT COUNT(*) FROM tenants").mapTo(int.class).one());
    }

    @Test
    void nothingIsMadeBeforeTheFirstUseAndThenOnlyItsOwnerCanReadIt() throws IOException {
        Path data = folder.resolve("da ta #1?");
        try (Database database = TestDatabase.open(Map.of("stepgrad.data", data.toString()))) {
            assertThat(database.exists()).isFalse();
            assertThat(data).doesNotExist();

            new Tenants(database).create("first", null);

            for (String file : List.of("stepgrad.db", "stepgrad.db-wal")) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data.resolve(file))))
                        .isEqualTo("rw-------");
            }
            assertThat(database.<Integer>write(handle ->
                            handle.select("PRAGMA synchronous").mapTo(int.class).one()))
                    .as("FULL")
                    .isEqualTo(2);
        }
    }

    @Test
    void whatIsErasedLeavesSqlitesFiles() throws IOException {
        try (Database database = TestDatabase.open(TestDatabase.SQLITE.settings(folder))) {
            new Tenants(database).create("gone", "A name to forget");

            new Tenants(database).delete("gone");

            for (String file : List.of("stepgrad.db", "stepgrad.db-wal")) {
                assertThat(new String(Files.readAllBytes(folder.resolve(file)), UTF_8).contains("A name to forget"))
                        .as(file)
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFailedStatementIsUndoneWithItsTransactionAndQuotesNoValue(TestDatabase kind) {
        try (Database database = TestDatabase.open(kind.settings(folder))) {
            JdbiException failure = catchThrowableOfType(
                    JdbiException.class,
                    () -> database.write(handle -> {
                        new Tenants(database).create("inner", null);
                        return handle.execute("INSERT INTO tenants (id, name) VALUES ('x', ?)", "an answer");
                    }));

            StringWriter log = new StringWriter();
            failure.printStackTrace(new PrintWriter(log));
            assertThat(log.toString()).contains("created_at").doesNotContain("an answer");
            assertThat(tenants(database)).isEqualTo(1);
        }
    }

    @Test
    void aLostConnectionIsAPassingTrouble() {
        try (Database database = TestDatabase.open(TestDatabase.POSTGRESQL.settings(folder))) {
            Refusal refusal = catchThrowableOfType(
                    Refusal.class,
                    () -> database.write(handle -> handle.execute("SELECT pg_terminate_backend(pg_backend_pid())")));

            assertThat(refusal.code()).isEqualTo(Problem.UNAVAILABLE);
            assertThat(tenants(database)).isEqualTo(1);
        }
    }

    @Test
    void aBadUrlOrAMissingDatabaseIsExplainedWithoutThePassword() {
        String missing = Postgres.shared().newDatabase().replace("stepgrad@", "stepgrad:hunter%402@") + "_missing";

        assertThatThrownBy(TestDatabase.open(Map.of("stepgrad.database.url", missing))::prepare)
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("does not exist")
                .hasMessageNotContaining("hunter");
        assertThatThrownBy(
                        TestDatabase.open(Map.of("stepgrad.database.url", "postgres://u:hunter/2@127.0.0.1/db"))
                                ::prepare)
                .hasMessageContaining("Percent-encode")
                .hasMessageNotContaining("hunter");
    }

    @Test
    void aBackupNeverReplacesADatabaseOrInventsAnEmptyOne() {
        try (Database database = TestDatabase.open(TestDatabase.SQLITE.settings(folder))) {
            assertThatThrownBy(() -> database.copyTo(folder.resolve("copy"))).hasMessageContaining("no database");
            database.prepare();
            assertThatThrownBy(() -> database.copyTo(folder)).hasMessageContaining("already");
        }
    }
}
