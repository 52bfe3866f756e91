package org.stepgrad.render;

/**
 * What an outside plugin may take.
 *
 * @param timeoutMillis for one rendering, and for loading; a plugin that overruns is taken out of service
 * @param suspensionMillis how long it then stays out, at the least
 * @param outputBytes of one rendering
 */
public record RenderLimits(long timeoutMillis, long suspensionMillis, int outputBytes) {
    public static final RenderLimits DEFAULT = new RenderLimits(10_000, 60_000, 32 << 20);
}
