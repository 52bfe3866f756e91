package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;

/** Bodies and replies that pass through the spool. */
@QuarkusTest
class LargeTransfersTest {
    private static final String SQUARE = "{\"expression\": \"x*x\", \"inputs\": {\"x\": 3}}";

    private static HttpResponse<String> post(HttpClient.Version version, String path, BodyPublisher body)
            throws IOException, InterruptedException {
        HttpClient client = HttpClient.newBuilder().version(version).build();
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + RestAssured.port + "/api/v1/" + path))
                .timeout(Duration.ofMinutes(1))
                .header("Content-Type", "application/json");
        // A connection is upgraded to HTTP/2 by a request without a body.
        client.send(request.build(), HttpResponse.BodyHandlers.discarding());
        HttpResponse<String> reply = client.send(request.POST(body).build(), HttpResponse.BodyHandlers.ofString());
        assertThat(reply.version()).isEqualTo(version);
        return reply;
    }

    private static BodyPublisher streamed(int length) {
        byte[] padded = (" ".repeat(length - SQUARE.length()) + SQUARE).getBytes(UTF_8);
        return BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(padded));
    }

    private static Socket announce(String path, int length) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), RestAssured.port);
        socket.setSoTimeout(60_000);
        socket.getOutputStream()
                .write(("POST /api/v1/" + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                                + "Expect: 100-continue\r\nContent-Length: " + length + "\r\n\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    private static String statusLine(Socket socket) throws IOException {
        return new String(socket.getInputStream().readNBytes(12), UTF_8);
    }

    @ParameterizedTest
    @CsvSource({
        "explain, 16777216, 100",
        "explain, 16777217, 413",
        "render/text, 50331648, 100",
        "render/text, 50331649, 413"
    })
    void aBodyPastItsLimitIsRefusedBeforeItIsSent(String path, int length, int status) throws IOException {
        try (Socket socket = announce(path, length)) {
            assertThat(statusLine(socket)).isEqualTo("HTTP/1.1 " + status);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBodyOfUnknownLengthWorksUpToTheLimitAndGetsAProblemPastIt(HttpClient.Version version) throws Exception {
        assertThat(post(version, "explain", streamed(100)).body()).contains("\"adjoint\":6");
        assertThat(post(version, "explain", streamed(Json.LONGEST_REQUEST)).body())
                .contains("\"adjoint\":6");
        assertThat(post(version, "explain", streamed(Json.LONGEST_REQUEST + 1)).body())
                .contains("limit_exceeded");
    }

    @Test
    void aStalledUploadKeepsNoOtherWaiting() throws Exception {
        try (Socket stalled = announce("render/text", DocumentJson.LONGEST)) {
            assertThat(statusLine(stalled)).isEqualTo("HTTP/1.1 100");
            stalled.getOutputStream().write(new byte[1 << 20]);

            assertThat(post(HttpClient.Version.HTTP_1_1, "explain", streamed(1 << 20))
                            .statusCode())
                    .isEqualTo(200);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLargeReplyArrivesWhole(HttpClient.Version version) throws Exception {
        String request = "{\"expression\": \"sum(W @ W)\", \"inputs\": \"W=rand(200, 200)\"}";
        byte[] document = DocumentJson.write(
                new Engine(Limits.DEFAULT).explain(Json.read(request.getBytes(UTF_8), ExplainRequest.class)));

        HttpResponse<String> reply = post(version, "explain", BodyPublishers.ofString(request));

        assertThat(document.length).isGreaterThan(1 << 20);
        assertThat(reply.body().getBytes(UTF_8)).isEqualTo(document);
        assertThat(reply.headers().allValues("Content-Type")).containsExactly("application/json");
    }
}
