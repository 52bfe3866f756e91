package org.stepgrad.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.stepgrad.harness.Launcher;
import org.stepgrad.harness.Server;
import org.stepgrad.json.Json;

/** Calls to a packaged gateway on loopback, over connections that are kept open. */
final class OverRest implements Way {
    private final List<Server> servers;
    private final Map<String, String> assignments = new ConcurrentHashMap<>();
    private final AtomicLong learners = new AtomicLong();

    private OverRest(List<Server> servers) {
        this.servers = servers;
        servers.forEach(Server::awaitReady);
    }

    static OverRest oneProcess(Launcher launcher) {
        return new OverRest(List.of(launcher.start("serve")));
    }

    static OverRest threeProcesses(Launcher launcher) {
        Server engine = launcher.start("engine-service");
        Server render = launcher.start("render-service");
        return new OverRest(List.of(
                launcher.start("serve", "--engine-url", engine.url(), "--render-url", render.url()), engine, render));
    }

    String url() {
        return servers.get(0).url();
    }

    @Override
    public String title() {
        return servers.size() == 1 ? "REST" : "REST, three processes";
    }

    @Override
    public boolean offers(Job job) {
        return true;
    }

    @Override
    public Runnable prepare(Job job) {
        if (job.feature() != Job.Feature.SUBMIT) {
            byte[] body = InJava.body(job);
            return () -> post(job.path(), body);
        }
        Map<String, Object> request = job.request().get();
        String assignment = assignments.computeIfAbsent(
                job.size(),
                size -> String.valueOf(Json.read(
                                post(
                                        "assignments",
                                        Json.write(Map.of(
                                                "title",
                                                size,
                                                "exercise",
                                                Objects.requireNonNull(request.get("exercise"))))),
                                Map.class)
                        .get("id")));
        byte[] attempt = Json.write(Map.of(
                "learner",
                "learner-" + learners.incrementAndGet(),
                "answers",
                Objects.requireNonNull(request.get("answers"))));
        return () -> post("assignments/" + assignment + "/attempts", attempt);
    }

    /** A blocking client, since the JDK's newer one adds more time to a small call than the server takes. */
    private byte[] post(String path, byte[] body) {
        try {
            HttpURLConnection connection = (HttpURLConnection)
                    URI.create(url() + "/api/v1/" + path).toURL().openConnection(Proxy.NO_PROXY);
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setRequestProperty("Accept", "*/*");
            connection.setDoOutput(true);
            connection.getOutputStream().write(body);
            if (connection.getResponseCode() >= 400) {
                throw new IllegalStateException(
                        new String(connection.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
            }
            try (InputStream reply = connection.getInputStream()) {
                return reply.readAllBytes();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        servers.forEach(Server::close);
    }
}
