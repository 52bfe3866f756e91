package org.stepgrad.gateway.tenant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.stepgrad.gateway.access.Hosted.anonymous;
import static org.stepgrad.gateway.access.Hosted.key;
import static org.stepgrad.gateway.access.Hosted.with;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Cookies;
import org.stepgrad.gateway.access.Hosted;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Sessions;
import org.stepgrad.gateway.storage.Database;

@QuarkusTest
@TestProfile(Hosted.class)
class ApiKeysTest {
    private static final String KEYS = "/api/v1/keys";

    @Inject
    Database database;

    private String tenant;
    private String administrator;

    @BeforeEach
    void makeTenant() {
        tenant = Hosted.newTenant();
        administrator = key(tenant, Role.ADMINISTRATOR);
    }

    @Test
    void aSecretIsShownOnceAndNeverStored() {
        String secret = with(administrator)
                .body("{\"role\": \"teacher\", \"course\": \"physics\"}")
                .post(KEYS)
                .then()
                .statusCode(201)
                .header("Cache-Control", "no-store")
                .extract()
                .path("secret");
        String random = secret.substring(secret.lastIndexOf('_') + 1);

        with(secret)
                .get("/api/v1/session")
                .then()
                .body("caller.tenant", equalTo(tenant), "caller.courses", equalTo(List.of("physics")));
        assertThat(with(administrator).get(KEYS).asString()).contains("physics").doesNotContain(random);
        assertThat(database.<String>read(handle -> handle.select("SELECT * FROM api_keys")
                        .mapToMap()
                        .list()
                        .toString()))
                .contains("physics")
                .doesNotContain(random);
    }

    @Test
    void onceARevocationIsAnsweredTheKeyAndItsSessionsAreDead() {
        ApiKey.IssuedKey key = key(tenant, Role.TEACHER, null);
        String session = anonymous()
                .body("{\"key\": \" " + key.secret() + "\\n\"}")
                .post("/api/v1/session")
                .cookie(Cookies.SESSION);
        with(key.secret()).get("/api/v1/renderers").then().statusCode(200);
        anonymous()
                .cookie(Cookies.SESSION, session)
                .get("/api/v1/renderers")
                .then()
                .statusCode(200);

        with(administrator).delete(KEYS + "/" + key.key().id()).then().statusCode(204);

        with(key.secret()).get("/api/v1/renderers").then().statusCode(401).body("detail", containsString("revoked"));
        anonymous()
                .cookie(Cookies.SESSION, session)
                .get("/api/v1/renderers")
                .then()
                .statusCode(401);
    }

    @Test
    void anExpiredKeyOrSessionIsRefused() {
        ApiKey.IssuedKey key = key(tenant, Role.TEACHER, null);
        database.write(handle -> handle.execute(
                "UPDATE api_keys SET expires_at = 1 WHERE id = ?", key.key().id()));

        with(key.secret()).get("/api/v1/renderers").then().statusCode(401).body("detail", containsString("expired"));
        with(new Sessions(database).open(Caller.of(tenant, "l", Role.LEARNER), Duration.ZERO))
                .get("/api/v1/renderers")
                .then()
                .statusCode(401);
    }

    @Test
    void anAdministratorCanNeitherMakeNorRevokeAnOperatorsKey() {
        with(administrator).body("{\"role\": \"operator\"}").post(KEYS).then().statusCode(403);
        with(administrator)
                .delete(KEYS + "/" + key(tenant, Role.OPERATOR, null).key().id())
                .then()
                .statusCode(403);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"role": "learner"}                                        | 'learner'
            {"role": "teacher", "learner": "l"}                        | 'learner'
            {"role": "administrator", "course": "physics"}             | 'course'
            {"role": "anyone"}                                         | 'role'
            {"role": "guest", "expiresAt": "2020-01-01T00:00:00Z"}     | past
            {"role": "guest", "label": "two\\\\nlines"}                | control
            """)
    void aKeyThatCouldNotKeepItsScopeIsRefused(String request, String cause) {
        with(administrator)
                .body(request.replace("\\\\", "\\"))
                .post(KEYS)
                .then()
                .statusCode(400)
                .body("detail", containsString(cause));
    }

    @Test
    void aTeachersKeyMustNameTheLearnerItSubmitsFor() {
        String id = Hosted.set(administrator, "Whose");

        with(administrator)
                .body("{\"answers\": {}}")
                .post("/api/v1/assignments/" + id + "/attempts")
                .then()
                .statusCode(400)
                .body("detail", containsString("'learner'"));
    }
}
