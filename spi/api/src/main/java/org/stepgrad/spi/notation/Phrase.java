package org.stepgrad.spi.notation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A name, a number or a formula, ready to be written. A trace repeats a few of them many times, so each is encoded and
 * measured once. As strings they would be converted at every use, since {@code ∂} and {@code ≈} are not Latin-1.
 */
public final class Phrase {
    /** The width of a phrase that has several lines, or is too long for any page. */
    public static final int UNBOUNDED = 1 << 24;

    /** No text. */
    public static final Phrase EMPTY = of("");

    final byte[] utf8;
    private final int width;

    Phrase(byte[] utf8, long width) {
        this.utf8 = utf8;
        this.width = (int) Math.min(width, UNBOUNDED);
    }

    /** The phrase for a text. */
    public static Phrase of(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        boolean ascii = utf8.length == text.length();
        return new Phrase(utf8, text.indexOf('\n') >= 0 ? UNBOUNDED : ascii ? utf8.length : TextWidth.of(text));
    }

    /** This and then another. */
    public Phrase followedBy(Phrase next) {
        return with(utf8.length, next);
    }

    /** With another phrase put in after so many bytes. */
    Phrase with(int offset, Phrase other) {
        byte[] joined = Arrays.copyOf(utf8, utf8.length + other.utf8.length);
        System.arraycopy(other.utf8, 0, joined, offset, other.utf8.length);
        System.arraycopy(utf8, offset, joined, offset + other.utf8.length, utf8.length - offset);
        return new Phrase(joined, (long) width + other.width);
    }

    /** The columns that it takes in a fixed-width font, up to {@link #UNBOUNDED}. */
    public int width() {
        return width;
    }

    /** Whether it has no text. */
    public boolean isEmpty() {
        return utf8.length == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Phrase that && Arrays.equals(utf8, that.utf8);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(utf8);
    }

    /** The text. */
    @Override
    public String toString() {
        return new String(utf8, UTF_8);
    }
}
