package org.stepgrad.gateway.backend;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;
import org.stepgrad.render.Rendering;
import org.stepgrad.spi.document.Document;

/** The renderers in this process, with no JSON in between. */
record LocalRenderers(Renderers renderers) implements RenderAccess {
    @Override
    public List<RendererInfo> list() {
        return renderers.list();
    }

    @Override
    public RendererInfo info(String id) {
        return RendererInfo.find(list(), id);
    }

    @Override
    public Optional<RendererInfo> known(String id) {
        return Optional.of(info(id));
    }

    @Override
    public Rendering render(String id, Document document, Map<String, String> options) {
        return renderers.render(id, EncodedDocument.decoded(document), options);
    }

    @Override
    public boolean inProcess() {
        return true;
    }
}
