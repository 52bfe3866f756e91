package org.stepgrad.plugin.numpy;

import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;

class NumpyRendererContractTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new NumpyRenderer();
    }
}
