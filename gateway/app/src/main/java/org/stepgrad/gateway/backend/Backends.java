package org.stepgrad.gateway.backend;

import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.http.ServiceToken;
import org.stepgrad.json.Settings;
import org.stepgrad.render.Renderers;

/** Chooses the local or the remote form of each backend by its URL setting, and is ready while the remote ones answer. */
@Singleton
@Startup
@Readiness
final class Backends implements HealthCheck {
    private final EngineAccess engine;
    private final RenderAccess renderers;
    private final List<Backend> services = new ArrayList<>();

    Backends(Config config, Vertx vertx) {
        Function<String, Optional<String>> settings = name -> config.getOptionalValue(name, String.class);
        BackendLimits limits = Settings.read("stepgrad.backends", BackendLimits.DEFAULT, settings);
        BiFunction<String, String, Optional<Backend>> remote =
                (name, probePath) -> settings.apply("stepgrad." + name + "-url").map(url -> {
                    Backend backend =
                            new Backend(name, url, probePath, ServiceToken.authorization(config), limits, vertx);
                    services.add(backend);
                    return backend;
                });
        engine = remote.apply("engine", RemoteEngine.CALLS)
                .<EngineAccess>map(RemoteEngine::new)
                .orElseGet(
                        () -> new LocalEngine(new Engine(Settings.read("stepgrad.limits", Limits.DEFAULT, settings))));
        renderers = remote.apply("render", RemoteRenderers.LIST)
                .<RenderAccess>map(RemoteRenderers::new)
                .orElseGet(() -> localRenderers(settings));
        if (engine.inProcess() && renderers.inProcess()) {
            TrainingWarmUp.start(renderers);
        }
    }

    private static RenderAccess localRenderers(Function<String, Optional<String>> settings) {
        Renderers renderers = Renderers.configured(settings);
        renderers.problems().forEach(problem -> Logger.getLogger(Backends.class).warn(problem.message()));
        renderers.warmUp();
        return new LocalRenderers(renderers);
    }

    @Produces
    @Singleton
    EngineAccess engine() {
        return engine;
    }

    @Produces
    @Singleton
    RenderAccess renderers() {
        return renderers;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder health =
                HealthCheckResponse.named("backends").up();
        services.forEach(backend -> {
            Optional<String> trouble = backend.trouble().join();
            // The reason can name an internal address, and health is public.
            trouble.ifPresent(
                    reason -> Logger.getLogger(Backends.class).warnf("The %s service %s", backend.name(), reason));
            health.withData(backend.name(), trouble.isEmpty() ? "UP" : "DOWN");
            if (trouble.isPresent()) {
                health.down();
            }
        });
        return health.build();
    }
}
