package org.stepgrad.spi.notation;

/** Measures text in the columns of a fixed-width font. */
public final class TextWidth {
    private TextWidth() {}

    /** The columns that one line takes. A combining mark takes none, and an East Asian letter two. */
    public static int of(CharSequence line) {
        int width = 0;
        for (int i = 0; i < line.length(); i++) {
            char next = line.charAt(i);
            width += next < 0x300 ? 1 : Character.isLowSurrogate(next) ? 0 : of(Character.codePointAt(line, i));
        }
        return width;
    }

    private static int of(int point) {
        if (Character.getType(point) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean wide = (point >= 0x2E80 && point <= 0xD7A3) || (point >= 0xFF01 && point <= 0xFF60) || point >= 0x1F300;
        return wide ? 2 : 1;
    }
}
