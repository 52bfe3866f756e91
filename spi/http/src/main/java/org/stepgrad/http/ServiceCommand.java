package org.stepgrad.http;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.runtime.util.ExceptionUtil;
import io.smallrye.config.ConfigValidationException;
import java.net.BindException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A command that starts a service. Its options become settings, which they override. */
public abstract class ServiceCommand implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on.")
    @Nullable
    Integer port;

    /** Runs the command that the first argument names, to the end of the process. */
    public static void run(String[] arguments, Object... commands) {
        CommandLine line =
                new CommandLine(CommandLine.Model.CommandSpec.create().name("stepgrad"));
        for (Object command : commands) {
            line.addSubcommand(command);
        }
        line.setExecutionExceptionHandler((failure, failed, parsed) -> {
            if (failure instanceof Refusal refusal) {
                failed.getErr().println("error: " + refusal.detail());
                return 1;
            }
            throw failure;
        });
        System.exit(line.execute(arguments));
    }

    /** Turns the command's own options into settings, or refuses them. */
    protected abstract void configure();

    protected static void set(String setting, @Nullable Object value) {
        if (value != null) {
            System.setProperty(setting, value.toString());
        }
    }

    @Override
    public final Integer call() {
        if (port != null && (port < 0 || port > 65_535)) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "--port takes a number from 0 to 65535, not " + port + ".");
        }
        set("quarkus.http.port", port);
        // Browsers leave ^ and { in a query as they are, and Quarkus would answer x^2 with a bare 400. Query checks
        // addresses.
        set("vertx.disableURIValidation", true);
        configure();
        Quarkus.run(null, ServiceCommand::exit);
        return 0;
    }

    private static boolean isBadSetting(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(
                        cause -> cause instanceof ConfigValidationException || cause instanceof ConfigurationException);
    }

    private static void exit(int status, @Nullable Throwable failure) {
        if (failure != null) {
            Throwable cause = ExceptionUtil.getRootCause(failure);
            if (cause instanceof Refusal || cause instanceof BindException || isBadSetting(failure)) {
                System.err.println("error: " + cause.getMessage());
            } else {
                Logger.getLogger(ServiceCommand.class).error("The service could not start", failure);
            }
        }
        // After a signal the JVM is already exiting, and this waits for that.
        System.exit(status);
    }
}
