package org.stepgrad.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL server on loopback for all the tests of a JVM, started on first use and stopped at exit. */
public final class Postgres {
    // PostgreSQL refuses to run as root.
    private static final List<String> AS_OWNER =
            System.getProperty("user.name").equals("root") ? List.of("runuser", "-u", "nobody", "--") : List.of();

    private static @Nullable Postgres shared;

    private final Path programs = findPrograms();
    private final Path folder;
    private final int port;
    private final AtomicInteger databases = new AtomicInteger();

    private Postgres() throws IOException {
        folder = Files.createTempDirectory("stepgrad-postgres");
        if (!AS_OWNER.isEmpty()) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run(
                "initdb",
                "-D",
                "data",
                "--username=stepgrad",
                "--auth=trust",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync");
        // The tests kill gateways and never the machine, so nothing depends on fsync.
        run("pg_ctl", "start", "-D", "data", "--log=log", "--wait", "-o", "-h 127.0.0.1 -k '' -F -p " + port);
        Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
    }

    public static synchronized Postgres shared() {
        if (shared == null) {
            try {
                shared = new Postgres();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** The URL of a new, empty database. */
    public String newDatabase() {
        String name = "test" + databases.incrementAndGet();
        run("psql", url("postgres"), "-c", "CREATE DATABASE " + name);
        return url(name);
    }

    /** Runs one of PostgreSQL's programs in the server's folder, and fails with its output. */
    public void run(String program, String... arguments) {
        List<String> line = new ArrayList<>(AS_OWNER);
        line.add(programs.resolve(program).toString());
        line.addAll(List.of(arguments));
        Launcher.Outcome outcome = new Launcher(
                        Path.of("/usr/bin/env"), Map.of("PATH", System.getenv("PATH") + ":/usr/sbin:/sbin"))
                .run(folder, line.toArray(String[]::new));
        if (outcome.status() != 0) {
            throw new IllegalStateException(line + ": " + outcome.out() + outcome.err());
        }
    }

    private String url(String database) {
        return "postgresql://stepgrad@127.0.0.1:" + port + "/" + database;
    }

    private void discard() {
        run("pg_ctl", "stop", "-D", "data", "--mode=immediate");
        new Launcher(Path.of("/bin/rm"), Map.of()).run(Path.of("."), "-r", folder.toString());
    }

    /** Debian keeps them off PATH. */
    private static Path findPrograms() {
        return Stream.ofNullable(Path.of("/usr/lib/postgresql").toFile().listFiles())
                .flatMap(Arrays::stream)
                .map(version -> version.toPath().resolve("bin"))
                .filter(bin -> Files.exists(bin.resolve("initdb")))
                .max(Comparator.naturalOrder())
                .or(() -> Programs.find("initdb").map(Path::getParent))
                .orElseThrow(() -> Programs.missing("PostgreSQL's initdb"));
    }
}
