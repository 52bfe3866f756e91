package org.stepgrad.gateway.access;

import static io.restassured.RestAssured.given;

import io.quarkus.arc.Arc;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.Map;
import org.stepgrad.gateway.signin.TestProvider;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.gateway.tenant.ApiKey;
import org.stepgrad.gateway.tenant.ApiKeys;
import org.stepgrad.gateway.tenant.Tenants;

/** A private server with single sign-on and small quotas, behind a proxy on loopback. */
public final class Hosted implements QuarkusTestProfile {
    public static final String EXERCISE = """
            {"expression": "a = x*x\\nout = a + x", "inputs": {"x": 3}}""";
    public static final String METRICS_TOKEN = "only-for-the-scraper";

    @Override
    public Map<String, String> getConfigOverrides() {
        return Map.of(
                "stepgrad.metrics-token", METRICS_TOKEN,
                "stepgrad.quota.key-per-minute", "120",
                "stepgrad.quota.person-per-minute", "90",
                "stepgrad.quota.address-per-minute", "400",
                "stepgrad.quota.submissions-per-minute", "5",
                "stepgrad.quota.trainings-at-once", "1",
                "stepgrad.oidc.tenant-claim", "school",
                "quarkus.http.proxy.proxy-address-forwarding", "true",
                "quarkus.http.proxy.trusted-proxies", "127.0.0.1");
    }

    @Override
    public List<TestResourceEntry> testResources() {
        return List.of(new TestResourceEntry(TestProvider.class));
    }

    public static String newTenant() {
        return Arc.container()
                .instance(Tenants.class)
                .get()
                .create("t" + Tokens.id(), null)
                .id();
    }

    /** A new key. One with the learner role stands for a new learner. */
    public static ApiKey.IssuedKey key(String tenant, Role role, String label) {
        return Arc.container()
                .instance(ApiKeys.class)
                .get()
                .create(
                        Caller.LOCAL,
                        new ApiKey.KeyRequest(
                                role, label, tenant, null, role == Role.LEARNER ? Tokens.id() : null, null));
    }

    public static String key(String tenant, Role role) {
        return key(tenant, role, null).secret();
    }

    public static RequestSpecification anonymous() {
        return given().redirects().follow(false).contentType("application/json");
    }

    public static RequestSpecification with(String token) {
        return anonymous().header("Authorization", "Bearer " + token);
    }

    /** The id of a new assignment. */
    public static String set(String teacherKey, String title) {
        return with(teacherKey)
                .body("{\"title\": \"" + title + "\", \"exercise\": " + EXERCISE + "}")
                .post("/api/v1/assignments")
                .then()
                .statusCode(201)
                .extract()
                .path("id");
    }
}
