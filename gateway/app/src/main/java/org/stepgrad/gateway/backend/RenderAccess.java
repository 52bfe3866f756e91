package org.stepgrad.gateway.backend;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Rendering;
import org.stepgrad.spi.document.Document;

/** The renderers, wherever they run. Unless they are in this process, all but {@link #known} wait for the service. */
public interface RenderAccess {
    /** Every renderer, in order of id. */
    List<RendererInfo> list();

    /** The renderer with this id, or a refusal that lists the others. */
    RendererInfo info(String id);

    /** The renderer with this id, as far as is known without waiting. */
    Optional<RendererInfo> known(String id);

    Rendering render(String id, Document document, Map<String, String> options);

    /** Whether a quick renderer may be called on the event loop. */
    boolean inProcess();
}
