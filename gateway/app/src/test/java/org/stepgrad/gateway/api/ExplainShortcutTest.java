package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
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
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;

/** A body of unknown length never takes the shortcut, so it shows what the usual way answers. */
@QuarkusTest
class ExplainShortcutTest {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Inject
    Lanes lanes;

    @Inject
    MeterRegistry meters;

    private static HttpResponse<byte[]> post(String address, String encoding, BodyPublisher body)
            throws IOException, InterruptedException {
        return CLIENT.send(
                HttpRequest.newBuilder(
                                URI.create("http://127.0.0.1:" + RestAssured.port + "/api/v1/explain/" + address))
                        .timeout(Duration.ofMinutes(1))
                        .header("Content-Type", "application/json")
                        .header("Accept-Encoding", encoding)
                        .header("X-Request-Id", "same")
                        .POST(body)
                        .build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text                 | identity | 200 | 1       | x*x
            text/                | identity | 200 | 1       | x*x
            text?notation=code   | gzip     | 200 | 1       | x*x
            svg                  | identity | 200 | 1       | x*x
            text                 | gzip     | 200 | 100     | x = sin(x);
            text                 | identity | 200 | 1100    | x = sin(x*x+x);
            text                 | identity | 400 | 1       | x*(
            text                 | identity | 400 | 1       | \\u
            text?renderer=svg    | identity | 400 | 1       | x*x
            text?paths=x&paths=x | identity | 400 | 1       | x*x
            text                 | identity | 413 | 1       | ones(9999, 9999)
            nothing              | identity | 404 | 1       | x*x
            """)
    void theShortcutAnswersAsTheUsualWayDoes(String address, String encoding, int status, int times, String statement)
            throws IOException, InterruptedException {
        String expression = statement.replace(" ", "").repeat(times);
        byte[] body = ("{\"inputs\": {\"x\": 3}, \"expression\": \"" + expression + "\"}").getBytes(UTF_8);

        HttpResponse<byte[]> direct = post(address, encoding, BodyPublishers.ofByteArray(body));
        HttpResponse<byte[]> usual =
                post(address, encoding, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));

        assertThat(direct.statusCode()).isEqualTo(usual.statusCode()).isEqualTo(status);
        assertThat(direct.headers().map()).isEqualTo(usual.headers().map());
        assertThat(direct.body()).isEqualTo(usual.body());
    }

    @Test
    void aRequestGivesUpItsPlaceInTheQueueWhenItsClientLeaves() throws IOException {
        String body = "{\"expression\": \"sum(W @ W)\", \"inputs\": \"W=rand(200, 200)\"}";
        int threads = Lane.LARGE.threads();
        Semaphore release = new Semaphore(0);
        for (int i = 0; i < threads; i++) {
            lanes.run(Lane.LARGE, () -> release.tryAcquire(2, TimeUnit.MINUTES))
                    .subscribe()
                    .with(done -> {});
        }
        Gauge jobs =
                meters.get("stepgrad.lane.jobs").tag("lane", Lane.LARGE.name()).gauge();
        try {
            try (Socket client = new Socket(InetAddress.getLoopbackAddress(), RestAssured.port)) {
                client.getOutputStream()
                        .write(
                                ("POST /api/v1/explain/text HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
                                                + body.length() + "\r\n\r\n" + body)
                                        .getBytes(UTF_8));
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(jobs.value()).isEqualTo(threads + 1));
            }

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(jobs.value()).isEqualTo(threads));
        } finally {
            release.release(threads);
        }
    }
}
