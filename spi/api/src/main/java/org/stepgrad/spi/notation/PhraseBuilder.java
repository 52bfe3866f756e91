package org.stepgrad.spi.notation;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Joins phrases, into a longer one or into a page. For one thread. */
public final class PhraseBuilder {
    private byte[] utf8;
    private int length;
    private long width;

    /** A builder with room for so many bytes, which grows past them. */
    public PhraseBuilder(int capacity) {
        utf8 = new byte[capacity];
    }

    /** Adds a phrase at the end. */
    public PhraseBuilder append(Phrase phrase) {
        int count = phrase.utf8.length;
        if (count > utf8.length - length) {
            utf8 = Arrays.copyOf(utf8, Math.max(2 * length, length + count));
        }
        System.arraycopy(phrase.utf8, 0, utf8, length, count);
        length += count;
        width += phrase.width();
        return this;
    }

    /** The bytes so far. */
    public int length() {
        return length;
    }

    /** Returns all that was appended, and starts again. */
    public Phrase take() {
        Phrase whole = new Phrase(Arrays.copyOf(utf8, length), width);
        clear();
        return whole;
    }

    /** Writes all that was appended as UTF-8, and starts again. */
    public void moveTo(OutputStream out) throws IOException {
        out.write(utf8, 0, length);
        clear();
    }

    private void clear() {
        length = 0;
        width = 0;
    }
}
