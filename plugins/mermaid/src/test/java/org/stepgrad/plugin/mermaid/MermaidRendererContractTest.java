package org.stepgrad.plugin.mermaid;

import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;

class MermaidRendererContractTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new MermaidRenderer();
    }
}
