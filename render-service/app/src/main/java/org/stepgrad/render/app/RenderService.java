package org.stepgrad.render.app;

import io.quarkus.runtime.annotations.QuarkusMain;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.BackendCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code stepgrad render-service} command. */
@QuarkusMain
@Command(
        name = "render-service",
        description = "Runs the renderers alone, for a gateway started with --render-url. The default port is 8082.")
public final class RenderService extends BackendCommand {
    @Option(names = "--plugins", paramLabel = "DIR", description = "A folder of renderer plugins.")
    @Nullable
    Path plugins;

    public static void main(String... arguments) {
        run(arguments, new RenderService());
    }

    @Override
    protected void configure() {
        super.configure();
        set("stepgrad.plugins", plugins);
    }
}
