package org.stepgrad.harness;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A packaged Stepgrad server in a process of its own, on loopback. Its working directory is a new folder. */
public final class Server implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private static @Nullable Server shared;

    private final ProcessBuilder command;
    private final int port;
    private final Path log;
    private volatile Process process;

    Server(Launcher launcher, List<String> arguments) {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target", "servers")), "server")
                    .toAbsolutePath();
            log = folder.resolve("server.log");
            List<String> line = new ArrayList<>(arguments);
            line.addAll(List.of("--port", Integer.toString(port)));
            command = launcher.with("XDG_DATA_HOME", folder.toString())
                    .command(line)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process = launch();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    /** One ready gateway with default settings for all the tests of a JVM. Do not close it. */
    public static synchronized Server shared() {
        if (shared == null) {
            shared = Launcher.packaged().start("serve").awaitReady();
        }
        return shared;
    }

    public Server awaitReady() {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(100))
                .failFast(() -> {
                    if (!process.isAlive()) {
                        throw new AssertionError("The server ended:\n" + log());
                    }
                })
                .ignoreException(UncheckedIOException.class)
                .until(() -> get("/q/health/ready").statusCode() == 200);
        return this;
    }

    /** The address without a final slash, such as {@code http://127.0.0.1:41234}. */
    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** A GET, with headers as name, value, name, value. */
    public HttpResponse<String> get(String path, String... headers) {
        return send(request(path, headers).build());
    }

    /** A POST of JSON, with headers as name, value, name, value. */
    public HttpResponse<String> post(String path, String json, String... headers) {
        return send(request(path, headers)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build());
    }

    public HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url() + path)).timeout(PATIENCE);
        return headers.length == 0 ? request : request.headers(headers);
    }

    public HttpResponse<String> send(HttpRequest request) {
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** All that the server has printed. */
    public String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the process as {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Starts the same command again, on the same port and in the same folder, without waiting for it. */
    public Server restart() {
        kill();
        process = launch();
        return this;
    }

    @Override
    public void close() {
        kill();
    }

    private Process launch() {
        try {
            return command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
