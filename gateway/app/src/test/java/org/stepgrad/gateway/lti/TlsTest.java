package org.stepgrad.gateway.lti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stepgrad.harness.Launcher;

/** Listing a host does not excuse it from having a trusted certificate in its own name. */
class TlsTest {
    private static final String PASSWORD = "for-this-test";
    private static final PlatformHosts HOSTS = new PlatformHosts("localhost, 127.0.0.1");

    @Test
    void anLmsNeedsATrustedCertificateForItsHost(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("lms.p12");
        Launcher.Outcome made = new Launcher(Path.of(System.getProperty("java.home"), "bin", "keytool"), Map.of())
                .run(
                        folder,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "SAN=dns:localhost",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        PASSWORD);
        assertThat(made.status()).as(made.err()).isZero();
        HttpsServer server = serving(store);
        try {
            String url = "https://localhost:" + server.getAddress().getPort() + "/";
            PlatformClient trusting = trusting(store);

            assertThat(trusting.get("The LMS", url, null, "*/*").status).isEqualTo(204);
            assertThatThrownBy(() -> trusting.get("The LMS", url.replace("localhost", "127.0.0.1"), null, "*/*"))
                    .hasMessageContaining("cannot be reached")
                    .hasMessageContaining("subject alternative names");
            assertThatThrownBy(() -> new PlatformClient(HOSTS, 60_000).get("The LMS", url, null, "*/*"))
                    .hasMessageContaining("certification path");
        } finally {
            server.stop(0);
        }
    }

    private static HttpsServer serving(Path store) throws Exception {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        return server;
    }

    /** As an operator has the JVM trust their institution's authority. */
    private static PlatformClient trusting(Path store) {
        Map<String, String> wanted =
                Map.of("javax.net.ssl.trustStore", store.toString(), "javax.net.ssl.trustStorePassword", PASSWORD);
        Map<String, String> before = new HashMap<>();
        wanted.forEach((name, value) -> before.put(name, System.setProperty(name, value)));
        try {
            return new PlatformClient(HOSTS, 60_000);
        } finally {
            before.forEach((name, value) -> System.getProperties().compute(name, (same, set) -> value));
        }
    }
}
