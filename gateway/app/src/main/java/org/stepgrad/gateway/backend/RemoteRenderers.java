package org.stepgrad.gateway.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.stepgrad.json.Json;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Rendering;
import org.stepgrad.spi.document.Document;

/** The render service. */
final class RemoteRenderers implements RenderAccess {
    static final String LIST = "/internal/renderers";

    // The list changes only when the service restarts with other plugins.
    private static final Duration FRESH = Duration.ofSeconds(5);

    private final Backend backend;
    private volatile List<RendererInfo> listed = List.of();
    private volatile long listedAt;

    RemoteRenderers(Backend backend) {
        this.backend = backend;
    }

    @Override
    public List<RendererInfo> list() {
        List<RendererInfo> renderers = List.of(Json.read(backend.get(LIST), RendererInfo[].class));
        listed = renderers;
        listedAt = System.nanoTime();
        return renderers;
    }

    @Override
    public RendererInfo info(String id) {
        return known(id)
                .filter(renderer -> System.nanoTime() - listedAt < FRESH.toNanos())
                .orElseGet(() -> RendererInfo.find(list(), id));
    }

    @Override
    public Optional<RendererInfo> known(String id) {
        return listed.stream().filter(renderer -> renderer.id().equals(id)).findFirst();
    }

    @Override
    public Rendering render(String id, Document document, Map<String, String> options) {
        RendererInfo renderer = info(id);
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        options.forEach(
                (name, value) -> query.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8)));
        return new Rendering(
                renderer,
                backend.post(
                        "/internal/render/" + renderer.id() + query,
                        EncodedDocument.jsonOf(document),
                        backend.limits().timeoutMillis()));
    }

    @Override
    public boolean inProcess() {
        return false;
    }
}
