package org.stepgrad.plugin.svg;

import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;

class SvgRendererContractTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new SvgRenderer();
    }
}
