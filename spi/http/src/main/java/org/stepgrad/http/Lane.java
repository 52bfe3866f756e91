package org.stepgrad.http;

/**
 * Threads and a bounded queue for one kind of work, so that no kind can starve another.
 *
 * @param queue how many jobs may wait; one more is refused as {@value Problem#OVERLOADED}
 */
public record Lane(String name, int threads, int queue) {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    // One job at the limits can take 200 MB, and one of each of two lanes may run at once.
    private static final int HEAVY_THREADS =
            (int) Math.max(1, Math.min(PROCESSORS, Runtime.getRuntime().maxMemory() / (400 << 20)));

    /** Milliseconds of work, or of waiting for the engine service. */
    public static final Lane SHORT = new Lane("short", Math.max(8, 2 * PROCESSORS), 1024);

    /** Small stored documents, which must be served while the engine service hangs. */
    public static final Lane RENDER = new Lane("render", Math.max(4, PROCESSORS), 1024);

    /** Large requests and documents: much memory for up to a few seconds. */
    public static final Lane LARGE = new Lane("large", HEAVY_THREADS, 256);

    /** Training: up to minutes of one processor. */
    public static final Lane LONG = new Lane("long", HEAVY_THREADS, 256);

    /** The lane of one outside plugin, which may be as slow as it likes. */
    public static Lane ofPlugin(String id) {
        return new Lane("plugin-" + id, 2, 64);
    }

    /** The lane for printing a posted document. */
    public static Lane ofDocument(Body json) {
        // About 500 operations, which take tens of milliseconds to draw.
        return json.length() <= 512 << 10 ? RENDER : LARGE;
    }
}
