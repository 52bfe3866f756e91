package org.stepgrad.render.app;

import io.quarkus.runtime.Startup;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Query;
import org.stepgrad.http.TakesDocuments;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;

/** Lists and calls the renderers. Only the gateway of the same release calls it, so it is no public interface. */
@Path("/internal")
@Startup
@TakesDocuments
public final class RenderResource {
    private final Renderers renderers;
    private final Lanes lanes;

    RenderResource(Config config, Lanes lanes) {
        this.renderers = Renderers.configured(name -> config.getOptionalValue(name, String.class));
        renderers.warmUp();
        this.lanes = lanes;
        renderers
                .problems()
                .forEach(problem -> Logger.getLogger(RenderResource.class).warn(problem.message()));
    }

    @GET
    @Path("renderers")
    @Produces(MediaType.APPLICATION_JSON)
    @NonBlocking
    public List<RendererInfo> list() {
        return renderers.list();
    }

    @POST
    @Path("render/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public Uni<byte[]> render(@RestPath String id, HttpServerRequest http, Body document) {
        RendererInfo renderer = RendererInfo.find(renderers.list(), id);
        Map<String, String> options = Query.of(http);
        Supplier<byte[]> rendering = () -> renderers
                .render(id, DocumentJson.read(document.bytes()), options)
                .bytes();
        if (renderer.quick() && document.isSmall()) {
            return Uni.createFrom().item(rendering.get());
        }
        return lanes.run(renderer.bundled() ? Lane.ofDocument(document) : Lane.ofPlugin(id), rendering::get);
    }
}
