package org.stepgrad.render;

import org.stepgrad.spi.Renderer;

/** The parent of every plugin's loader. It shows the JDK and the SPI, and neither our libraries nor our renderers. */
final class SpiOnlyLoader extends ClassLoader {
    private static final String SPI = Renderer.class.getPackageName() + ".";

    SpiOnlyLoader() {
        super("stepgrad-spi", ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith(SPI)) {
            throw new ClassNotFoundException(name);
        }
        return Renderer.class.getClassLoader().loadClass(name);
    }
}
