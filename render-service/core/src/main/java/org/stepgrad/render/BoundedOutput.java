package org.stepgrad.render;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.stepgrad.spi.Refusal;

/** Collects a renderer's output, and refuses every write once there is too much. */
final class BoundedOutput extends OutputStream {
    // Output is kept in pieces, because one growing array needs three times its final length on the way.
    private static final int PIECE = 256 << 10;

    private final int limit;
    private final List<byte[]> pieces = new ArrayList<>();
    private final ByteArrayOutputStream latest = new ByteArrayOutputStream(0);
    private int size;
    private boolean overflowed;

    BoundedOutput(int limit) {
        this.limit = limit;
    }

    @Override
    public synchronized void write(int value) {
        makeRoom(1);
        latest.write(value);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        makeRoom(length);
        if (size == length) {
            // Most renderings are written at once, and need no further copy.
            pieces.add(Arrays.copyOfRange(bytes, offset, offset + length));
        } else {
            latest.write(bytes, offset, length);
        }
    }

    // The refusal is unchecked. PrintWriter and PrintStream would swallow an IOException, and the renderer write on.
    private void makeRoom(int length) {
        if (overflowed || length > limit - size) {
            discard();
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "The rendering is longer than the limit of " + limit + " bytes.");
        }
        size += length;
        if (latest.size() >= PIECE) {
            pieces.add(latest.toByteArray());
            latest.reset();
        }
    }

    /** Frees the memory, which a thread that never ends would otherwise keep. */
    synchronized void discard() {
        overflowed = true;
        pieces.clear();
    }

    synchronized boolean overflowed() {
        return overflowed;
    }

    synchronized byte[] bytes() {
        if (pieces.size() == 1 && latest.size() == 0) {
            return pieces.get(0);
        }
        byte[] all = new byte[size];
        ByteBuffer rest = ByteBuffer.wrap(all);
        pieces.forEach(rest::put);
        rest.put(latest.toByteArray());
        return all;
    }
}
