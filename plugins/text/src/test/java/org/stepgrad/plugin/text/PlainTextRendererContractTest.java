package org.stepgrad.plugin.text;

import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;

class PlainTextRendererContractTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new PlainTextRenderer();
    }
}
