package org.stepgrad.benchmark;

import java.io.IOException;

/** One of the ways into the product. */
interface Way extends AutoCloseable {
    String title();

    boolean offers(Job job);

    /** Sets one call up, and returns the part that a user waits for. It throws if the call fails. */
    Runnable prepare(Job job) throws IOException;

    @Override
    default void close() {}
}
