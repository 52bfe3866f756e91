package org.stepgrad.gateway.api;

import static io.restassured.RestAssured.get;
import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.json.Json;

@QuarkusTest
class StatelessApiTest {
    private static final String CANONICAL = "{\"expression\": \"(x*x)*y + (y+2)\", \"inputs\": {\"x\": 3, \"y\": 4}}";
    private static final String LINK = "?expression=(x*x)*y%2B(y%2B2)&inputs=x%3D3,y%3D4";

    private static Response post(String path, String json) {
        return given().contentType("application/json")
                .body(json.getBytes(UTF_8))
                .post("/api/v1/" + path);
    }

    private static RequestSpecification verbatim() {
        return given().urlEncodingEnabled(false);
    }

    @Test
    void explainAnswersWithTheDocument() {
        post("explain", CANONICAL)
                .then()
                .statusCode(200)
                .contentType("application/json")
                .body("quantities.find { it.id == 'x' }.adjoint", equalTo(24));
    }

    @Test
    void aLearningRateAndACheckAddTheirSteps() {
        post("explain", "{\"expression\": \"x*x\", \"inputs\": \"x=3\", \"learningRate\": 0.5, \"check\": true}")
                .then()
                .body("steps.find { it.type == 'update' }.value", equalTo(0))
                .body("steps.find { it.type == 'check' }.agrees", equalTo(true));
    }

    @Test
    void everyRendererPrintsARequestALinkAndAStoredDocumentAlike() {
        String document = post("explain", CANONICAL).asString();
        for (String id : get("/api/v1/renderers").jsonPath().<String>getList("id")) {
            Response direct = post("explain/" + id + "?notation=code", CANONICAL);

            direct.then().statusCode(200).header("Content-Type", containsString("charset=UTF-8"));
            assertThat(post("render/" + id + "?notation=code", document).asString())
                    .as(id)
                    .isEqualTo(direct.asString());
            assertThat(verbatim()
                            .get("/api/v1/explain/" + id + LINK + "&notation=code&seed=")
                            .asString())
                    .as(id)
                    .isEqualTo(direct.asString());
        }
    }

    @Test
    void aLinkMayHoldStatementsAndRepeatWrt() {
        verbatim()
                .get("/api/v1/explain/text?expression=a%3Dx*y;a*z&inputs=x%3D1,y%3D2,z%3D3&wrt=x&wrt=y&notation=code")
                .then()
                .body(containsString("x_bar"), containsString("y_bar"), not(containsString("z_bar")));
    }

    @Test
    void aPlusSignTypedIntoALinkIsNotTakenForAProduct() throws IOException {
        assertThat(raw("GET /api/v1/explain/text?expression=x+y&inputs=x=3,y=4"))
                .contains(" 400 ", "ambiguous", "%2B");
        assertThat(raw("GET /api/v1/explain/text?expression=x^2&inputs={\"x\":[3]}"))
                .contains(" 200 ");
        assertThat(raw("GET /api/v1/explain/text?expression=2+x&inputs=x%3D3")).contains(" 200 ");
        assertThat(raw("GET /api/v1/explain/text?expression=50%")).contains(" 400 ", "problem+json", "%25");
    }

    @Test
    void anEntityTagHoldsUntilAnOptionChanges() {
        String tag = verbatim().get("/api/v1/explain/text" + LINK).header("ETag");

        verbatim()
                .header("If-None-Match", tag)
                .get("/api/v1/explain/text" + LINK)
                .then()
                .statusCode(304)
                .header("ETag", tag);
        verbatim()
                .header("If-None-Match", tag)
                .get("/api/v1/explain/text" + LINK + "&precision=5")
                .then()
                .statusCode(200)
                .header("ETag", not(tag));
    }

    @Test
    void onlyLargeRepliesAreCompressed() {
        String large = "{\"expression\": \"sum(tanh(W))\", \"inputs\": \"W=rand(300, 300)\"}";

        post("explain", CANONICAL).then().header("Content-Encoding", nullValue());
        post("explain", large)
                .then()
                .header("Content-Encoding", "gzip")
                .header("Vary", "Accept-Encoding")
                .body(startsWith("{\"schemaVersion\""));
    }

    @Test
    void pagesAndPicturesAreSandboxed() {
        for (String id : List.of("html", "svg")) {
            post("explain/" + id, CANONICAL)
                    .then()
                    .header(
                            "Content-Security-Policy",
                            matchesPattern("sandbox (?!.*allow-same-origin).*default-src 'none'.*"));
        }
    }

