package org.stepgrad.plugin.latex;

import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;

class LatexRendererContractTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new LatexRenderer();
    }
}
