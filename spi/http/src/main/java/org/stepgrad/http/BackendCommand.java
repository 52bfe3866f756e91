package org.stepgrad.http;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that starts the engine service or the render service. */
public class BackendCommand extends ServiceCommand {
    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description =
                    "The address to listen on (default: 127.0.0.1). Beyond loopback, STEPGRAD_SERVICE_TOKEN must be set.")
    @Nullable
    String host;

    @Override
    protected void configure() {
        set("quarkus.http.host", host);
    }
}
