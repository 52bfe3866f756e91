package org.stepgrad.render;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Collects a plugin's output, and fails every write once there is too much. */
final class BoundedOutput extends OutputStream {
    private final int limit;
    private @Nullable ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    BoundedOutput(int limit) {
        this.limit = limit;
    }

    @Override
    public synchronized void write(int value) {
        roomFor(1).write(value);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        roomFor(length).write(bytes, offset, length);
    }

    // Unchecked, because PrintWriter and PrintStream swallow an IOException and the plugin would write on.
    private ByteArrayOutputStream roomFor(int length) {
        if (buffer == null || length > limit - buffer.size()) {
            discard();
            throw new IllegalStateException("The output is past its limit");
        }
        return buffer;
    }

    /** Frees the memory, which a thread that never ends would otherwise keep. */
    synchronized void discard() {
        buffer = null;
    }

    synchronized boolean overflowed() {
        return buffer == null;
    }

    synchronized byte[] bytes() {
        return roomFor(0).toByteArray();
    }
}
