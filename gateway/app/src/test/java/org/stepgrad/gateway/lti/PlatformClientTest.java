package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.spi.Refusal;

/** The guard on requests to an LMS. Addresses are only classified; every request goes to this test's own server. */
class PlatformClientTest {
    private final List<String> paths = new CopyOnWriteArrayList<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private HttpServer server;
    private int port;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        port = server.getAddress().getPort();
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            paths.add(path);
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.sendResponseHeaders(path.equals("/moved") ? 302 : 200, 0);
            exchange.getResponseBody().write(path.equals("/large") ? new byte[2 << 20] : "{\"a\": 1}".getBytes(UTF_8));
            while (path.equals("/drip") && !hasEnded()) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
            }
            exchange.close();
        });
        server.start();
    }

    private boolean hasEnded() {
        try {
            return ended.await(20, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return true;
        }
    }

    @AfterEach
    void stop() {
        ended.countDown();
        server.stop(0);
    }

    private PlatformClient.Reply get(String listed, String url) {
        return new PlatformClient(new PlatformHosts(listed.replace("PORT", "" + port)), 60_000)
                .get("The LMS", url.replace("PORT", "" + port), null, "*/*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"localhost", "LOCALHOST:PORT", "http://localhost:PORT/moodle/", "lms.internal, localhost:PORT"})
    void aListedHostMayBePrivateAndPlain(String listed) {
        assertThat(get(listed, "http://localhost:PORT/").json().path("a").asInt())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "'', http://localhost:PORT/, plain HTTP",
        "localhost:1, http://localhost:PORT/, plain HTTP",
        "localhost, http://127.0.0.1:PORT/, plain HTTP",
        "'', https://localhost:PORT/, private address",
        "localhost, https://127.0.0.1:PORT/, private address",
        "'', https://2130706433:PORT/, private address",
        "'', https://[::1]:PORT/, private address",
        "'', https://[::ffff:127.0.0.1]:PORT/, private address",
        "localhost, http://localhost:PORT@127.0.0.1:PORT/, whole URL",
        "localhost, ftp://localhost:PORT/, whole URL",
        "localhost, localhost:PORT, whole URL"
    })
    void anyOtherIsRefusedBeforeConnecting(String listed, String url, String cause) {
        assertThatThrownBy(() -> get(listed, url)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
        assertThat(paths).isEmpty();
    }

    @Test
    void aRefusalSaysHowToListTheHost() {
        assertThatThrownBy(() -> get("", "http://localhost:PORT/"))
                .hasMessageContaining("--lti-host localhost:" + port)
                .hasMessageContaining("STEPGRAD_LTI_PRIVATE_HOSTS");
        assertThatThrownBy(() -> new PlatformHosts("*.internal")).hasMessageContaining("'*.internal'");
    }

    @Test
    void aRedirectIsNotFollowed() {
        assertThatThrownBy(() -> get("localhost", "http://localhost:PORT/moved").json())
                .hasMessageContaining("302")
                .hasMessageContaining("no redirects");
        assertThat(paths).containsExactly("/moved");
    }

    @Test
    void aReplyIsBoundedInSizeAndInTime() {
        assertThatThrownBy(() -> get("localhost", "http://localhost:PORT/large"))
                .hasMessageContaining("more than 1048576 bytes");
        assertThatThrownBy(() -> new PlatformClient(new PlatformHosts("localhost"), 400)
                        .get("The LMS", "http://localhost:" + port + "/drip", null, "*/*"))
                .hasMessageContaining("in time");
    }

    @ParameterizedTest
    @CsvSource({
        "0.1.2.3, false",
        "9.255.255.255, true",
        "10.0.0.0, false",
        "100.63.255.255, true",
        "100.64.0.0, false",
        "100.128.0.0, true",
        "127.9.9.9, false",
        "169.254.1.1, false",
        "172.15.255.255, true",
        "172.31.255.255, false",
        "172.32.0.0, true",
        "192.168.1.1, false",
        "198.19.0.1, false",
        "223.255.255.255, true",
        "224.0.0.1, false",
        "255.255.255.255, false",
        "::, false",
        "::1, false",
        "fd00::1, false",
        "fe80::1, false",
        "ff02::1, false",
        "2001:db8::1, false",
        "2002:a00:1::, false",
        "2001::1, false",
        "2a00::1, true",
        "::ffff:10.0.0.1, false",
        "64:ff9b::a00:1, false",
        "64:ff9b::900:1, true"
    })
    void onlyGlobalAddressesArePublic(String address, boolean expected) {
        assertThat(PlatformHosts.isPublic(NetUtil.createByteArrayFromIpAddressString(address)))
                .isEqualTo(expected);
    }
}
