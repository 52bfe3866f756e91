package org.stepgrad.gateway.storage;

import static java.util.Objects.requireNonNull;

import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.KnownSettings;
import org.stepgrad.http.LiteralVariables;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** A command that works on the database itself, with or without a running server. It finds it by the server's settings. */
public abstract class StorageCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The server's data folder. STEPGRAD_DATABASE_URL, if it is set, takes its place.")
    @Nullable
    Path data;

    @Spec
    @Nullable
    CommandSpec command;

    /** The database, not yet opened. */
    protected final Database database() {
        SmallRyeConfigBuilder settings = new SmallRyeConfigBuilder()
                .addDefaultSources()
                .addDefaultInterceptors()
                .withInterceptors(new LiteralVariables());
        if (data != null) {
            System.setProperty("stepgrad.data", data.toAbsolutePath().toString());
        }
        Config config = settings.build();
        KnownSettings.check(config);
        return new Database(config);
    }

    protected final <T> T withDatabase(Function<Database, T> work) {
        try (Database database = database()) {
            database.prepare();
            return work.apply(database);
        }
    }

    protected final PrintWriter out() {
        return requireNonNull(command).commandLine().getOut();
    }

    protected final PrintWriter err() {
        return requireNonNull(command).commandLine().getErr();
    }

    /** Prints rows in aligned columns. */
    protected final void table(List<String> heading, Stream<List<String>> rows) {
        List<List<String>> lines = Stream.concat(Stream.of(heading), rows).toList();
        String format = IntStream.range(0, heading.size())
                .mapToObj(column -> "%-"
                        + lines.stream()
                                .mapToInt(line -> line.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining("  "));
        lines.forEach(line -> out().println(format.formatted(line.toArray()).stripTrailing()));
    }
}
