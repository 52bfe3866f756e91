package org.stepgrad.plugin.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Collects a trace as UTF-8. A trace is hundreds of short strings, some Latin-1 and some not, and joining them in a
 * StringBuilder to encode at the end takes longer than the engine takes to compute them.
 */
final class Page {
    private byte[] bytes;
    private int length;

    Page(int capacity) {
        bytes = new byte[capacity];
    }

    /** The bytes held. */
    int length() {
        return length;
    }

    Page append(String text) {
        int count = text.length();
        reserve(3 * count);
        byte[] into = bytes;
        int end = length;
        for (int i = 0; i < count; i++) {
            char next = text.charAt(i);
            if (next < 0x80) {
                into[end++] = (byte) next;
            } else if (next < 0x800) {
                into[end++] = (byte) (0xC0 | next >> 6);
                into[end++] = (byte) (0x80 | (next & 0x3F));
            } else if (!Character.isSurrogate(next)) {
                into[end++] = (byte) (0xE0 | next >> 12);
                into[end++] = (byte) (0x80 | (next >> 6 & 0x3F));
                into[end++] = (byte) (0x80 | (next & 0x3F));
            } else {
                byte[] whole = text.getBytes(StandardCharsets.UTF_8);
                return append(whole, whole.length);
            }
        }
        length = end;
        return this;
    }

    /** The start of text that is already encoded. */
    Page append(byte[] encoded, int count) {
        reserve(count);
        System.arraycopy(encoded, 0, bytes, length, count);
        length += count;
        return this;
    }

    Page appendAscii(char character) {
        reserve(1);
        bytes[length++] = (byte) character;
        return this;
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + more, 2 * bytes.length));
        }
    }

    /** Writes what is held, and starts again. */
    void moveTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
        length = 0;
    }
}