    @Test
    void aPictureThatCannotBeDrawnIsAPictureOfTheError() {
        verbatim()
                .get("/api/v1/explain/svg?expression=x*")
                .then()
                .statusCode(400)
                .contentType("image/svg+xml")
                .header("Content-Security-Policy", startsWith("sandbox"))
                .body(containsString("<svg"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            explain                  | {"expression": "x * (y"}                   | 400 | syntax_error
            explain/text             | {"expression": "x * z", "inputs": "x=1"}   | 400 | unknown_name
            explain                  | {"expression": "x", "input": "x=1"}        | 400 | invalid_argument
            explain                  | {"expression":                             | 400 | malformed_json
            explain                  | {"expression": "zeros(99999, 99999)"}      | 413 | limit_exceeded
            explain/pdf              | {"expression": "1"}                        | 404 | unknown_renderer
            explain/text?notation=x  | {"expression": "x*x", "inputs": "x=1"}     | 400 | invalid_argument
            render/text              | {"expression": "x"}                        | 400 | invalid_document
            render/text              | {"schemaVersion": "2.0"}                   | 400 | unsupported_version
            renderers                | {}                                         | 405 | method_not_allowed
            explian                  | {}                                         | 404 | not_found
            """)
    void badInputGetsAProblem(String path, String json, int status, String code) {
        post(path, json)
                .then()
                .statusCode(status)
                .contentType("application/problem+json")
                .body("code", equalTo(code), "status", equalTo(status));
    }

    @Test
    void aProblemSaysWhereAndWhatIsMissing() {
        post("explain", "{\"expression\": \"a = 2*x\\na * z\", \"inputs\": \"x=1\"}")
                .then()
                .body("line", equalTo(2), "column", equalTo(5), "missing", hasItem("z"));
    }

    @Test
    void aFormPostIsToldToSendJson() {
        given().formParam("expression", "x")
                .post("/api/v1/explain")
                .then()
                .statusCode(415)
                .body("detail", containsString("application/json"));
    }

    @Test
    void aRequestKeepsASafeIdAndGetsAnotherForAnUnsafeOne() {
        given().header("X-Request-Id", "lms-42").get("/api/v1/renderers").then().header("X-Request-Id", "lms-42");
        given().header("X-Request-Id", "<b>")
                .get("/api/v1/renderers")
                .then()
                .header("X-Request-Id", matchesPattern("[0-9a-f]{16}"));
    }

    @Test
    void theCatalogListsRenderersOperationsAndSchemas() {
        get("/api/v1/renderers")
                .then()
                .body(
                        "id",
                        hasItems("text", "mermaid", "html", "svg", "latex", "numpy"),
                        "find { it.id == 'text' }.options.name",
                        hasItem("notation"));
        get("/api/v1/operations").then().body("find { it.name == 'tanh' }.rules[0]", containsString("1"));
        get("/api/v1/schemas/computation")
                .then()
                .contentType("application/schema+json")
                .body("properties.kind.const", equalTo("computation"));
        get("/api/v1/schemas/poem").then().statusCode(404).body("detail", containsString("computation"));
    }

    @Test
    void theOpenApiDescriptionResolvesAndItsExamplesWork() {
        JsonNode description = Json.read(get("/q/openapi?format=json").asByteArray(), JsonNode.class);

        assertThat(description.findValuesAsText("$ref"))
                .allSatisfy(reference -> assertThat(description.at(reference.substring(1)))
                        .as(reference)
                        .isNotEmpty());
        assertThat(description.at("/components/requestBodies/Explain").findValues("value"))
                .hasSize(3)
                .allSatisfy(
                        example -> post("explain", example.toString()).then().statusCode(200));
        post(
                        "render/text",
                        description
                                .at(
                                        "/paths/~1api~1v1~1render~1{renderer}/post/requestBody/content/application~1json/example")
                                .toString())
                .then()
                .statusCode(200);
    }

    /** For requests that an HTTP client would refuse to send. Returns the reply's head and body. */
    private static String raw(String request, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), RestAssured.port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                    + Stream.of(headers)
                                            .map(header -> header + "\r\n")
                                            .collect(Collectors.joining()) + "\r\n")
                            .getBytes(UTF_8));
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) socket.getInputStream().readNBytes(1)[0]);
            }
            int length = Integer.parseInt(head.toString().replaceFirst("(?is).*content-length: (\\d+).*", "$1"));
            return head + new String(socket.getInputStream().readNBytes(length), UTF_8);
        }
    }
}
