package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code stepgrad} command. */
@Command(
        name = "stepgrad",
        description = "Shows backpropagation step by step.",
        subcommands = {
            ExplainCommand.class,
            TrainCommand.class,
            RenderCommand.class,
        },
        footerHeading = "Servers:%n",
        footer = {
            "  serve           Serves the API and the web app.",
            "  engine-service  Runs the engine alone.",
            "  render-service  Runs the renderers alone.",
            "  tenants         Makes, lists and deletes a server's tenants.",
            "  keys            Makes, lists and revokes its API keys.",
            "  backup          Copies its SQLite database.",
            "",
            "Each command has its own --help. Exit status: 0 done, 1 the input was refused,",
            "2 the command line was wrong, 3 a plugin, a file or Stepgrad itself failed,",
            "4 a training run diverged."
        })
public final class Stepgrad {
    static final int REFUSED = 1;
    static final int FAILED = 3;

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    // Session reads it, before the command line is parsed.
    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "A folder of renderer plugins.")
    @Nullable
    Path plugins;

    private final Session session;

    private Stepgrad(Session session) {
        this.session = session;
    }

    /** What a subcommand works with. It gets this object by {@code @ParentCommand}. */
    Session session() {
        return session;
    }

    public static void main(String... arguments) {
        // System.out would hide a full disk, and encode text as the locale says.
        System.exit(run(System.in, new FileOutputStream(FileDescriptor.out), System.err, System.getenv(), arguments));
    }

    /** Runs one command line, and returns its exit status. */
    static int run(
            InputStream in, OutputStream out, OutputStream err, Map<String, String> environment, String... arguments) {
        PrintWriter errors = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
        Session session;
        try {
            session = new Session(in, out, errors, environment, List.of(arguments));
        } catch (Refusal refusal) {
            errors.print(Diagnostic.of(refusal, Map.of()));
            errors.flush();
            return REFUSED;
        }
        CommandLine line = new CommandLine(new Stepgrad(session))
                .setOut(new PrintWriter(new OutputStreamWriter(out, UTF_8), true))
                .setErr(errors)
                // An expression may start with @ or a minus sign, and hold anything.
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, given) -> misused(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, session));
        line.getCommandSpec()
                .version("stepgrad "
                        + Objects.requireNonNullElse(
                                Stepgrad.class.getPackage().getImplementationVersion(), "development"));
        Objects.requireNonNull(line.getSubcommands().get("explain")).setUnmatchedOptionsArePositionalParams(true);
        line.getSubcommands()
                .values()
                .forEach(command ->
                        Output.declareOptions(command, session.renderers().list()));
        return line.execute(withHelpSpeltOut(arguments));
    }

    /** As an option, -h would also claim an expression such as -h*x. */
    private static String[] withHelpSpeltOut(String... arguments) {
        Stream<String> words = arguments.length == 0 || arguments[0].equals("help")
                ? Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help"))
                : Stream.of(arguments).map(word -> word.equals("-h") ? "--help" : word);
        return words.toArray(String[]::new);
    }

    private static int misused(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        command.getErr().println("error: " + failure.getMessage());
        if (!CommandLine.UnmatchedArgumentException.printSuggestions(failure, command.getErr())
                && command.getParent() == null) {
            command.getErr().println("A command comes first, as in: stepgrad explain 'x*y' x=3 y=4");
        }
        command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
        return CommandLine.ExitCode.USAGE;
    }

    private static int failed(Exception failure, Session session) {
        PrintWriter err = session.err();
        if (failure instanceof Refusal refusal) {
            err.print(Diagnostic.of(refusal, session.sources()));
            err.flush();
            return refusal.code().startsWith("renderer_") ? FAILED : REFUSED;
        }
        if ("Broken pipe".equals(failure.getMessage())) {
            // The reader, such as head, has all that it wants.
            return 0;
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            err.println("error: " + failure.getMessage());
        } else {
            failure.printStackTrace(err);
        }
        return FAILED;
    }
}
