package org.stepgrad.gateway;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.lti.PlatformHosts;
import org.stepgrad.http.ServiceCommand;
import org.stepgrad.spi.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code stepgrad serve} command. */
@Command(name = "serve", description = "Serves the API and the web app, by default on 127.0.0.1:8080.")
final class ServeCommand extends ServiceCommand {
    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on (default: 127.0.0.1). Beyond loopback, --access must be given.")
    @Nullable
    String host;

    @Option(
            names = "--access",
            paramLabel = "MODE",
            description =
                    "local (default): this machine only, with no credentials; private: every call needs credentials; public: the stateless calls need none.")
    @Nullable
    String access;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder for stored state (default: ~/.local/share/stepgrad).")
    @Nullable
    Path data;

    @Option(names = "--plugins", paramLabel = "DIR", description = "A folder of renderer plugins.")
    @Nullable
    Path plugins;

    @Option(
            names = "--engine-url",
            paramLabel = "URL",
            description = "Call this engine service, and not the built-in engine.")
    @Nullable
    String engineUrl;

    @Option(
            names = "--render-url",
            paramLabel = "URL",
            description = "Call this render service, and not the built-in renderers.")
    @Nullable
    String renderUrl;

    @Option(
            names = "--lti-host",
            paramLabel = "HOST[:PORT]",
            description = "An LMS that may be on a private address, or use plain HTTP. Repeat it for several.")
    @Nullable
    List<String> ltiHosts;

    @Override
    protected void configure() {
        if (plugins != null && renderUrl != null) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "With --render-url the render service loads the plugins. Give --plugins to it.");
        }
        set("quarkus.http.host", host);
        set("stepgrad.access", access);
        set("stepgrad.data", data == null ? null : data.toAbsolutePath());
        set(PlatformHosts.SETTING, ltiHosts == null ? null : String.join(",", ltiHosts));
        set("stepgrad.plugins", plugins);
        set("stepgrad.engine-url", engineUrl);
        set("stepgrad.render-url", renderUrl);
    }
}
