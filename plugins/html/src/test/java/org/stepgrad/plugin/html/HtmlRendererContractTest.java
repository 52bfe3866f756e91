package org.stepgrad.plugin.html;

import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;

class HtmlRendererContractTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new HtmlRenderer();
    }
}
