package org.stepgrad.engine.app;

import io.quarkus.runtime.annotations.QuarkusMain;
import org.stepgrad.http.BackendCommand;
import picocli.CommandLine.Command;

/** The {@code stepgrad engine-service} command. */
@QuarkusMain
@Command(
        name = "engine-service",
        description = "Runs the engine alone, for a gateway started with --engine-url. The default port is 8081.")
public final class EngineService extends BackendCommand {
    public static void main(String... arguments) {
        run(arguments, new EngineService());
    }
}
