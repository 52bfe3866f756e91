package org.stepgrad.gateway.api;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.stepgrad.json.Json;

@QuarkusTest
class ScannedDescriptionsTest {
    @Test
    void storedCallsAreDescribedAsTheyAreMade() {
        JsonNode description = Json.read(given().get("/q/openapi?format=json").asByteArray(), JsonNode.class);
        JsonNode attempts = description.get("paths").get("/api/v1/assignments/{id}/attempts");

        assertThat(description.get("paths").findValues("get"))
                .isNotEmpty()
                .noneMatch(operation -> operation.has("requestBody"));
        assertThat(description.toString()).doesNotContain("RoutingContext", "ByteBuf", "containerNode");
        assertThat(attempts.at("/post/responses").has("200")).isFalse();
        assertThat(attempts.at("/post/responses/201").toString()).contains("Receipt");
        assertThat(attempts.at("/post/responses/default").toString()).contains("Problem");
        assertThat(description.at("/components/schemas/Reveal/enum"))
                .extracting(JsonNode::asText)
                .containsExactly("at_end", "always", "never");
    }
}
