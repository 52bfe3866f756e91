package org.stepgrad.gateway.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.gateway.access.Hosted.anonymous;
import static org.stepgrad.gateway.access.Hosted.key;
import static org.stepgrad.gateway.access.Hosted.with;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.gateway.tenant.ApiKey;

/** Calls every endpoint with no credentials, each lower role, another tenant's key and from another site. The table is in access/. */
@QuarkusTest
@TestProfile(Hosted.class)
class AccessTableTest {
    // It is in everything that the owner's tenant stores.
    private static final String MARK = "confidential";

    @Inject
    Router router;

    @Inject
    Sessions sessions;

    /** {@code METHOD /path | least role | body}, where the role may be followed by {@code cross-site}. */
    record Row(String method, String address, Role role, boolean crossSite, String body) {
        static Row of(String line) {
            String[] cells = (line + " | ").split("\\s*\\|\\s*", -1);
            String[] call = cells[0].split("\\s+", 2);
            return new Row(
                    call[0],
                    call[1],
                    Role.valueOf(cells[1].split(" ", 2)[0].toUpperCase(Locale.ROOT)),
                    cells[1].endsWith("cross-site"),
                    cells[2]);
        }

        String endpoint() {
            return method + " " + address.replaceFirst("\\?.*", "");
        }

        @Override
        public String toString() {
            return method + " " + address;
        }
    }

    static List<Row> rows() throws IOException {
        List<Row> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/access"))) {
            for (Path file : files.sorted().toList()) {
                Files.readAllLines(file).stream()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .map(Row::of)
                        .forEach(rows::add);
            }
        }
        return rows;
    }

    /** A tenant with an assignment, an attempt, a key and an LMS, which a row's placeholders name. */
    private static final class Owner {
        private final String tenant = Hosted.newTenant();
        private final ApiKey.IssuedKey administrator = key(tenant, Role.ADMINISTRATOR, MARK);
        private final ApiKey.IssuedKey learner = key(tenant, Role.LEARNER, MARK);
        private final String assignment = Hosted.set(administrator.secret(), MARK);
        private final String registration = with(administrator.secret())
                .body(platform(tenant))
                .post("/api/v1/lti/registrations")
                .then()
                .statusCode(201)
                .extract()
                .path("id");

        Owner() {
            with(learner.secret())
                    .body("{\"answers\": {\"value:a\": 9}}")
                    .post("/api/v1/assignments/" + assignment + "/attempts")
                    .then()
                    .statusCode(201);
        }

        /** A client id can be registered once, whatever the tenant. */
        private static String platform(String clientId) {
            return """
                    {"name": "%s", "issuer": "https://localhost", "clientId": "%s", "authorizationUrl": "https://localhost/a",
                     "tokenUrl": "https://localhost/t", "keySetUrl": "https://localhost/k"}""".formatted(MARK, clientId);
        }

        String filled(String text) {
            return text.replace("{id}", assignment)
                    .replace("{registration}", registration)
                    .replace("{changedPlatform}", platform(tenant).replace("/t", "/changed"))
                    .replace("{newPlatform}", platform(Tokens.id()).replace(MARK, "Another"))
                    .replace("{key}", learner.key().id())
                    .replace("{tenant}", tenant)
                    .replace("{learner}", learner.key().learner())
                    .replace("{exercise}", Hosted.EXERCISE);
        }

        String data() {
            return Stream.of("/keys", "/assignments", "/lti/registrations", "/learner-data?learner={learner}")
                    .map(path -> with(administrator.secret())
                            .get("/api/v1" + filled(path))
                            .asString())
                    .collect(Collectors.joining());
        }
    }

    private static Response call(RequestSpecification request, Row row, UnaryOperator<String> filler) {
        return request.body(row.method.equals("GET") ? "" : filler.apply(row.body))
                .contentType(row.crossSite ? "application/x-www-form-urlencoded" : "application/json")
                .request(row.method, filler.apply(row.address).replaceAll("\\{\\w+}", "unknown"));
    }

    @Test
    void theTableHasEveryEndpointAndNoOther() throws IOException {
        Set<String> listed = rows().stream()
                .map(Row::endpoint)
                .filter(endpoint -> !endpoint.contains(" /q/"))
                .collect(Collectors.toSet());

        assertThat(listed)
                .as("the rows of src/test/resources/access/*.txt")
                .containsExactlyInAnyOrderElementsOf(Endpoints.FOUND);
        assertThat(router.getRoutes().stream().map(Route::getPath).filter(Objects::nonNull))
                .as("routes that no @Access guards; the shortcut calls Guard itself")
                .allMatch(path -> path.equals("/")
                        || path.equals("/api/v1/explain/:renderer")
                        || path.equals("/q")
                        || path.startsWith("/q/"));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void anEndpointAdmitsItsRoleAndTenantAndNobodyElse(Row row) {
        if (row.role == Role.ANYONE) {
            assertOpen(row);
            return;
        }
        Owner owner = row.role == Role.GUEST ? null : new Owner();
        String tenant = owner == null ? Caller.DEFAULT_TENANT : owner.tenant;
        UnaryOperator<String> filler = owner == null ? UnaryOperator.identity() : owner::filled;
        List<String> lower = Arrays.stream(Role.values())
                .filter(role -> role != Role.ANYONE && !role.includes(row.role))
                .map(role -> key(tenant, role))
                .toList();
        String before = owner == null ? "" : owner.data();

        call(anonymous(), row, filler).then().statusCode(401).header("WWW-Authenticate", "Bearer");
        call(with("sgk_unknown"), row, filler).then().statusCode(401);
        lower.forEach(key -> call(with(key), row, filler).then().statusCode(403));
        if (!row.method.equals("GET") && !row.crossSite) {
            String session = sessions.open(Caller.of(tenant, "visitor", row.role), Duration.ofHours(1));
            call(anonymous().cookie(Cookies.SESSION, session).header("Sec-Fetch-Site", "same-site"), row, filler)
                    .then()
                    .statusCode(403);
        }
        if (owner != null) {
            Response foreign = call(with(key(Hosted.newTenant(), Role.ADMINISTRATOR)), row, filler);
            assertThat(foreign.asString()).doesNotContain(MARK);
            if (Stream.of("{id}", "{key}", "{tenant}", "{registration}").anyMatch((row.address + row.body)::contains)) {
                assertThat(foreign.statusCode()).as("with another tenant's key").isIn(403, 404);
            }
            assertThat(owner.data()).contains(MARK).isEqualTo(before);
        }

        Response own =
                call(with(row.role == Role.LEARNER ? owner.learner.secret() : key(tenant, row.role)), row, filler);
        assertThat(own.statusCode()).as(own.asString()).isNotIn(401, 403).isLessThan(500);
        // A refusal above proves nothing unless the same call can succeed.
        if (owner != null && !filler.apply(row.address).contains("{")) {
            assertThat(own.statusCode()).as(own.asString()).isLessThan(400);
        }
    }

    private static void assertOpen(Row row) {
        Response reply = call(anonymous(), row, UnaryOperator.identity());
        assertThat(reply.statusCode()).isLessThan(500);
        assertThat(reply.header("WWW-Authenticate")).isNull();
        if (!row.method.equals("GET")) {
            assertThat(call(anonymous().header("Sec-Fetch-Site", "cross-site"), row, UnaryOperator.identity())
                            .asString()
                            .contains("Another site's page"))
                    .isEqualTo(!row.crossSite);
        }
    }
}
